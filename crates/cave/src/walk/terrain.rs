//! What a body can touch: the field and a few boxes, asked about spheres and about the ground.

use glam::{IVec3, Vec3, Vec3Swizzles};

use crate::{CELL, Field, SOLID, grid::points};

/// How far from a sphere's centre the density is compared, to find which way rock lies.
const PROBE: f32 = 0.2;
/// In radii. Probes along the axes see a slanted wall as up to √3 times too far.
const WIDE_BERTH: f32 = 1.9;
const SURFACE: f32 = 0.5;
/// In air this dense, as between hollows that overlap, rock may lie near on any side.
const HAZE: f32 = 0.38;
/// How far feet may overhang a box and still stand on it.
const TOEHOLD: f32 = 0.1;
/// The upward part of the normal of the steepest ground that is sure footing: 46 degrees.
const SURE_FOOTING: f32 = 0.69;
/// Steeper ground is only a bump if it rises no more than `BUMP_RISE` within this far each way.
const BUMP_REACH: f32 = 0.4;
const BUMP_RISE: f32 = 0.85;

/// A solid box that is not part of the field, such as a wall of the lift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    pub min: Vec3,
    pub max: Vec3,
}

impl Obstacle {
    /// From any two opposite corners.
    pub fn between(a: Vec3, b: Vec3) -> Self {
        Self {
            min: a.min(b),
            max: a.max(b),
        }
    }

    /// How far a point is from it.
    pub fn distance(&self, point: Vec3) -> f32 {
        point.distance(point.max(self.min).min(self.max))
    }

    /// How far along a ray with a unit `direction` it is met, if within `reach`.
    pub fn cast(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<f32> {
        let [near, far] = [self.min, self.max].map(|corner| (corner - origin) / direction);
        let entry = near.min(far).max_element().max(0.0);
        (entry <= near.max(far).min_element().min(reach)).then_some(entry)
    }

    /// Whether it lies across the line from `a` to `b`.
    pub fn parts(&self, a: Vec3, b: Vec3) -> bool {
        let (direction, length) = (b - a).normalize_and_length();
        self.cast(a, direction, length).is_some()
    }

    fn contact(&self, centre: Vec3, radius: f32) -> Option<Contact> {
        let outward = centre - centre.max(self.min).min(self.max);
        if outward.length_squared() >= radius * radius {
            return None;
        }
        let (normal, distance) = match outward.try_normalize() {
            Some(normal) => (normal, outward.length()),
            None => {
                let from_middle = centre - self.min.midpoint(self.max);
                let beyond = from_middle.abs() - (self.max - self.min) / 2.0;
                let axis = beyond.max_position();
                (Vec3::AXES[axis] * from_middle.signum(), beyond[axis])
            }
        };
        let depth = radius - distance;
        Some(Contact { normal, depth })
    }

    fn spans(&self, point: Vec3) -> bool {
        let beyond = (self.min - point).max(point - self.max);
        beyond.xz().max_element() <= TOEHOLD
    }
}

/// An overlap, which a move of `depth` along `normal` ends.
#[derive(Clone, Copy)]
pub(crate) struct Contact {
    pub normal: Vec3,
    pub depth: f32,
}

impl Contact {
    pub fn deepest(contacts: impl Iterator<Item = Self>) -> Option<Self> {
        contacts.max_by(|a, b| a.depth.total_cmp(&b.depth))
    }
}

/// The surface under a point.
#[derive(Clone, Copy)]
pub(crate) struct Ground {
    pub point: Vec3,
    pub normal: Vec3,
    /// About how far downhill sure footing lies. It grows from zero without a jump, so that the
    /// foot of a steep slope can push back as smoothly as a wall.
    pub slip: f32,
}

impl Ground {
    pub fn downhill(&self) -> Vec3 {
        self.normal.with_y(0.0).normalize_or_zero()
    }
}

/// Everything solid.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub field: &'a Field,
    pub obstacles: &'a [Obstacle],
}

