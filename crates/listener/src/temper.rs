//! The numbers that shape the Listener's conduct.

use serde::Deserialize;
use underhush_cave::walk::Pace;

/// Lengths are metres, and times are seconds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Temper {
    pub pace: Pace,
    pub climbing_speed: f32,
    pub burrowing_speed: f32,
    /// How long the rock cracks before it breaks in.
    pub cracking: f32,
    /// How far it may burrow in a descent, apart from digging to someone who is sealed in.
    pub burrowing_budget: f32,
    /// A sound this near wakes it.
    pub waking_distance: f32,
    /// It hunts only what sounds this near.
    pub hunting_distance: f32,
    /// The agitation that the faintest and the strongest sound add. A hunt starts at 1.
    pub agitation: (f32, f32),
    /// The agitation that it loses in a second.
    pub calming: f32,
    /// How long it stands and shrieks before a charge.
    pub warning: f32,
    /// How much silence slows a charge to a prowl.
    pub patience: f32,
    /// The least and the most that a hunt lasts, and the relief after it.
    pub hunt: (f32, f32),
    pub relief: (f32, f32),
    /// What relief is multiplied by after the second stone, and after the last.
    pub urgency: (f32, f32),
    /// At each [`Stage`](crate::Stage), it runs toward a hinted hall that is farther than this.
    pub haste: [f32; 4],
    /// How long it haunts the last stone, once the others are taken.
    pub vigil: f32,
    /// It is enraged if, within this long of giving up a hunt, noise costs this much relief.
    pub sore: f32,
    pub goading: f32,
    /// How long that lasts, and what it multiplies its hearing by.
    pub fury: f32,
    pub furious_hearing: f32,
    /// How far it keeps from the winch.
    pub din_radius: f32,
    /// How long it heeds nothing after filling a larder.
    pub sated: f32,
    /// How long it may lurk near the crew without hunting, before it is called off.
    pub lurking: f32,
    /// It wakes after this long, even if no stone has been taken.
    pub longest_sleep: f32,
    /// How much of that each loud noise takes away, however far off.
    pub stirring: f32,
    /// How long it has in which to be seen harmlessly.
    pub longest_overture: f32,
}
