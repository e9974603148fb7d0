//! Places to stand: at most one for each floor in each column of cells.

use std::ops::{Index, IndexMut};

use glam::{IVec2, IVec3, Vec3, Vec3Swizzles};

use super::{
    lattice::{AROUND, Area, Lattice},
    link::Link,
    region::RegionId,
};
use crate::{
    CELL, CHUNK, Field, SOLID,
    walk::{Hull, Terrain},
};

/// How many columns away a change of rock can alter a place.
pub(super) const SIGHT: i32 = 4;
/// A little stouter than a body, so that whatever the graph allows is passed with ease.
pub(super) const CRAWLER: Hull = Hull {
    radius: Hull::CROUCHED.radius + 2.0 * Hull::GIVE,
    ..Hull::CROUCHED
};
/// A little taller than a stoop. Where this does not fit, a route crouches.
pub(super) const WALKER: Hull = CRAWLER.with_height(Hull::STOOPED.height + 0.15);
/// How far a place may shift from its column to fit. More than half a cell, so that a tunnel
/// barely wider than a body has places whatever its heading.
const SHIFT: f32 = 0.3;

/// A sphere of this radius, at this height, feels for rock close by.
const ELBOW_ROOM: f32 = 0.85;
const CHEST: f32 = 1.25;
/// Points this far out feel for walls farther off.
const VIEW: f32 = 1.5;
const TOLL_PER_METRE_CRAMPED: f32 = 2.0;
const TOLL_PER_WALL_IN_VIEW: f32 = 0.1;
const TOLL_FOR_CROUCHING: f32 = 1.0;

#[derive(Clone, PartialEq)]
pub(super) struct Place {
    /// The rock cell under it, which names it for as long as it lasts.
    pub cell: IVec3,
    pub feet: Vec3,
    /// Nothing is within arm's length.
    pub roomy: bool,
    pub low: bool,
    /// What a metre costs here: 1 in the open, and more near walls.
    pub toll: f32,
    pub links: Vec<Link>,
    pub region: RegionId,
}

impl Place {
    fn survey(terrain: Terrain, cell: IVec3) -> Option<Self> {
        let floor = terrain
            .ground((cell + IVec3::Y).as_vec3() * CELL, CELL)?
            .point;
        let feet = CRAWLER.stand(terrain, floor)?.point;
        let shift = (feet - floor).abs();
        if shift.xz().max_element() > SHIFT || shift.y > Hull::HIP {
            return None;
        }
        let chest = Vec3::Y * CHEST;
        let cramp = terrain.contact(feet + chest, ELBOW_ROOM);
        let low = cramp.is_some() && !WALKER.fits(terrain, feet);
        let walls = AROUND
            .map(|way| way.as_vec2().normalize() * VIEW)
            .into_iter()
            .filter(|way| (terrain.field).is_rock(floor + chest + Vec3::new(way.x, 0.0, way.y)))
            .count();
        let toll = 1.0
            + TOLL_PER_METRE_CRAMPED * cramp.map_or(0.0, |contact| contact.depth)
            + TOLL_PER_WALL_IN_VIEW * walls as f32
            + TOLL_FOR_CROUCHING * f32::from(low);
        Some(Self {
            cell,
            feet,
            roomy: cramp.is_none() && shift.xz().max_element() == 0.0,
            low,
            toll,
            links: Vec::new(),
            region: RegionId::default(),
        })
    }

    /// The places joined to this one both ways, upright or crouched.
    pub fn walks(&self) -> impl Iterator<Item = IVec3> {
        let walks = self.links.iter().filter(|link| link.gait.is_walk());
        walks.map(|link| link.to)
    }

    /// Whether there is room and floor on every side.
    pub fn is_open(&self) -> bool {
        self.roomy && self.walks().count() >= AROUND.len()
    }
}

/// Every place, by column, from the top down.
#[derive(Clone, PartialEq)]
pub(super) struct Places {
    pub columns: Lattice<Place>,
}

