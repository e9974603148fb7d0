//! The numbers for water, ore and falling rock.

use serde::Deserialize;

#[derive(Deserialize)]
pub(crate) struct WaterTuning {
    /// How long a breath lasts, and how many times faster than that it comes back.
    pub breath: f32,
    pub recovery: f32,
    pub harm_per_second: f32,
}

#[derive(Deserialize)]
pub(crate) struct FloodTuning {
    /// When it starts, if the last stone has not been taken by then.
    pub latest: f32,
    /// How long it takes to reach the foot of the ruin's lift, and of the first.
    pub to_far_lift: f32,
    pub to_lift: f32,
}

#[derive(Deserialize)]
pub(crate) struct OreTuning {
    /// Of a vein, once the rock in it has been thrown away.
    pub kilograms_per_cubic_metre: f32,
    pub most_kilograms: u32,
    pub gathered_within: f32,
}

#[derive(Deserialize)]
pub(crate) struct RockfallTuning {
    pub harmless_speed: f32,
    /// For each metre of a boulder's width, and each metre a second of its speed.
    pub harm: f32,
}
