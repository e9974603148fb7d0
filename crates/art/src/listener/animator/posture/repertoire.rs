//! The posture of each mood and action.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::Posture;
use crate::listener::animator::{Action, Cue, Mood, gesture::CLAWING};

pub(super) const CRAWL: Posture = Posture {
    hips: 0.52,
    lean: [1.4, 1.5, 1.65, 1.6, 1.3, 0.25],
    twist: 0.0,
    list: 0.0,
    lunge: 0.0,
    flare: 0.0,
    elbow: Vec3::ZERO,
    stride: 0.0,
    foot: vec3(0.36, 0.0, 0.75),
    hand: vec3(0.42, 0.0, -0.95),
    on_all_fours: true,
    braces: false,
    haste: 11.0,
};

const UPRIGHT: Posture = Posture {
    foot: vec3(0.22, 0.0, 0.15),
    on_all_fours: false,
    ..CRAWL
};

impl Posture {
    /// For an action that began `acted` seconds ago.
    pub fn of(cue: &Cue, acted: f32) -> Self {
        match cue.action {
            Action::None => Self::of_mood(cue.mood),
            Action::Climbing { .. } => Self {
                hips: 0.8,
                lean: [0.3, 0.2, 0.1, 0.15, -0.1, -0.45],
                flare: 1.0,
                elbow: vec3(1.2, -0.6, -0.4),
                haste: 7.0,
                ..CRAWL
            },
            Action::Burrowing => Self {
                hips: 0.7,
                lean: [0.7, 0.95, 1.25, 1.5, 1.5, 0.8],
                twist: 0.4 * (acted / CLAWING * TAU).cos(),
                list: -0.3 * (acted / CLAWING * TAU).sin(),
                lunge: -0.25,
                elbow: vec3(0.6, -0.4, 0.0),
                stride: 0.3,
                foot: vec3(0.3, 0.0, 0.55),
                ..CRAWL
            },
            Action::Clicking => Self {
                hips: 1.24,
                list: -0.15,
                stride: 0.4,
                lean: [0.35, 0.5, 0.75, 1.0, 0.55, -0.25],
                braces: true,
                haste: 7.0,
                ..UPRIGHT
            },
            // It is flung back, and then doubles over and rocks.
            Action::Staggered if acted < 0.35 => Self {
                hips: 1.15,
                lean: [0.0, -0.25, -0.45, -0.4, -0.5, -0.7],
                lunge: -0.4,
                elbow: vec3(0.3, -1.2, -3.0),
                stride: -0.5,
                haste: 14.0,
                ..UPRIGHT
            },
            Action::Staggered => Self {
                hips: 1.05,
                lean: [0.15, 0.45, 0.9, 1.2, 1.0, 0.45],
                twist: 0.4 * (acted * 5.0).sin(),
                list: 0.25 * (acted * 3.1).sin(),
                lunge: -0.2,
                elbow: vec3(0.8, -1.6, -2.2),
                stride: -0.5,
                haste: 6.0,
                ..UPRIGHT
            },
            Action::Striking if acted < Action::REARING => Self {
                hips: 1.15,
                lean: [0.3, 0.2, 0.2, 0.5, 0.6, 0.2],
                lunge: -0.15,
                elbow: vec3(0.6, -0.6, 0.0),
                stride: 0.7,
                haste: 12.0,
                ..UPRIGHT
            },
            Action::Striking => Self {
                hips: 1.0,
                lean: [0.6, 0.85, 1.15, 1.35, 0.95, -0.1],
                twist: 0.2,
                lunge: 0.55,
                elbow: vec3(1.2, 0.0, 0.0),
                stride: 0.7,
                haste: 15.0,
                ..UPRIGHT
            },
            Action::Dragging => Self {
                hips: 1.17,
                lean: [0.45, 0.7, 1.0, 1.3, 1.25, 0.45],
                twist: -0.55,
                list: -0.3,
                braces: true,
                haste: 6.0,
                ..UPRIGHT
            },
        }
    }

    fn of_mood(mood: Mood) -> Self {
        match mood {
            Mood::Dormant => Self {
                hips: 0.36,
                lean: [0.35, 0.8, 1.4, 2.1, 2.5, 2.2],
                foot: vec3(0.3, 0.0, -0.12),
                hand: vec3(0.1, 0.0, -0.72),
                haste: 1.6,
                ..CRAWL
            },
            Mood::Listening => Self {
                hips: 1.3,
                lean: [0.0, 0.02, 0.38, 0.85, 0.7, 0.1],
                twist: 0.22,
                list: 0.2,
                stride: 0.25,
                foot: vec3(0.24, 0.0, 0.0),
                on_all_fours: false,
                braces: true,
                haste: 5.0,
                ..CRAWL
            },
            Mood::Searching => Self {
                hips: 1.02,
                lean: [0.75, 1.1, 1.45, 1.6, 1.2, 0.15],
                foot: vec3(0.33, 0.0, 0.3),
                hand: vec3(0.5, 0.0, -0.62),
                braces: true,
                haste: 6.0,
                ..CRAWL
            },
            Mood::Hunting => Self {
                hips: 0.92,
                lean: [1.25, 1.5, 1.7, 1.6, 1.15, -0.2],
                foot: vec3(0.27, 0.0, 0.42),
                hand: vec3(0.52, 0.0, -0.6),
                haste: 9.0,
                ..CRAWL
            },
            Mood::Withdrawing => Self {
                hips: 1.2,
                lean: [0.15, 0.4, 0.85, 1.3, 1.45, 0.8],
                list: -0.12,
                foot: vec3(0.19, 0.0, 0.08),
                on_all_fours: false,
                braces: true,
                haste: 3.0,
                ..CRAWL
            },
        }
    }
}
