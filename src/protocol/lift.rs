//! The lift, which is the way in and the way home: one winch, and a cage in each shaft.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::walk::Obstacle;

use super::{Checked, InCave, Sane};

pub(super) fn plugin(app: &mut App) {
    app.replicate_checked::<Lift>(ReplicationMode::OnChange)
        .replicate_checked::<Cage>(ReplicationMode::Once)
        .replicate_any::<Tolled>();
}

/// The winch. Its cages all come down, and go up, together.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
#[require(InCave)]
pub struct Lift {
    pub phase: LiftPhase,
    /// Seconds until the phase ends by itself.
    pub left: f32,
}

impl Sane for Lift {
    fn is_sane(&self) -> bool {
        self.left.abs() < 3600.0
    }
}

/// With the number of its shaft. The crew comes down the first, and the second is in the ruin.
///
/// Its `Transform` is the middle of the deck, and looks out through the gate.
#[derive(Component, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[require(InCave, Transform)]
pub struct Cage(pub u8);

impl Sane for Cage {
    fn is_sane(&self) -> bool {
        self.0 < 2
    }
}

/// On the lift, while it is too soon to ring its bell again.
#[derive(Component, Serialize, Deserialize)]
pub struct Tolled;

/// The steps of a round trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LiftPhase {
    /// It hangs at the top until the whole crew is aboard.
    Gathering,
    Lowering,
    Waiting,
    /// The winch takes up the cable, loudly.
    Winding,
    Boarding,
    Rising,
    Home,
}

const HALF_WIDTH: f32 = 1.4;
const HEIGHT: f32 = 2.7;
const WALL: f32 = 0.12;

impl Lift {
    pub(crate) fn is_shut(&self) -> bool {
        use LiftPhase::*;
        matches!(self.phase, Gathering | Lowering | Rising | Home)
    }
}

impl Cage {
    pub(crate) const FIRST: Self = Self(0);
    /// How far the deck stands above the ground when the cage is down.
    pub const DECK: f32 = 0.05;

    /// Whether a point is inside a cage that stands at `cage`.
    pub fn holds(cage: &Transform, point: Vec3) -> bool {
        let offset = point - cage.translation;
        offset.xz().abs().max_element() < HALF_WIDTH && (-0.5..HEIGHT).contains(&offset.y)
    }

    /// The height of the cage, if `feet` are in it.
    pub(crate) fn deck_under(cage: &Transform, feet: Vec3) -> Option<f32> {
        Self::holds(cage, feet).then_some(cage.translation.y)
    }

    /// The deck, roof and sides, and the gate if it is shut.
    pub(crate) fn obstacles(cage: &Transform, shut: bool) -> Vec<Obstacle> {
        let (inner, outer) = (HALF_WIDTH, HALF_WIDTH + WALL);
        let panels = [
            (vec3(-outer, -0.4, -outer), vec3(outer, 0.0, outer)),
            (
                vec3(-outer, HEIGHT, -outer),
                vec3(outer, HEIGHT + WALL, outer),
            ),
            (vec3(-outer, 0.0, -outer), vec3(-inner, HEIGHT, outer)),
            (vec3(inner, 0.0, -outer), vec3(outer, HEIGHT, outer)),
            (vec3(-outer, 0.0, inner), vec3(outer, HEIGHT, outer)),
        ];
        let gate = (vec3(-outer, 0.0, -outer), vec3(outer, HEIGHT, -inner));
        // The cage faces along an axis, so two corners still span each panel.
        panels
            .into_iter()
            .chain(shut.then_some(gate))
            .map(|(a, b)| Obstacle::between(*cage * a, *cage * b))
            .collect()
    }
}
