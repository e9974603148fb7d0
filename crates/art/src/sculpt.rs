//! Organic forms as distance fields: shapes smoothly added and cut away, in order.

mod anatomy;
mod bubbles;
mod cast;
mod shape;
mod thin;

use glam::Vec3;

pub(crate) use anatomy::Feature;
pub(crate) use cast::Mould;
pub(crate) use shape::Shape;

/// A form under construction. Each added shape is labelled with a part `P`.
pub(crate) struct Sculpt<P = ()> {
    strokes: Vec<Stroke<P>>,
    /// The label that added shapes get from now on.
    pub part: P,
    /// How far the surface is raised at a point: wrinkles, pits and folds.
    relief: fn(Vec3) -> f32,
    /// The widest blend, and so how far from a shape its effect can be passed on.
    softest: f32,
}

struct Stroke<P> {
    shape: Shape,
    blend: f32,
    /// `None` cuts.
    part: Option<P>,
}

impl<P: Copy> Sculpt<P> {
    pub fn new(part: P, relief: fn(Vec3) -> f32) -> Self {
        Self {
            strokes: Vec::new(),
            part,
            relief,
            softest: 0.0,
        }
    }

    /// Joins `shape` on, with a fillet about `blend` wide.
    pub fn add(&mut self, blend: f32, shape: Shape) {
        self.push(blend, shape, Some(self.part));
    }

    /// Takes `shape` away, rounding the edge over about `blend`.
    pub fn cut(&mut self, blend: f32, shape: Shape) {
        self.push(blend, shape, None);
    }

    fn push(&mut self, blend: f32, shape: Shape, part: Option<P>) {
        self.softest = self.softest.max(blend);
        self.strokes.push(Stroke { shape, blend, part });
    }

    /// How strongly each nearby part claims the surface at `p`. The nearest has 1, and another
    /// has nothing once it is farther than that by its `pull`.
    pub fn claims(&self, p: Vec3, pull: impl Fn(P) -> f32) -> impl Iterator<Item = (P, f32)>
    where
        P: PartialEq,
    {
        const REACH: f32 = 0.08;
        let near = (self.strokes.iter())
            .filter(|stroke| stroke.shape.may_be_within(p, REACH))
            .filter_map(|stroke| Some((stroke.part?, stroke.shape.distance(p))));
        let mut parts: Vec<(P, f32)> = Vec::new();
        for (part, distance) in near {
            match parts.iter_mut().find(|known| known.0 == part) {
                Some(known) => known.1 = known.1.min(distance),
                None => parts.push((part, distance)),
            }
        }
        let nearest = parts.iter().map(|part| part.1).fold(f32::MAX, f32::min);
        parts.into_iter().map(move |(part, distance)| {
            (
                part,
                (1.0 - (distance - nearest) / pull(part)).max(0.0).powi(2),
            )
        })
    }

    /// Where a ray toward the origin from `outside` first meets the surface.
    pub fn land(&self, outside: Vec3) -> Vec3 {
        self.land_along(outside, -outside.normalize())
    }

    /// Where a ray from `outside` along the unit vector `inward` first meets the surface.
    pub fn land_along(&self, outside: Vec3, inward: Vec3) -> Vec3 {
        let whole = self.whole();
        (0..8).fold(outside, |p, _| p + inward * whole.distance(p))
    }

    fn whole(&self) -> Patch<'_, P> {
        Patch {
            sculpt: self,
            strokes: self.strokes.iter().collect(),
        }
    }
}

/// The strokes that shape one neighbourhood, which are few.
struct Patch<'a, P> {
    sculpt: &'a Sculpt<P>,
    strokes: Vec<&'a Stroke<P>>,
}

impl<P> Patch<'_, P> {
    fn around(&self, centre: Vec3, radius: f32) -> Self {
        let matters = |stroke: &&Stroke<P>| {
            let reach = radius + stroke.blend + self.sculpt.softest * 0.5;
            stroke.shape.may_be_within(centre, reach) && stroke.shape.distance(centre) < reach
        };
        Self {
            sculpt: self.sculpt,
            strokes: self.strokes.iter().copied().filter(matters).collect(),
        }
    }

    /// Signed, negative inside, and without the relief.
    fn smooth_distance(&self, p: Vec3) -> f32 {
        const FAR: f32 = 1.0;
        self.strokes.iter().fold(FAR, |so_far, stroke| {
            let distance = stroke.shape.distance(p);
            match stroke.part {
                Some(_) => smooth_min(so_far, distance, stroke.blend),
                None => -smooth_min(-so_far, distance, stroke.blend),
            }
        })
    }

    fn distance(&self, p: Vec3) -> f32 {
        self.smooth_distance(p) - (self.sculpt.relief)(p)
    }
}

fn smooth_min(a: f32, b: f32, blend: f32) -> f32 {
    let overlap = (blend - (a - b).abs()).max(0.0);
    a.min(b) - overlap * overlap / (4.0 * blend)
}
