//! One pure movement step for players, bots and creatures, colliding with the field itself.

mod body;
mod hull;
mod mantle;
mod motion;
mod posture;
mod rope;
mod sanity;
mod terrain;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::Field;
use body::Footing;

pub use body::Body;
pub(crate) use hull::Hull;
pub(crate) use mantle::{LEDGE_HEIGHT, find_ledge};
pub use rope::Rope;
pub use terrain::Obstacle;
pub(crate) use terrain::Terrain;

/// A longer `dt` is cut to this, which bounds the work of one step.
const LONGEST_STEP: f32 = 0.25;
const RECOVERY_SECONDS: f32 = 8.0;
/// The stamina that a winded body needs before it can sprint again.
const SECOND_WIND: f32 = 0.3;

/// What a body is trying to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Steer {
    /// World x and z. Its length, up to 1, is the share of full speed.
    pub direction: Vec2,
    pub sprint: bool,
    pub crouch: bool,
    /// Held, it gives one jump, and mantles any ledge in `direction`.
    pub jump: bool,
}

/// How fast a body moves, in metres and seconds. The default is the player's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pace {
    pub walk: f32,
    pub sprint: f32,
    pub crouch: f32,
    /// In m/s², for speeding up, braking and turning alike.
    pub acceleration: f32,
    /// How long full stamina lasts. It may be infinite.
    pub sprint_seconds: f32,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            walk: 3.2,
            sprint: 5.5,
            crouch: 1.5,
            acceleration: 32.0,
            sprint_seconds: 7.0,
        }
    }
}

/// What happened in a step that makes a noise or hurts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stepped {
    /// The downward speed at which the body met the ground.
    pub landed: Option<f32>,
    pub jumped: bool,
    /// A mantle began.
    pub mantled: bool,
}

/// Advances `body` by `dt` seconds. The result depends on nothing but the arguments.
pub fn step(
    body: &mut Body,
    steer: Steer,
    pace: &Pace,
    field: &Field,
    obstacles: &[Obstacle],
    dt: f32,
) -> Stepped {
    let terrain = Terrain { field, obstacles };
    let mut stepped = Stepped::default();
    if dt.is_nan() || dt <= 0.0 || !motion::free(body, terrain) {
        return stepped;
    }
    let dt = dt.min(LONGEST_STEP);
    let direction = if steer.direction.is_finite() {
        steer.direction.clamp_length_max(1.0)
    } else {
        Vec2::ZERO
    };
    let steer = Steer { direction, ..steer };

    posture::adjust_height(body, steer, terrain, dt);
    spend_stamina(body, steer, pace, dt);
    if steer.jump {
        stepped.mantled = mantle::begin(body, direction, terrain);
        stepped.jumped = motion::jump(body);
    } else {
        body.jump_spent = false;
    }
    if let Footing::Mantling(climb) = body.footing {
        climb.advance(body, terrain, dt);
    } else {
        motion::accelerate(body, direction, pace, dt);
        stepped.landed = motion::travel(body, terrain, dt);
    }
    posture::settle_eye(body, terrain, dt);
    stepped
}

fn spend_stamina(body: &mut Body, steer: Steer, pace: &Pace, dt: f32) {
    let able = !body.winded && !body.crouched() && !body.mantling();
    body.sprinting = able && steer.sprint && steer.direction != Vec2::ZERO;
    let rate = if body.sprinting {
        -pace.sprint_seconds.recip()
    } else {
        RECOVERY_SECONDS.recip()
    };
    body.stamina = (body.stamina + rate * dt).clamp(0.0, 1.0);
    body.winded = body.stamina == 0.0 || (body.winded && body.stamina < SECOND_WIND);
}
