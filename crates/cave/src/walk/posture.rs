//! Crouching, ducking under low rock, and keeping the eye steady.

use std::iter::successors;

use glam::Vec3;

use super::{Body, Hull, Steer, Terrain, body::Footing, swim::TUCKED};

/// In metres a second.
const DUCK_SPEED: f32 = 3.5;
pub(super) const RISE_SPEED: f32 = 2.5;
const RISE_ACCELERATION: f32 = 2.5;
/// How soon a body sees a low lip coming.
const FORESIGHT_SECONDS: f32 = 0.2;
/// What a stoop leaves between crown and roof, so that the head does not scrape along it.
const HAT: f32 = 0.125;
/// A contact is overhead, and so can be ducked, if its normal points down by this much.
const OVERHEAD: f32 = 0.55;
/// The natural frequency of the critically damped spring that holds the eye, in radians a second.
const EYE_SPRING: f32 = 18.0;
const MOST_SWAY: f32 = 0.45;
/// The clearance kept round the eye, with some to spare beyond a camera's near plane.
const EYE_ROOM: f32 = 0.22;

/// Glides toward the height that the body wants and has room for.
pub(super) fn adjust_height(body: &mut Body, steer: Steer, terrain: Terrain, depth: f32, dt: f32) {
    let wanted = match body.footing {
        Footing::Mantling(climb) => climb.height,
        _ if steer.crouch => Hull::CROUCHED.height,
        Footing::Ground { .. } => stoop(body, steer, terrain),
        Footing::Swimming { .. } if depth > TUCKED => Hull::CROUCHED.height,
        Footing::Air(_) | Footing::Swimming { .. } => Hull::STANDING.height,
    };
    // Getting up from a stoop starts slowly, so a rough roof is passed at one height.
    body.rise_speed = if wanted < body.height && !body.crouched() {
        0.0
    } else if body.crouched() {
        RISE_SPEED
    } else {
        (body.rise_speed + RISE_ACCELERATION * dt).min(RISE_SPEED)
    };
    if wanted <= body.height {
        body.resize(wanted.max(body.height - DUCK_SPEED * dt));
        return;
    }
    let taller = (body.hull()).with_height(wanted.min(body.height + body.rise_speed * dt));
    let room = headroom(taller, body.feet, terrain);
    let taller = taller.with_height(room.max(body.height));
    if taller.height > body.height && taller.fits(terrain, body.feet) {
        body.resize(taller.height);
    }
}

/// The height that passes under the roof here and just ahead, as far as a stoop would get.
fn stoop(body: &Body, steer: Steer, terrain: Terrain) -> f32 {
    const PACE: f32 = 0.25;

    let pace = Vec3::new(steer.direction.x, 0.0, steer.direction.y).try_normalize();
    let paces = 2 + (body.velocity.length() * FORESIGHT_SECONDS / PACE) as usize;
    let path = successors(Some(body.feet), |&feet| {
        Some(Hull::STOOPED.stand(terrain, feet + pace? * PACE)?.point)
    });
    let hatted = Hull::STANDING.with_height(Hull::STANDING.height + HAT);
    (path.take(paces))
        .map(|feet| headroom(hatted, feet, terrain) - HAT)
        .fold(Hull::STANDING.height, f32::min)
        .max(Hull::STOOPED.height)
}

/// The height to which `hull` must shrink for its head to clear whatever is over it.
fn headroom(mut hull: Hull, feet: Vec3, terrain: Terrain) -> f32 {
    const ROUNDS: usize = 3;

    for _ in 0..ROUNDS {
        let contact = terrain.contact(hull.head(feet), hull.radius);
        let Some(roof) = contact.filter(|contact| contact.normal.y < -OVERHEAD) else {
            break;
        };
        hull.height += roof.depth / roof.normal.y;
    }
    hull.height
}

/// Lets the eye catch up with the body, and keeps it away from rock.
pub(super) fn settle_eye(body: &mut Body, terrain: Terrain, dt: f32) {
    const AT_REST: f32 = 1e-4;
    const RETREATS: usize = 4;

    // An implicit step, which is stable for any `dt`.
    let phase = EYE_SPRING * dt;
    body.sway_speed = (body.sway_speed - EYE_SPRING * phase * body.sway) / (1.0 + phase).powi(2);
    body.sway = (body.sway + body.sway_speed * dt).clamp(-MOST_SWAY, MOST_SWAY);
    if body.sway.abs().max(body.sway_speed.abs()) < AT_REST {
        (body.sway, body.sway_speed) = (0.0, 0.0);
    }
    body.sway += (body.feet.y + Hull::HIP - body.eye().y).max(0.0);
    // The middle of the hull is always clear, so the eye retreats toward the head's centre.
    let head = body.hull().head(body.feet);
    let reach = body.eye().y - head.y;
    if reach > 0.0 {
        let roof = terrain.field.raycast(head, Vec3::Y, reach + EYE_ROOM);
        body.sway -= roof.map_or(0.0, |roof| reach + EYE_ROOM - roof.distance);
        // Rock beside the eye is not left behind in one retreat.
        for _ in 0..RETREATS {
            let Some(contact) = terrain.contact(body.eye(), EYE_ROOM) else {
                break;
            };
            let retreat = contact.depth / (-contact.normal.y).max(OVERHEAD);
            body.sway -= retreat.min(body.eye().y - head.y).max(0.0);
        }
    }
}
