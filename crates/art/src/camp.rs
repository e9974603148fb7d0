//! What stands at the camp. Each model's origin is on level ground, and its front is the -z side.

mod carpentry;
mod fire;
mod headframe;
mod stall;
mod tent;
mod turf;

use glam::{Vec3, vec3};

pub use fire::fire;
pub use headframe::{headframe, sheave};
pub use stall::stall;
pub use tent::tent;
pub use turf::turf;

/// The heart of the [`fire`], where flames and their light belong.
pub const FLAME: Vec3 = vec3(0.0, 0.35, 0.0);
/// The axle of the [`sheave`] in the [`headframe`]. The wheel's front rim is over the origin.
pub const SHEAVE: Vec3 = vec3(0.0, 8.0, SHEAVE_RADIUS);
/// The middle of the top of the [`stall`]'s counter, which is 2.4 m wide and 0.7 m deep.
pub const COUNTER: Vec3 = vec3(0.0, 0.95, -0.6);
/// Where the flame of the stall's lantern stands.
pub const LANTERN: Vec3 = vec3(0.55, 1.85, -0.75);

/// To the middle of the cable that lies in the groove.
const SHEAVE_RADIUS: f32 = 0.9;
