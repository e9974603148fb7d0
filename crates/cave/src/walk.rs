//! One pure movement step for players, bots and creatures, colliding with the field itself.

mod body;
mod headway;
mod hull;
mod mantle;
mod motion;
mod posture;
mod rope;
mod sanity;
mod swim;
mod terrain;

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Field, water::Waters};
use body::Footing;

pub use body::Body;
pub use headway::Headway;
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
/// The share of its swimming speed that a body keeps with its hands full.
const LADEN_SWIM: f32 = 0.55;
/// Meeting water more slowly than this, in metres a second, makes no splash.
const GENTLEST_SPLASH: f32 = 2.0;

/// What a body is trying to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Steer {
    /// World x and z. Its length, up to 1, is the share of full speed.
    pub direction: Vec2,
    pub sprint: bool,
    /// A swimmer dives.
    pub crouch: bool,
    /// Held, it gives one jump, and mantles any ledge in `direction`. A swimmer rises.
    pub jump: bool,
    /// Radians above the level at which the body looks. A swimmer that looks well down dives.
    pub pitch: f32,
}

/// How fast a body moves, in metres and seconds. The default is the player's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pace {
    pub walk: f32,
    pub sprint: f32,
    pub crouch: f32,
    pub swim: f32,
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
            swim: 1.8,
            acceleration: 32.0,
            sprint_seconds: 7.0,
        }
    }
}

impl Pace {
    /// The pace of a body with a stone in its arms, which floats but swims slowly.
    pub fn laden(self) -> Self {
        Self {
            swim: self.swim * LADEN_SWIM,
            ..self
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
    /// The downward speed at which the feet met water.
    pub splashed: Option<f32>,
    /// A swimming stroke began.
    pub stroked: bool,
    /// How deep the water is that the body stands in, if it does: its footfalls are wading steps.
    pub wading: Option<f32>,
    /// The eye is under water.
    pub head_under: bool,
}

/// [`step_with_water`] for a body that ignores water, and so walks along the bottom.
pub fn step(
    body: &mut Body,
    steer: Steer,
    pace: &Pace,
    field: &Field,
    obstacles: &[Obstacle],
    dt: f32,
) -> Stepped {
    step_with_water(body, steer, pace, field, obstacles, &Waters::NONE, dt)
}

/// Advances `body` by `dt` seconds. The result depends on nothing but the arguments.
pub fn step_with_water(
    body: &mut Body,
    steer: Steer,
    pace: &Pace,
    field: &Field,
    obstacles: &[Obstacle],
    waters: &Waters,
    dt: f32,
) -> Stepped {
    let terrain = Terrain { field, obstacles };
    let mut stepped = Stepped {
        head_under: waters.is_under(body.eye()),
        ..Stepped::default()
    };
    if dt.is_nan() || dt <= 0.0 || !motion::free(body, terrain) {
        return stepped;
    }
    let dt = dt.min(LONGEST_STEP);
    let direction = if steer.direction.is_finite() {
        steer.direction.clamp_length_max(1.0)
    } else {
        Vec2::ZERO
    };
    let pitch = if steer.pitch.is_finite() {
        steer.pitch.clamp(-FRAC_PI_2, FRAC_PI_2)
    } else {
        0.0
    };
    let steer = Steer {
        direction,
        pitch,
        ..steer
    };

    let (depth, falling) = (swim::depth(body.feet, waters), -body.velocity.y);
    swim::float_or_drop(body, depth);
    posture::adjust_height(body, steer, terrain, depth, dt);
    spend_stamina(body, steer, pace, depth, dt);
    if steer.jump {
        stepped.mantled = mantle::begin(body, direction, terrain);
        stepped.jumped = motion::jump(body);
    } else {
        body.jump_spent = false;
    }
    if let Footing::Mantling(climb) = body.footing {
        climb.advance(body, terrain, dt);
    } else {
        if body.swimming() {
            stepped.stroked = swim::paddle(body, steer, pace, depth, dt);
        } else {
            motion::accelerate(body, direction * swim::wading_share(depth), pace, dt);
        }
        stepped.landed = motion::travel(body, terrain, waters, dt);
    }
    posture::settle_eye(body, terrain, dt);

    let (was_dry, depth) = (depth == 0.0, swim::depth(body.feet, waters));
    stepped.splashed = (was_dry && depth > 0.0 && falling > GENTLEST_SPLASH).then_some(falling);
    stepped.wading = (depth > 0.0 && body.grounded()).then_some(depth);
    stepped.head_under = waters.is_under(body.eye());
    stepped
}

fn spend_stamina(body: &mut Body, steer: Steer, pace: &Pace, depth: f32, dt: f32) {
    let able = !body.winded && !body.crouched() && !body.mantling() && depth < swim::DEEPEST_SPRINT;
    body.sprinting = able && steer.sprint && steer.direction != Vec2::ZERO;
    let rate = if body.sprinting {
        -pace.sprint_seconds.recip()
    } else {
        RECOVERY_SECONDS.recip()
    };
    body.stamina = (body.stamina + rate * dt).clamp(0.0, 1.0);
    body.winded = body.stamina == 0.0 || (body.winded && body.stamina < SECOND_WIND);
}
