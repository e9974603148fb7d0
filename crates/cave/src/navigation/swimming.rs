//! Following a route that lies along the bottom, from the water above it.

use glam::{Vec3, Vec3Swizzles};

use super::{
    Route,
    pilot::{CROUCH_AFTER, JUMP_AFTER},
    place::CRAWLER,
};
use crate::{
    Field,
    walk::{Body, Hull, Obstacle, Steer, Terrain},
};

/// A swimmer has passed a point when it is this nearly over it.
const OVER: f32 = 0.45;
/// How far ahead it looks for a roof that comes down into the water.
const LOOKOUT: f32 = 1.2;
const PACE: f32 = 0.3;

/// Whether a swimmer has left the point `next` behind, at whatever height above it.
pub(super) fn has_passed(route: &Route, next: usize, body: &Body, field: &Field) -> bool {
    let points = route.points();
    let across = |point: Vec3| point.xz().distance(body.feet.xz());
    let point = points[next];
    // A point that is higher than the feet is on a bank or a ledge, still to be got onto.
    let is_sunk = |point: Vec3| point.y - body.feet.y < Hull::STEP;
    let is_open = |point: Vec3| {
        let is_barred = |bars: &Obstacle| bars.parts(hip(body.feet), hip(point));
        is_sunk(point) && is_in_sight(point, body, field) && !route.obstacles.iter().any(is_barred)
    };
    let is_better =
        |&after: &Vec3| (across(after) < across(point) || !is_sunk(point)) && is_open(after);
    (across(point) < OVER && is_open(point)) || points.get(next + 1).is_some_and(is_better)
}

/// Heads for the point `next`: at the surface if there is room, and as low as need be if not.
/// It has made no headway for `stalled` seconds.
pub(super) fn steer(route: &Route, next: usize, body: &Body, field: &Field, stalled: f32) -> Steer {
    let point = route.points()[next];
    let offset = point - body.feet;
    let terrain = Terrain {
        field,
        obstacles: &route.obstacles,
    };
    let heading = offset.with_y(0.0).normalize_or_zero();
    let is_roofed = || {
        let mut paces = (1..=(LOOKOUT / PACE) as u8).map(|pace| f32::from(pace) * PACE);
        paces.any(|ahead| {
            // A wall at a bend stands on the floor, and a roof has open water under it.
            let spot = body.feet + heading * ahead;
            let head = body.hull().head(spot);
            terrain.contact(head, Hull::STANDING.radius / 2.0).is_some()
                && !field.is_rock(hip(spot.with_y(point.y)))
        })
    };
    let is_above = offset.y > Hull::STEP;
    let is_below = offset.y < -Hull::STEP;
    let dives = !is_above && (!is_in_sight(point, body, field) || is_roofed());
    let crouch = dives || stalled > CROUCH_AFTER;
    let sinks = crouch && is_below;
    let aim = sinks.then(|| way_down(&route.points()[..=next], body.feet, terrain));
    let aim = aim.flatten().unwrap_or(point);
    Steer {
        direction: ((aim - body.feet).xz() / OVER).clamp_length_max(1.0),
        crouch,
        jump: is_above || (stalled > JUMP_AFTER && !is_below),
        ..Steer::default()
    }
}

/// The latest of `points` over which there is room to sink from the height of `feet`. A diver that
/// pressed on against the wall would lodge on its ledges.
fn way_down(points: &[Vec3], feet: Vec3, terrain: Terrain) -> Option<Vec3> {
    const FARTHEST_BACK: usize = 8;
    const DROPS: [f32; 4] = [0.0, 0.4, 0.8, 1.2];

    let has_room = |point: &Vec3| {
        let spots = DROPS.map(|drop| point.with_y(point.y.max(feet.y - drop)));
        spots.into_iter().all(|spot| CRAWLER.fits(terrain, spot))
    };
    let latest = points.iter().rev().take(FARTHEST_BACK).copied();
    let mut below = latest.take_while(|point| feet.y - point.y > Hull::STEP);
    below.find(has_room)
}

fn is_in_sight(point: Vec3, body: &Body, field: &Field) -> bool {
    field.sees(hip(body.feet), hip(point))
}

fn hip(feet: Vec3) -> Vec3 {
    feet + Vec3::Y * Hull::HIP
}
