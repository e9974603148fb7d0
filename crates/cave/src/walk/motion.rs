//! Speeding up, jumping, and travelling over the ground and through the air.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Body, Hull, Pace, Terrain,
    body::{Flight, Footing},
    swim,
};
use crate::water::Waters;

/// Stronger than the real thing, which feels floaty from behind a camera.
pub(super) const GRAVITY: f32 = 18.0;
/// Enough to rise 0.75 m.
const JUMP_SPEED: f32 = 5.2;
pub(super) const TERMINAL_SPEED: f32 = 55.0;
/// The share of its acceleration that a body keeps in the air.
const AIR_CONTROL: f32 = 0.2;
pub(super) const COYOTE_SECONDS: f32 = 0.12;
/// Well under the hull's radius, so that no sphere's centre can reach rock in one move.
const SUBSTEP: f32 = 0.15;
/// Turns of a stride, as complex factors. Where pushes from several sides find no room straight
/// ahead, there often is some a little to one side.
const VEERS: [Vec2; 3] = [Vec2::X, Vec2::new(0.5, 0.5), Vec2::new(0.5, -0.5)];
/// A stride that is pushed this far beyond twice its length is refused.
const LURCH: f32 = 0.05;
/// The share of a landing's speed that the eye carries on with, as the knees bend.
const KNEE_BEND: f32 = 0.5;

/// Pushes a body out of whatever was put in it. False if there is no room anywhere near.
pub(super) fn free(body: &mut Body, terrain: Terrain) -> bool {
    if !body.feet.is_finite() {
        return false;
    }
    if body.hull().fits(terrain, body.feet) {
        return true;
    }
    let ducked = Hull::CROUCHED.float(terrain, body.feet);
    let upright = ducked.and_then(|feet| body.hull().float(terrain, feet));
    let Some(feet) = (upright.or(ducked)).or_else(|| Hull::CROUCHED.escape(terrain, body.feet))
    else {
        body.velocity = Vec3::ZERO;
        return false;
    };
    if upright.is_none() {
        body.height = Hull::CROUCHED.height;
    }
    body.step_to(feet);
    true
}

/// Jumps if the key is fresh and there is something to jump from.
pub(super) fn jump(body: &mut Body) -> bool {
    let just_left = matches!(body.footing, Footing::Air(flight) if flight.grace > 0.0);
    let jumps = !body.jump_spent && (body.grounded() || just_left);
    if jumps {
        body.jump_spent = true;
        body.velocity.y = JUMP_SPEED;
        body.footing = Footing::Air(Flight::default());
    }
    jumps
}

pub(super) fn accelerate(body: &mut Body, direction: Vec2, pace: &Pace, dt: f32) {
    let speed = if body.crouched() {
        pace.crouch
    } else if body.sprinting {
        pace.sprint
    } else {
        pace.walk
    };
    let mut wish = direction * speed;
    let mut grip = pace.acceleration;
    if let Footing::Ground { normal } = body.footing {
        // The pace is measured along the slope, and the velocity is level.
        let grade = normal.xz().dot(direction.normalize_or_zero()) / normal.y.max(f32::EPSILON);
        wish /= (1.0 + (grade * grade).min(1.0)).sqrt();
        body.velocity.y = 0.0;
    } else {
        grip *= AIR_CONTROL;
        body.velocity.y -= GRAVITY * dt;
    }
    let level = body.velocity.xz().move_towards(wish, grip * dt);
    body.velocity = Vec3::new(level.x, body.velocity.y, level.y).clamp_length_max(TERMINAL_SPEED);
}

/// Moves a body by its velocity. If it lands, gives the speed of the impact.
pub(super) fn travel(body: &mut Body, terrain: Terrain, waters: &Waters, dt: f32) -> Option<f32> {
    let substeps = (body.velocity.length() * dt / SUBSTEP).ceil().max(1.0);
    let dt = dt / substeps;
    let mut landed = None;
    for _ in 0..substeps as u32 {
        match body.footing {
            Footing::Air(flight) => {
                let before = swim::depth(body.feet, waters);
                landed = landed.or(fly(body, flight, terrain, dt));
                let depth = swim::depth(body.feet, waters);
                swim::break_fall(body, depth - before);
                swim::float_or_drop(body, depth);
            }
            Footing::Swimming { .. } => swim::glide(body, terrain, waters, dt),
            _ => stride(body, terrain, dt),
        }
    }
    landed
}

