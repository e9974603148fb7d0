//! The old mine cage. The origin is the middle of the deck's top, and the gate is on the -z side.

mod cage;
mod fittings;
pub(crate) mod ironwork;

use glam::{Vec3, vec3};

pub use cage::{cage, gate};
pub use fittings::{bell, cable, lever};

/// From the middle to the inside of a wall.
const HALF: f32 = 1.4;
/// From the deck to the underside of the roof.
const HEIGHT: f32 = 2.7;

/// The pivot of the [`lever`], on the right just inside the gate.
pub const LEVER: Vec3 = vec3(1.24, 0.85, -0.75);
/// Where the [`bell`] hangs, on the left just inside the gate.
pub const BELL: Vec3 = vec3(-1.1, 2.15, -0.93);
/// The middle of the empty lantern that hangs from the roof.
pub const LANTERN: Vec3 = vec3(0.0, 2.3, 0.47);
/// Where the [`cable`] leaves the chains above the roof.
pub const CABLE: Vec3 = vec3(0.0, 3.85, 0.0);
/// The middles of banked stones, in their cradles along the back wall.
pub const RACK: [Vec3; 5] = [
    cradle(-2.0),
    cradle(-1.0),
    cradle(0.0),
    cradle(1.0),
    cradle(2.0),
];

const fn cradle(from_middle: f32) -> Vec3 {
    vec3(0.52 * from_middle, 1.02, 1.17)
}
