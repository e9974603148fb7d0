//! Small functions that blend shapes.

pub use underhush_cave::blend::{ease, raised, soft_max, soft_min};

pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// `f32::floor` is a library call on plain x86-64.
pub fn floor(value: f32) -> i32 {
    let truncated = value as i32;
    truncated.wrapping_sub(i32::from(value < truncated as f32))
}