fn stride(body: &mut Body, terrain: Terrain, dt: f32) {
    let wanted = body.feet + body.velocity * dt;
    let still = body.velocity == Vec3::ZERO;
    let ground = Hull::ground(terrain, wanted, Hull::STEP).filter(|ground| {
        // Steep ground is a wall when it is met from below, and a fall from anywhere else.
        ground.slip <= Hull::GIVE || (!still && ground.point.y > body.feet.y)
    });
    let Some(ground) = ground else {
        body.footing = Footing::Air(Flight {
            grace: COYOTE_SECONDS,
            ..Flight::default()
        });
        body.feet = body.hull().float(terrain, wanted).unwrap_or(body.feet);
        return;
    };
    if still && (ground.point.y - body.feet.y).abs() < Hull::GIVE {
        return;
    }
    let motion = body.velocity * dt;
    let found = VEERS.into_iter().find_map(|veer| {
        let veered = veer.rotate(motion.xz());
        let wanted = body.feet + Vec3::new(veered.x, 0.0, veered.y);
        let ground = body.hull().lean(terrain, wanted)?;
        let moved = ground.point.xz().distance(body.feet.xz());
        (moved < 2.0 * motion.length() + LURCH).then_some(ground)
    });
    let Some(ground) = found else {
        body.velocity = Vec3::ZERO;
        if still {
            body.footing = Footing::Air(Flight::default());
        }
        return;
    };
    body.velocity = deflect(body.velocity, (ground.point - wanted).with_y(0.0));
    // Being pushed backward would make a body tremble as it leans on a wall.
    if (ground.point - body.feet).dot(motion) >= 0.0 {
        body.footing = Footing::Ground {
            normal: ground.normal,
        };
        body.step_to(ground.point);
    } else {
        body.velocity = Vec3::ZERO;
    }
}

fn fly(body: &mut Body, mut flight: Flight, terrain: Terrain, dt: f32) -> Option<f32> {
    let hull = body.hull();
    let wanted = body.feet + body.velocity * dt;
    let mut feet = hull.float(terrain, wanted);
    if let Some(clear) = feet
        && let Some(ground) = Hull::ground(terrain, clear, 0.0)
    {
        if ground.slip <= Hull::GIVE
            && body.velocity.y <= 0.0
            && let Some(ground) = hull.stand(terrain, clear)
        {
            let impact = -body.velocity.y;
            body.feet = clear;
            body.step_to(ground.point);
            body.velocity.y = 0.0;
            body.sway_speed -= impact * KNEE_BEND;
            body.footing = Footing::Ground {
                normal: ground.normal,
            };
            return Some(impact);
        }
        // The legs may lag in a ledge that the body is rising over, but never in a slope.
        if ground.slip > Hull::GIVE {
            let sunk = (ground.point.y - clear.y) * ground.normal.y;
            feet = hull.float(terrain, clear + ground.normal * sunk);
        }
    }
    // Once wedged it is not tossed up again, so it comes to rest.
    let crawl = body.velocity.xz().length() * dt;
    let feet = feet.filter(|feet| !flight.is_wedged() || feet.y - body.feet.y <= crawl);
    body.velocity = feet.map_or(Vec3::ZERO, |feet| deflect(body.velocity, feet - wanted));
    let feet = feet.unwrap_or(body.feet);
    flight.record(feet.y - body.feet.y, body.velocity.y > 0.0, dt);
    body.feet = feet;
    body.footing = Footing::Air(flight);
    None
}

/// What is left of `velocity` after a surface has pushed back. A slope never throws it upward.
pub(super) fn deflect(velocity: Vec3, push: Vec3) -> Vec3 {
    let without = |push: Vec3| {
        let normal = push.normalize_or_zero();
        velocity - normal * velocity.dot(normal).min(0.0)
    };
    let along = without(push);
    if along.y > velocity.y.max(0.0) {
        without(push.with_y(0.0)).with_y(velocity.y.max(0.0))
    } else {
        along
    }
}
