//! Wading, plunging and swimming.

use glam::Vec3;

use super::{
    Body, Hull, Pace, Steer, Terrain,
    body::{Flight, Footing},
    motion::{TERMINAL_SPEED, deflect},
};
use crate::water::Waters;

/// How far under the surface the feet float, which leaves the eye 0.25 m above it.
const FLOATING: f32 = 1.4;
/// The same while jump is held: enough to mantle a bank 1 m above the water.
const TREADING: f32 = 1.0;
/// Deeper water lifts a body off its feet. It is a little more than floats one, or the two would
/// take turns.
const OUT_OF_DEPTH: f32 = 1.5;
/// Shallower water drops a swimmer.
const STRANDED: f32 = 0.6;
/// A swimmer this deep draws in its legs, and so passes wherever a crouch would.
pub(super) const TUCKED: f32 = 1.9;
pub(super) const DEEPEST_SPRINT: f32 = 0.6;
/// The share of its speed that a body keeps when the water is up to its chest.
const SLOWEST_WADE: f32 = 0.5;

/// In metres a second.
const BUOYANCY: f32 = 0.8;
const RISING_SPEED: f32 = 2.0;
const DIVING_SPEED: f32 = 1.5;
/// The speed toward the floating depth, for each metre from it.
const BOB: f32 = 2.0;
/// A swimmer who looks down by less than this many radians keeps to the surface.
const DIVING_PITCH: f32 = 0.5;
/// The rate at which a swimmer's velocity is drawn toward the one it wants, and how much that grows
/// with each metre a second.
const DRAG: f32 = 5.0;
const DRAG_PER_SPEED: f32 = 0.8;
/// A fall loses about this share of its speed in each metre of water.
const BRAKING: f32 = 0.85;
const STROKE_SECONDS: f32 = 1.1;

/// How far the feet are under water. It asks at the hip, since the feet may lag in rock.
pub(super) fn depth(feet: Vec3, waters: &Waters) -> f32 {
    let surface = waters.surface_at(feet + Vec3::Y * Hull::HIP);
    surface.map_or(0.0, |surface| (surface - feet.y).max(0.0))
}

/// The share of its speed that a body keeps on foot.
pub(super) fn wading_share(depth: f32) -> f32 {
    1.0 - (1.0 - SLOWEST_WADE) * (depth / FLOATING).min(1.0)
}

/// Starts a body swimming when it is out of its depth, and stops it when the water has gone.
pub(super) fn float_or_drop(body: &mut Body, depth: f32) {
    match body.footing {
        Footing::Ground { .. } | Footing::Air(_) if depth > OUT_OF_DEPTH => {
            body.footing = Footing::Swimming { stroke: 0.0 };
        }
        Footing::Swimming { .. } if depth < STRANDED => {
            body.footing = Footing::Air(Flight::default());
        }
        _ => {}
    }
}

/// Slows a fall that has just gone `sunk` metres farther into water.
pub(super) fn break_fall(body: &mut Body, sunk: f32) {
    if sunk > 0.0 && body.velocity.y < 0.0 {
        body.velocity.y /= 1.0 + BRAKING * sunk;
    }
}

/// Steers a swimmer, and says whether it began a stroke.
pub(super) fn paddle(body: &mut Body, steer: Steer, pace: &Pace, depth: f32, dt: f32) -> bool {
    let wish = wish(steer, pace, depth);
    let pull = (DRAG + DRAG_PER_SPEED * body.velocity.length()) * dt;
    body.velocity =
        (body.velocity.lerp(wish, pull / (1.0 + pull))).clamp_length_max(TERMINAL_SPEED);
    // A key that was held to rise must not jump on the shore.
    body.jump_spent = steer.jump;

    let Footing::Swimming { stroke } = &mut body.footing else {
        return false;
    };
    let effort = (steer.direction.length()).max(f32::from(steer.jump || steer.crouch));
    *stroke += effort * dt / STROKE_SECONDS;
    let strokes = *stroke >= 1.0;
    *stroke = stroke.fract();
    strokes
}

fn wish(steer: Steer, pace: &Pace, depth: f32) -> Vec3 {
    let ahead = Vec3::new(steer.direction.x, 0.0, steer.direction.y) * pace.swim;
    let toward = |floating: f32, fastest: f32| ((depth - floating) * BOB).min(fastest);
    let (sin, cos) = libm::sincosf(steer.pitch);
    let climb = ahead.length() * sin;
    if steer.jump {
        ahead.with_y(toward(TREADING, RISING_SPEED))
    } else if steer.crouch {
        ahead.with_y(-DIVING_SPEED)
    } else if steer.pitch < -DIVING_PITCH && climb < 0.0 {
        (ahead * cos).with_y(climb)
    } else {
        ahead.with_y(toward(FLOATING, BUOYANCY.max(climb)))
    }
}

/// Moves a swimmer by its velocity, and stands it up where the water is shallow enough.
pub(super) fn glide(body: &mut Body, terrain: Terrain, waters: &Waters, dt: f32) {
    /// How far below the feet the toes find the bottom.
    const TOES: f32 = 0.1;

    let hull = body.hull();
    let wanted = body.feet + body.velocity * dt;
    let Some(feet) = hull.float(terrain, wanted) else {
        body.velocity = Vec3::ZERO;
        return;
    };
    body.velocity = deflect(body.velocity, feet - wanted);
    body.feet = feet;
    let bottom = Hull::ground(terrain, feet, TOES).filter(|ground| ground.slip <= Hull::GIVE);
    let Some(bottom) = bottom else {
        return;
    };
    if depth(bottom.point, waters) < FLOATING.midpoint(OUT_OF_DEPTH)
        && let Some(ground) = hull.stand(terrain, feet)
    {
        body.step_to(ground.point);
        body.velocity.y = 0.0;
        body.footing = Footing::Ground {
            normal: ground.normal,
        };
    } else if bottom.point.y > feet.y && hull.fits(terrain, bottom.point) {
        body.step_to(bottom.point);
        body.velocity.y = body.velocity.y.max(0.0);
    }
}