impl Terrain<'_> {
    /// The deepest overlap of a sphere.
    pub fn contact(self, centre: Vec3, radius: f32) -> Option<Contact> {
        let boxes = self.obstacles.iter();
        let boxes = boxes.filter_map(|obstacle| obstacle.contact(centre, radius));
        Contact::deepest(boxes.chain(self.rock_contact(centre, radius)))
    }

    /// Edits distort the density, so it only tells which way to look, and a ray tells how far.
    fn rock_contact(self, centre: Vec3, radius: f32) -> Option<Contact> {
        let mut gradient = Vec3::ZERO;
        let mut densest = (0.0, centre);
        for side in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let probe = centre + side * PROBE;
            let density = self.field.sample(probe);
            gradient += side * density;
            if density > densest.0 {
                densest = (density, probe);
            }
        }
        // At the rate at which it rises here, the density would not get to rock within reach.
        let here = self.field.sample(centre);
        let rate = (densest.0 - here).max(0.0) / PROBE;
        if here < HAZE && densest.0 + rate * (radius * WIDE_BERTH - PROBE) < SURFACE {
            return None;
        }
        // Between two walls the gradient cancels, but the densest probe still knows the nearer.
        let nearer = self.field.normal(densest.1);
        let mean = (-gradient).normalize_or(nearer);
        // Both can miss a thin spur, which always grows from a rock sample.
        let spur = self.rock_sample(centre - nearer * radius, centre);
        let spur = spur.and_then(|sample| (centre - sample).try_normalize());
        let groping = (HAZE..SURFACE)
            .contains(&here)
            .then(all_ways)
            .into_iter()
            .flatten();
        let normals = [mean, nearer].into_iter().chain(spur).chain(groping);
        Contact::deepest(normals.filter_map(|normal| {
            let depth = radius - self.field.raycast(centre, -normal, radius)?.distance;
            Some(Contact { normal, depth })
        }))
    }

    /// Of the rock samples at the corners of the cell that holds `point`, the nearest to `to`.
    fn rock_sample(self, point: Vec3, to: Vec3) -> Option<Vec3> {
        let cell = (point / CELL).floor().as_ivec3();
        points(cell, cell.saturating_add(IVec3::ONE))
            .filter(|&corner| self.field.density(corner) >= SOLID)
            .map(|corner| corner.as_vec3() * CELL)
            .min_by(|a, b| a.distance_squared(to).total_cmp(&b.distance_squared(to)))
    }

    /// The first surface at most `reach` straight below `from`.
    pub fn ground(self, from: Vec3, reach: f32) -> Option<Ground> {
        let rock = self.field.raycast(from, Vec3::NEG_Y, reach);
        let lowest = rock.as_ref().map_or(from.y - reach, |hit| hit.point.y);
        let deck = (self.obstacles.iter())
            .filter(|obstacle| obstacle.spans(from) && (lowest..=from.y).contains(&obstacle.max.y))
            .map(|obstacle| obstacle.max.y)
            .reduce(f32::max);
        match deck {
            Some(top) => Some(Ground {
                point: from.with_y(top),
                normal: Vec3::Y,
                slip: 0.0,
            }),
            None => rock.map(|hit| {
                // The hit's own normal jumps from cell to cell.
                let normal = self.field.normal(hit.point);
                Ground {
                    point: hit.point,
                    normal,
                    slip: self.slip(hit.point, normal),
                }
            }),
        }
    }

    fn slip(self, point: Vec3, normal: Vec3) -> f32 {
        /// Metres of slip for each unit by which the normal, or the rise, is past its limit.
        const PER_TILT: f32 = 1.5;
        const PER_RISE: f32 = 0.6;
        const SPAN: f32 = 1.1;

        if normal.y >= SURE_FOOTING {
            return 0.0;
        }
        let downhill = normal.with_y(0.0).normalize_or_zero() * BUMP_REACH;
        let depth_below = |from: Vec3| {
            let hit = self.field.raycast(from, Vec3::NEG_Y, SPAN);
            hit.map_or(SPAN, |hit| hit.distance)
        };
        let above = SPAN - depth_below(point - downhill + Vec3::Y * SPAN);
        let rise = above + depth_below(point + downhill);
        let by_tilt = (SURE_FOOTING - normal.y) * PER_TILT;
        ((rise - BUMP_RISE) * PER_RISE).clamp(0.0, by_tilt)
    }
}

/// Unit vectors to the 26 neighbours of a cell, the upward ones first.
pub(super) fn all_ways() -> impl Iterator<Item = Vec3> {
    (0..27)
        .map(|i| IVec3::new(i % 3 - 1, 1 - i / 9, i / 3 % 3 - 1))
        .filter_map(|way| way.as_vec3().try_normalize())
}
