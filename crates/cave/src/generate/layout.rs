//! Where everything is in a finished cave.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{
    Breach, Pillar, Stratum,
    curves::raised,
    furnish::Sights,
    plan::{Plan, Room, Way},
    volume::Volume,
};
use crate::{Material, water::Waters};

/// The places in a cave that the game needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// What kind of cave it is.
    pub stratum: Stratum,
    /// A point on a floor that is dead flat and clear for 4 m around. A shaft with a clear radius
    /// of 2.3 m rises from it.
    pub lift: Vec3,
    /// The height of the cage's floor at the top of the shaft, with 4 m clear above it. It is at
    /// least 14 m up in a field that is at least 64 cells high.
    pub lift_top: f32,
    /// The way that the gate opens, into the hall: one of ±X and ±Z.
    pub lift_facing: Vec3,
    /// Five, or none in the nest. The first is a short walk from the lift, and the last is in the
    /// ruin's shrine, or without a ruin in the far hall. No two share a hall or a passage.
    pub pockets: Vec<Pocket>,
    /// The first holds the lift.
    pub halls: Vec<Hall>,
    /// The tunnels alone join every hall.
    pub passages: Vec<Passage>,
    /// A point on the floor, far from the lift and from the first pocket.
    pub lair: Vec3,
    /// There is one if the field is at least [`DEFAULT_SIZE`](super::Recipe::DEFAULT_SIZE) along
    /// every axis, but not in the nest.
    pub ruin: Option<Breach>,
    /// What is too fine for the field.
    pub dressing: Vec<Dressing>,
    /// Points of the surface where ore shows in a wall, within reach of the floor.
    pub veins: Vec<Vec3>,
    /// The water before any flood. Lifts, pockets, their stands, the lair and the ruin are dry.
    pub waters: Waters,
    /// The nest's pillars, of which three bear the roof. No other cave lists any.
    pub pillars: Vec<Pillar>,
    /// Points of the nest's floor, level and clear for a metre around, where earlier crews lie.
    pub remains: Vec<Vec3>,
    /// Points of the nest's vault from which membranes hang, with over 10 m of air below.
    pub shrouds: Vec<Vec3>,
}

/// Where a cage runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lift {
    /// A point on a flat floor, from which a shaft with a clear radius of 2.3 m rises.
    pub floor: Vec3,
    /// The height of the cage's floor at the top of the shaft, with 4 m clear above it.
    pub top: f32,
    /// The way that the cage's gate opens: one of ±X and ±Z.
    pub facing: Vec3,
}

/// A sealed hollow for a stone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pocket {
    /// The middle of the hollow, at chest height behind 1 to 1.5 m of rock.
    pub centre: Vec3,
    /// A walkable point on the floor, facing the thinnest cover.
    pub stand: Vec3,
}

impl Pocket {
    /// The radius of the hollow.
    pub const RADIUS: f32 = 0.72;
}

/// A chamber.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hall {
    /// A walkable point on the floor, near the middle. In a lake it lies on a ford.
    pub floor: Vec3,
    /// About how far the walls are from the middle.
    pub radius: f32,
    /// About how high the roof is.
    pub height: f32,
    /// The middle of the form that makes this hall memorable.
    pub landmark: Vec3,
}

/// A way from one hall to another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    /// How it is travelled.
    pub kind: PassageKind,
    /// Indices into [`Layout::halls`]. A shaft falls from the first to the second.
    pub halls: [usize; 2],
    /// Points on its floor about a metre apart, from the first hall's wall to the second's.
    pub floor: Vec<Vec3>,
}

/// How a passage is travelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PassageKind {
    /// Upright, both ways.
    Tunnel,
    /// Both ways, but crouching for some metres.
    Squeeze,
    /// Downward only, over one sheer drop.
    Shaft,
    /// Both ways, but diving for some metres under a roof that dips below the water.
    Sump,
}

/// A thing to be drawn on the rock. Nothing collides with it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dressing {
    /// What it is.
    pub kind: DressingKind,
    /// What it is made of.
    pub material: Material,
    /// Where it meets the surface.
    pub root: Vec3,
    /// The surface's normal there.
    pub normal: Vec3,
    /// How far it stands out.
    pub length: f32,
    /// Its radius at the root.
    pub radius: f32,
    /// Random bits to vary its shape with.
    pub variant: u32,
}

/// What a piece of dressing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DressingKind {
    /// Hangs from a roof.
    Stalactite,
    /// Stands on a floor, under a stalactite.
    Stalagmite,
    /// Broken stone.
    Rubble,
    /// A spray of crystals.
    Crystals,
    /// A glassy, beaded run of lava that froze as it hung from a roof.
    LavaDrip,
    /// Upright stumps of six-sided columns, at the foot of a wall.
    Stumps,
}

impl Layout {
    /// The lift that the crew comes down by, and then the ruin's.
    pub fn lifts(&self) -> impl Iterator<Item = Lift> + use<> {
        let first = Lift {
            floor: self.lift,
            top: self.lift_top,
            facing: self.lift_facing,
        };
        std::iter::once(first).chain(self.ruin.as_ref().map(|breach| breach.lift))
    }

    pub(super) fn new(
        stratum: Stratum,
        plan: &Plan,
        volume: &Volume,
        sights: &Sights,
        pockets: Vec<Pocket>,
        ruin: Option<Breach>,
        dressing: Vec<Dressing>,
        veins: Vec<Vec3>,
        waters: Waters,
    ) -> Self {
        let hall = |(room, &landmark): (&Room, _)| Hall {
            floor: volume.floor(room.hub.xz()),
            radius: room.radius(),
            height: room.height(),
            landmark,
        };
        let passage = |way: &Way| Passage {
            kind: way.kind,
            halls: way.rooms,
            floor: way.floor.iter().map(|p| volume.floor(p.xz())).collect(),
        };
        Self {
            stratum,
            veins,
            waters,
            lift: plan.lift.floor,
            lift_top: plan.lift.top,
            lift_facing: raised(plan.lift.facing, 0.0),
            pockets,
            halls: plan.rooms.iter().zip(&sights.landmarks).map(hall).collect(),
            passages: plan.ways.iter().map(passage).collect(),
            lair: volume.floor(plan.lair),
            ruin,
            dressing,
            pillars: Vec::new(),
            remains: Vec::new(),
            shrouds: Vec::new(),
        }
    }
}