impl Places {
    pub fn new(columns: IVec2) -> Self {
        let columns = Lattice::new(columns);
        Self { columns }
    }

    /// Replaces the places of `area` with fresh ones, not yet linked.
    pub fn find(&mut self, terrain: Terrain, area: Area) {
        let found = self.columns.map(area, |column| {
            let floors = floors(terrain.field, column);
            (floors.filter_map(|cell| Place::survey(terrain, cell))).collect()
        });
        for (column, places) in found {
            self.columns.set(column, places);
        }
    }

    pub fn within(&self, area: Area) -> impl Iterator<Item = &Place> {
        let columns = self.columns.clip(area).squares();
        columns.flat_map(|column| &self.columns[column])
    }

    pub fn nearest(&self, point: Vec3, wanted: impl Fn(&Place) -> bool) -> Option<&Place> {
        self.least(point, |place| wanted(place).then_some(0.0))
    }

    /// Where a body at `feet` joins the graph. Of places about as near, the best linked wins,
    /// which passes over a stray foothold on a wall.
    pub fn under(&self, feet: Vec3, wanted: impl Fn(&Place) -> bool) -> Option<&Place> {
        const METRES_PER_MISSING_LINK: f32 = 0.05;

        self.least(feet, |place| {
            let missing = AROUND.len().saturating_sub(place.walks().count());
            wanted(place).then_some(missing as f32 * METRES_PER_MISSING_LINK)
        })
    }

    /// The place with the least sum of distance and handicap, among those that have a handicap.
    fn least(&self, point: Vec3, handicap: impl Fn(&Place) -> Option<f32>) -> Option<&Place> {
        if !point.is_finite() {
            return None;
        }
        let size = self.columns.size();
        let centre = (point.xz() / CELL).round().as_ivec2();
        let centre = centre.min(size - 1).max(IVec2::ZERO);
        let mut reach = 2;
        loop {
            let mut best = (f32::INFINITY, None);
            for place in self.within(Area::around(centre, reach)) {
                let distance = place.feet.distance(point);
                if distance < best.0
                    && let Some(handicap) = handicap(place)
                    && distance + handicap < best.0
                {
                    best = (distance + handicap, Some(place));
                }
            }
            if best.0 <= reach as f32 * CELL - SHIFT || reach >= size.max_element() {
                return best.1;
            }
            reach *= 2;
        }
    }

    fn storey(&self, cell: IVec3) -> usize {
        let mut column = self.columns[cell.xz()].iter();
        let storey = column.position(|place| place.cell.y == cell.y);
        storey.expect("a place is relinked whenever one in its reach changes")
    }
}

impl Index<IVec3> for Places {
    type Output = Place;

    fn index(&self, cell: IVec3) -> &Place {
        &self.columns[cell.xz()][self.storey(cell)]
    }
}

impl IndexMut<IVec3> for Places {
    fn index_mut(&mut self, cell: IVec3) -> &mut Place {
        let storey = self.storey(cell);
        &mut self.columns[cell.xz()][storey]
    }
}

/// The rock cells of a column that have air over them, from the top down.
fn floors(field: &Field, column: IVec2) -> impl Iterator<Item = IVec3> {
    let at = move |y| IVec3::new(column.x, y, column.y);
    let layers = field.size().y.div_ceil(CHUNK as u32) as i32;
    // The top cell of a uniform chunk speaks for the rest.
    let heights = (-1..layers).rev().flat_map(move |layer| {
        let uniform = field.uniform((at(0) / CHUNK).with_y(layer)).is_some();
        let heights = (layer * CHUNK..(layer + 1) * CHUNK).rev();
        heights.take(if uniform { 1 } else { CHUNK as usize })
    });
    let mut air_above = false;
    heights.map(at).filter(move |&cell| {
        let air = field.density(cell) < SOLID;
        std::mem::replace(&mut air_above, air) && !air
    })
}
