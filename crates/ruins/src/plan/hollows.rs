//! The air of a plan, as boxes.

use glam::{IVec3, Vec2, Vec3};

use crate::{Bounds, OPENING, Occupant, Plan, STOREY, Side, Site, Staircase, TILE, WALL};

const CORRIDOR_SECTION: Vec2 = Vec2::new(TILE - WALL, STOREY - WALL);

/// A box of air. It shares a face with each box that it opens into, and overlaps none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hollow {
    /// An index into [`Plan::spaces`]. A doorway belongs to its room.
    pub space: usize,
    pub kind: HollowKind,
    pub bounds: Bounds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HollowKind {
    Room,
    Corridor,
    /// The gap from a corridor's cell to the next, or to a stairwell.
    Join,
    /// Its lower part is filled by the staircase's [`ramp`](Staircase::ramp).
    Stairwell,
    Doorway,
}

impl Plan {
    /// All of its air, before ramps and furnishings are put in.
    pub fn hollows(&self) -> Vec<Hollow> {
        let site = &self.site;
        let mut hollows = Vec::new();
        let mut add = |cell, kind, bounds| {
            hollows.extend(self.space_of(cell).map(|space| Hollow {
                space,
                kind,
                bounds,
            }));
        };
        for room in &self.rooms {
            add(room.min, HollowKind::Room, site.hollow(room.min, room.max));
        }
        for &cell in &self.corridors {
            add(cell, HollowKind::Corridor, site.hollow(cell, cell));
            for side in [Side::East, Side::South] {
                if self.occupant(cell + side.step()) == Occupant::Corridor {
                    add(cell, HollowKind::Join, join(site, cell, side));
                }
            }
        }
        for flight in &self.staircases {
            let [foot, _, _, top] = flight.cells();
            let well = site.hollow(foot.min(top), foot.max(top));
            add(foot, HollowKind::Stairwell, well);
            add(foot, HollowKind::Stairwell, notch(site, flight));
            for end in flight.ends() {
                add(foot, HollowKind::Join, join(site, end.cell, end.side));
            }
        }
        for doorway in &self.doorways {
            let opening = site.opening(doorway.cell, doorway.side, OPENING);
            add(doorway.cell, HollowKind::Doorway, opening);
        }
        hollows
    }
}

fn join(site: &Site, cell: IVec3, side: Side) -> Bounds {
    site.opening(cell, side, CORRIDOR_SECTION)
}

/// The ramp tops out in the middle of the end wall, whose near half would otherwise be a step.
fn notch(site: &Site, flight: &Staircase) -> Bounds {
    let [.., top] = flight.cells();
    let sill = site.opening(top, flight.climbs, CORRIDOR_SECTION.with_y(0.0));
    let ramp = flight.ramp(site);
    let depth = WALL / 2.0 * STOREY / (2.0 * TILE);
    Bounds {
        min: sill.min.max(ramp.min) - Vec3::Y * depth,
        max: sill.max.min(ramp.max).with_y(sill.max.y),
    }
}
