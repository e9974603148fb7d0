//! The nearly flat faces of rock that an ear's rays find, and the orders in which rays bounce off
//! them. Every source shares these.

use glam::Vec3;
use rustc_hash::FxHashMap;
use underhush_cave::{Field, Hit};

use super::probe::{DIRECTIONS, RANGE, RAY_ANGLE, View, lifted};

/// The most walls that an echo comes off.
pub(super) const DEPTH: usize = 3;
const MAX_MIRRORS: usize = 24;
/// How many orders of two or more mirrors are kept.
const MAX_CHAINS: usize = 16;
/// One ray in this many goes on bouncing.
const BOUNCERS: usize = 3;

/// A hit belongs to a mirror if the cosine between their normals is above this, and it lies within
/// some metres of the plane, plus a share of its distance from the ear.
const ALIGNED: f32 = 0.85;
const ROUGHNESS: f32 = 0.5;
const ROUGHNESS_PER_METRE: f32 = 0.04;
/// A bump on a mirror still reflects with it, down to this cosine.
const FACING: f32 = 0.5;
/// A ray meets a wall at a grazing angle if the cosine is below this.
const GRAZING: f32 = 0.2;

/// A plane fitted to the hits on one face of rock.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mirror {
    centre: Vec3,
    pub normal: Vec3,
    /// The box that the face is thought to lie in.
    bounds: [Vec3; 2],
    hits: f32,
    /// Roughly how much of the face those hits stand for.
    area: f32,
}

impl Mirror {
    /// How far a point lies in front of the plane.
    pub fn height(&self, point: Vec3) -> f32 {
        (point - self.centre).dot(self.normal)
    }

    pub fn image(&self, point: Vec3) -> Vec3 {
        point - self.normal * (2.0 * self.height(point))
    }

    /// Whether the line from `from` to an image behind the mirror may pass through its face.
    pub fn may_reflect(&self, from: Vec3, image: Vec3) -> bool {
        let before = self.height(from);
        let point = from.lerp(image, before / (before - self.height(image)));
        before > 0.0 && point.clamp(self.bounds[0], self.bounds[1]) == point
    }

    /// How well a hit lies on the plane, from 1 for exactly down to 0 for not at all.
    pub fn fit(&self, hit: &Hit, ear: Vec3) -> f32 {
        if hit.normal.dot(self.normal) < FACING {
            return 0.0;
        }
        let tolerance = ROUGHNESS + ROUGHNESS_PER_METRE * hit.point.distance(ear);
        (1.0 - (self.height(hit.point) / tolerance).powi(2)).max(0.0)
    }

    fn at(hit: &Hit) -> Self {
        Self {
            centre: hit.point,
            normal: hit.normal,
            bounds: surroundings(hit),
            hits: 1.0,
            area: footprint(hit),
        }
    }

    fn absorb(&mut self, hit: &Hit) {
        let [min, max] = surroundings(hit);
        self.bounds = [self.bounds[0].min(min), self.bounds[1].max(max)];
        self.hits += 1.0;
        self.centre = self.centre.lerp(hit.point, self.hits.recip());
        self.normal = self.normal.lerp(hit.normal, self.hits.recip()).normalize();
        self.area += footprint(hit);
    }
}

/// A flight of a ray, and how many times the ray had bounced before it.
pub(super) type Flight = (Vec3, Vec3, u8);

#[derive(Clone, Debug, Default)]
pub(super) struct Mirrors {
    /// Mirrors in the order that a ray from the ear meets them: single ones first.
    pub chains: Vec<Vec<Mirror>>,
    pub flights: Vec<Flight>,
}

impl Mirrors {
    pub fn new(field: &Field, view: &View) -> Self {
        let mirrors = fit_mirrors(field, view);
        let mut flights = Vec::new();
        let mut counts = FxHashMap::<Vec<usize>, usize>::default();
        for (&direction, &first) in DIRECTIONS.iter().zip(&view.hits).step_by(BOUNCERS) {
            let (mut from, mut direction, mut next) = (view.origin, direction, first);
            let mut chain = Vec::with_capacity(DEPTH);
            while let Some(hit) = next {
                flights.push((from, hit.point, chain.len() as u8));
                let Some(mirror) = mirror_of(&mirrors, &hit, view.origin) else {
                    break;
                };
                chain.push(mirror);
                if chain.len() > 1 {
                    *counts.entry(chain.clone()).or_default() += 1;
                }
                if chain.len() == DEPTH {
                    break;
                }
                (from, direction) = (lifted(&hit), direction.reflect(mirrors[mirror].normal));
                next = field.raycast(from, direction, RANGE);
            }
        }
        let mut bounced: Vec<_> = counts.into_iter().collect();
        bounced.sort_by(|(a, many), (b, more)| more.cmp(many).then_with(|| a.cmp(b)));
        let bounced = bounced.iter().take(MAX_CHAINS);
        let bounced = bounced.map(|(chain, _)| chain.iter().map(|&at| mirrors[at]).collect());
        Self {
            chains: mirrors
                .iter()
                .map(|&one| vec![one])
                .chain(bounced)
                .collect(),
            flights,
        }
    }
}

/// The faces in view that matter most.
fn fit_mirrors(field: &Field, view: &View) -> Vec<Mirror> {
    let mut mirrors: Vec<Mirror> = Vec::new();
    let mut note = |hit: &Hit| {
        if let Some(at) = mirror_of(&mirrors, hit, view.origin) {
            mirrors[at].absorb(hit);
        } else if !is_crease(field, hit) {
            mirrors.push(Mirror::at(hit));
        }
    };
    for (&direction, hit) in DIRECTIONS.iter().zip(&view.hits) {
        let Some(hit) = hit else { continue };
        note(hit);
        // The end of a long passage is too small a target, but the walls lead to it.
        if -direction.dot(hit.normal) < GRAZING {
            let along = direction.reject_from_normalized(hit.normal);
            field.raycast(view.origin, along, RANGE).inspect(&mut note);
        }
    }
    // A near face matters by its many hits, and a far one by its area.
    mirrors.sort_by(|a, b| (b.hits * b.area).total_cmp(&(a.hits * a.area)));
    mirrors.truncate(MAX_MIRRORS);
    mirrors
}

/// The box around a hit that reaches the hits of the rays beside it.
fn surroundings(hit: &Hit) -> [Vec3; 2] {
    const GAPS: f32 = 2.5;
    let reach = GAPS * footprint(hit).sqrt();
    [hit.point - reach, hit.point + reach]
}

/// The least area that a hit stands for.
fn footprint(hit: &Hit) -> f32 {
    RAY_ANGLE * hit.distance * hit.distance
}

/// Whether a hit lies where two faces meet, on a strip too narrow to be a face itself.
fn is_crease(field: &Field, hit: &Hit) -> bool {
    const ABOVE: f32 = 0.2;
    const ASIDE: f32 = 0.7;
    let above = hit.point + hit.normal * ABOVE;
    let (u, v) = hit.normal.any_orthonormal_pair();
    let walled = |aside: Vec3| field.is_rock(above + aside) && field.is_rock(above - aside);
    walled(u * ASIDE) || walled(v * ASIDE)
}

fn mirror_of(mirrors: &[Mirror], hit: &Hit, ear: Vec3) -> Option<usize> {
    mirrors
        .iter()
        .position(|mirror| hit.normal.dot(mirror.normal) > ALIGNED && mirror.fit(hit, ear) > 0.0)
}
