//! Crouching, ducking under low rock, and keeping the eye steady.

use glam::Vec3;

use super::{Body, Hull, Steer, Terrain, body::Footing};

/// In metres a second.
const DUCK_SPEED: f32 = 3.5;
const RISE_SPEED: f32 = 2.5;
/// How far ahead a body sees a low lip coming.
const FORESIGHT: f32 = 0.5;
/// A contact is overhead, and so can be ducked, if its normal points down by this much.
const OVERHEAD: f32 = 0.35;
/// The natural frequency of the critically damped spring that holds the eye, in radians a second.
const EYE_SPRING: f32 = 18.0;
const MOST_SWAY: f32 = 0.45;
/// The clearance kept round the eye, with some to spare beyond a camera's near plane.
const EYE_ROOM: f32 = 0.22;

/// Glides toward the height that the body wants and has room for.
pub(super) fn adjust_height(body: &mut Body, steer: Steer, terrain: Terrain, dt: f32) {
    let wanted = match body.footing {
        Footing::Mantling(climb) => climb.height,
        _ if steer.crouch => Hull::CROUCHED.height,
        _ => headroom_ahead(body, steer, terrain).unwrap_or(Hull::STANDING.height),
    };
    if wanted <= body.height {
        body.height = wanted.max(body.height - DUCK_SPEED * dt);
        return;
    }
    let taller = (body.hull()).with_height(wanted.min(body.height + RISE_SPEED * dt));
    let room = headroom(taller, body.feet, terrain);
    let taller = taller.with_height(room.max(body.height));
    if taller.height > body.height && taller.fits(terrain, body.feet) {
        body.height = taller.height;
    }
}

/// The height that passes under what lies ahead, unless that takes more than a stoop.
fn headroom_ahead(body: &Body, steer: Steer, terrain: Terrain) -> Option<f32> {
    let heading = steer.direction.try_normalize()?;
    let ahead = body.feet + Vec3::new(heading.x, 0.0, heading.y) * FORESIGHT;
    let floor = Hull::ground(terrain, ahead, Hull::STEP)?.point;
    let room = headroom(Hull::STANDING, floor, terrain);
    let passable = (Hull::STOOPED.height..Hull::STANDING.height).contains(&room)
        && Hull::STANDING.with_height(room).fits(terrain, floor);
    passable.then_some(room)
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
        if let Some(contact) = terrain.contact(body.eye(), EYE_ROOM) {
            let retreat = contact.depth / (-contact.normal.y).max(OVERHEAD);
            body.sway -= retreat.min(body.eye().y - head.y).max(0.0);
        }
    }
}
