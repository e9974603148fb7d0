//! The ruin on a map: each storey over the one below, in a tint of its own.

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};
use underhush_ruins::{Bounds, OPENING, Ruin, Solid};

use crate::generate::Breach;

const STOREYS: [Vec3; 3] = [
    Vec3::new(0.4, 0.3, 0.66),
    Vec3::new(0.72, 0.38, 0.52),
    Vec3::new(0.95, 0.64, 0.42),
];
const MASONRY: Vec3 = Vec3::new(0.13, 0.12, 0.13);
const EDGE: Vec3 = Vec3::new(0.03, 0.03, 0.04);
const DOOR: Vec3 = Vec3::new(0.7, 1.0, 0.3);
/// How much of a floor shows through the one above it.
const SHOWING: f32 = 0.3;
/// The width of the line round a floor, and the half-thickness of a door, in metres.
const LINE: f32 = 0.3;
/// Metres between the stripes of a flight of stairs.
const TREAD: f32 = 1.0;

/// The plan of each storey, from the lowest up.
pub struct Overlay {
    site: Bounds,
    storeys: Vec<Storey>,
}

struct Storey {
    tint: Vec3,
    floors: Vec<Bounds>,
    solids: Vec<Solid>,
    doors: Vec<Bounds>,
}

impl Overlay {
    pub fn new(breach: &Breach) -> Self {
        let Ruin { plan, furnishing } = &breach.ruin;
        let hollows: Vec<_> = plan.hollows().iter().map(|hollow| hollow.bounds).collect();
        let doors = furnishing.doors.iter().map(|door| {
            let across = door.opens.turned(1).step().abs().as_vec3() * OPENING.x / 2.0;
            let half = across.max(Vec3::new(LINE, 0.0, LINE));
            Bounds {
                min: door.at - half,
                max: door.at + half,
            }
        });
        let storey = |(number, tint): (i32, Vec3)| {
            let level = plan.site.floor(IVec3::Y * number).y;
            let stands_here = |bounds: &Bounds| (bounds.min.y - level).abs() < 1.0;
            let lies_here =
                |(Solid::Block(bounds) | Solid::Ramp(bounds, _)): &Solid| stands_here(bounds);
            Storey {
                tint,
                floors: hollows.iter().copied().filter(stands_here).collect(),
                solids: breach.solids().filter(lies_here).collect(),
                doors: doors.clone().filter(stands_here).collect(),
            }
        };
        let around = |a: Bounds, b: &Bounds| Bounds {
            min: a.min.min(b.min),
            max: a.max.max(b.max),
        };
        Self {
            site: hollows.iter().fold(hollows[0], around),
            storeys: (0..).zip(STOREYS).map(storey).collect(),
        }
    }

    /// The colour at a point of the plan, or `None` beyond the ruin.
    pub fn shade(&self, at: Vec2) -> Option<Vec3> {
        (beyond(&self.site, at) <= 0.0).then_some(())?;
        let floors = (self.storeys.iter()).fold(None, |under, storey| storey.over(under, at));
        Some(floors.unwrap_or(MASONRY))
    }
}

impl Storey {
    fn over(&self, under: Option<Vec3>, at: Vec2) -> Option<Vec3> {
        let gaps = self.floors.iter().map(|floor| beyond(floor, at));
        let gap = gaps.fold(f32::MAX, f32::min);
        if gap > 0.0 {
            return under.map(|under| if gap < LINE { EDGE } else { under });
        }
        if self.doors.iter().any(|door| beyond(door, at) <= 0.0) {
            return Some(DOOR);
        }
        let color = self.solids.iter().find_map(|solid| match solid {
            Solid::Block(bounds) => (beyond(bounds, at) <= 0.0).then_some(self.tint * 0.5),
            Solid::Ramp(bounds, side) => (beyond(bounds, at) <= 0.0).then(|| {
                let along = at.dot(side.step().xz().as_vec2()) / TREAD;
                self.tint.lerp(Vec3::ONE, 0.8 * along.rem_euclid(1.0))
            }),
        });
        let color = color.unwrap_or(self.tint);
        Some(under.map_or(color, |under| color.lerp(under, SHOWING)))
    }
}

/// How far outside a box a point of the plan is, along the worse axis.
fn beyond(bounds: &Bounds, at: Vec2) -> f32 {
    (bounds.min.xz() - at)
        .max(at - bounds.max.xz())
        .max_element()
}
