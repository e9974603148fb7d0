//! A buried ruin: rooms on a grid of several floors, the ways between them, and what they hold.
//!
//! One seed gives one ruin on every processor, so nothing here uses fused multiply-add, the
//! standard library's trigonometry, glam's SIMD types or a hash map's order.

mod boxes;
mod furnishing;
mod grid;
mod plan;
mod prototype;

use serde::{Deserialize, Serialize};

pub use self::{
    furnishing::{Door, Furnishing, Gathering, GatheringKind, Piece, Relic, Solid, Thicket, Torch},
    grid::{Bounds, OPENING, STOREY, Side, Site, TILE, WALL},
    plan::{Doorway, Hollow, HollowKind, Occupant, Plan, Room, Space, Staircase},
    prototype::{
        Bond, Catalogue, CatalogueError, Order, Paving, Prototype, Role, Roofing, Socket, Tile,
    },
};

/// A ruin, in the metres of the cave that holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruin {
    pub plan: Plan,
    pub furnishing: Furnishing,
}

impl Ruin {
    pub fn new(site: Site, catalogue: &Catalogue, seed: u64) -> Self {
        let plan = Plan::draw(site, catalogue, seed);
        let furnishing = Furnishing::of(&plan, catalogue, seed);
        Self { plan, furnishing }
    }
}
