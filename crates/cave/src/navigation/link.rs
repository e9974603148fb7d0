//! Links between places, each tried with the same hull and rules that move a body.

use glam::{IVec2, IVec3, Vec3, Vec3Swizzles};

use super::{
    lattice::{AROUND, Area},
    place::{CRAWLER, Place, Places, WALKER},
};
use crate::walk::{Hull, LEDGE_HEIGHT, Terrain, find_ledge};

/// The most columns that one link spans.
pub(super) const LONGEST: i32 = 3;
const DEEPEST_DROP: f32 = 5.0;
/// The most that a walk rises or falls between neighbouring places.
const STEEPEST_WALK: f32 = 0.8;
/// The spacing of the checks along a link, and how far one may be pushed aside.
const CHECK_SPACING: f32 = 0.3;
const LEEWAY: f32 = 0.15;

/// Costs, in metres of open, level floor.
const COST_PER_METRE_CLIMBED: f32 = 1.0;
const COST_OF_MANTLE: f32 = 12.0;
const COST_OF_DROP: f32 = 6.0;
const COST_PER_SQUARE_METRE_DROPPED: f32 = 3.0;
/// The extra toll at the edge of the floor, be it a wall or a cliff.
const TOLL_AT_EDGE: f32 = 1.0;

/// How a link is crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gait {
    Walk,
    Crouch,
    Mantle,
    Drop,
}

impl Gait {
    /// Whether it keeps to the floor, and so works both ways.
    pub fn is_walk(self) -> bool {
        matches!(self, Self::Walk | Self::Crouch)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Link {
    pub to: IVec3,
    pub gait: Gait,
    pub cost: u32,
}

/// A search adds whole numbers, so costs are kept in centimetres.
pub(super) fn cost_of(metres: f32) -> u32 {
    (metres * 100.0) as u32
}

/// Replaces the links that leave the places of `area`.
pub(super) fn connect(places: &mut Places, terrain: Terrain, area: Area) {
    let found = places.columns.map(area, |column| {
        let column = places.columns[column].iter();
        Vec::from_iter(column.map(|place| links_from(place, places, terrain)))
    });
    for (column, links) in found {
        for (place, links) in places.columns[column].iter_mut().zip(links) {
            place.links = links;
        }
    }
}

fn links_from(from: &Place, places: &Places, terrain: Terrain) -> Vec<Link> {
    let mut ways = Vec::with_capacity(AROUND.len());
    let mut toll = from.toll;
    for way in AROUND {
        let known = ways.len();
        let beside = places.columns[from.cell.xz() + way].iter();
        ways.extend(beside.filter_map(|to| Some((to, walk(from, to, terrain)?))));
        if ways.len() == known {
            toll = from.toll + TOLL_AT_EDGE;
            ways.extend(mantle(from, way, places, terrain).map(|to| (to, Gait::Mantle)));
            ways.extend(drop(from, way, places, terrain).map(|to| (to, Gait::Drop)));
        }
    }
    let link = |&(to, gait): &(&Place, Gait)| {
        let height = (to.feet.y - from.feet.y).abs();
        let extra = match gait {
            Gait::Walk | Gait::Crouch => COST_PER_METRE_CLIMBED * height,
            Gait::Mantle => COST_OF_MANTLE,
            Gait::Drop => COST_OF_DROP + COST_PER_SQUARE_METRE_DROPPED * height * height,
        };
        Link {
            to: to.cell,
            gait,
            // Never free, and never less than the straight line that guides the search.
            cost: cost_of(from.feet.distance(to.feet) * toll + extra) + 1,
        }
    };
    ways.iter().map(link).collect()
}

fn walk(a: &Place, b: &Place, terrain: Terrain) -> Option<Gait> {
    const LEVEL: f32 = 0.25;

    let rise = (a.feet.y - b.feet.y).abs();
    if rise > STEEPEST_WALK {
        return None;
    }
    if a.roomy && b.roomy && rise < LEVEL {
        return Some(Gait::Walk);
    }
    // Both ends must reach the same verdict, to the last bit.
    let in_order = a.cell.to_array() < b.cell.to_array();
    let (a, b) = if in_order { (a, b) } else { (b, a) };
    let mut low = a.low || b.low;
    let mut last = a.feet;
    for planned in between(a.feet, b.feet) {
        let feet = CRAWLER.stand(terrain, planned)?.point;
        if feet.xz().distance(planned.xz()) > LEEWAY || (feet.y - last.y).abs() > Hull::STEP {
            return None;
        }
        low = low || !(a.roomy || b.roomy || WALKER.fits(terrain, feet));
        last = feet;
    }
    let gait = if low { Gait::Crouch } else { Gait::Walk };
    ((b.feet.y - last.y).abs() <= Hull::STEP).then_some(gait)
}

fn mantle<'a>(from: &Place, way: IVec2, places: &'a Places, terrain: Terrain) -> Option<&'a Place> {
    /// A body never stands exactly on a place, so it may be a little lower.
    const HIGHEST: f32 = LEDGE_HEIGHT - 0.04;
    const SAME_LEDGE: f32 = 0.6;

    let rises = Hull::STEP..HIGHEST;
    let to = along(from, way, places).find(|to| rises.contains(&(to.feet.y - from.feet.y)))?;
    let top = find_ledge(terrain, from.feet, (to.feet - from.feet).xz(), HIGHEST)?;
    (top.distance(to.feet) < SAME_LEDGE).then_some(to)
}

fn drop<'a>(from: &Place, way: IVec2, places: &'a Places, terrain: Terrain) -> Option<&'a Place> {
    let falls = Hull::STEP..DEEPEST_DROP;
    along(from, way, places)
        .filter(|to| falls.contains(&(from.feet.y - to.feet.y)))
        .find(|to| {
            let brink = to.feet.with_y(from.feet.y);
            let mut path = between(from.feet, brink)
                .chain([brink])
                .chain(between(brink, to.feet));
            path.all(|feet| CRAWLER.fits(terrain, feet))
        })
}

/// The places in the columns that lie `way` from a place, nearest first.
fn along<'a>(from: &Place, way: IVec2, places: &'a Places) -> impl Iterator<Item = &'a Place> {
    let column = from.cell.xz();
    (1..=LONGEST).flat_map(move |steps| &places.columns[column + way * steps])
}

/// Evenly spaced points from `a` to `b`, without either end.
fn between(a: Vec3, b: Vec3) -> impl Iterator<Item = Vec3> {
    let parts = (a.distance(b) / CHECK_SPACING).ceil();
    (1..parts as u32).map(move |part| a.lerp(b, part as f32 / parts))
}
