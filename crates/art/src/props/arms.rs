//! The player's arms, in each of their grips.

use glam::{Quat, Vec3, vec3};

use super::glove::Hand;
use crate::Model;

/// A gloved right hand round the grip of the [`pick`](super::pick), and a sleeve toward +z and -y.
///
/// It also fits the [`flare`](super::flare) and the [`geophone`](super::geophone).
pub fn pick_arm() -> Model {
    fist().model(5_200)
}

/// A gloved right hand on the grip and trigger of the [`bolt_gun`](super::bolt_gun), and a sleeve
/// toward +z.
pub fn bolt_gun_arm() -> Model {
    let mut hand = fist();
    hand.forearm = vec3(0.3, -0.32, 0.9).normalize();
    hand.fingers[0] = [
        vec3(0.037, 0.033, -0.008),
        vec3(0.03, 0.036, -0.05),
        vec3(0.008, 0.034, -0.067),
        vec3(-0.014, 0.032, -0.062),
    ];
    hand.thumb[2..].copy_from_slice(&[vec3(-0.029, 0.038, 0.014), vec3(-0.033, 0.034, -0.017)]);
    hand.model(5_200)
}

/// Round a haft that runs up the y axis.
fn fist() -> Hand {
    let finger = |y: f32, curl: f32| {
        [
            vec3(0.039, y, -0.008),
            vec3(0.009, y + 0.002, -0.039 * curl),
            vec3(-0.021, y, -0.023 * curl),
            vec3(-0.026, y - 0.003, 0.028 * curl - 0.024),
        ]
    };
    Hand {
        wrist: vec3(0.032, -0.028, 0.082),
        forearm: vec3(0.22, -0.5, 0.84).normalize(),
        back: Vec3::X,
        fingers: [
            finger(0.033, 0.98),
            finger(0.009, 1.04),
            finger(-0.015, 0.98),
            finger(-0.037, 0.84),
        ],
        thumb: [
            vec3(0.018, -0.004, 0.062),
            vec3(-0.007, 0.032, 0.042),
            vec3(-0.028, 0.052, 0.014),
            vec3(-0.031, 0.054, -0.017),
        ],
    }
}

/// Two hands that cup a [`stone`](super::stone) at the origin, with sleeves toward +z.
pub fn carrying_arms() -> Model {
    /// From the middle of the stone to the middle of a finger.
    const CLASP: f32 = 0.203;
    // Radians round from +z toward +x, and up from level.
    let on_stone = |round: f32, up: f32, off: f32| {
        Quat::from_rotation_y(round) * Quat::from_rotation_x(-up) * Vec3::Z * (CLASP + off)
    };
    let finger = |up: f32, fan: f32, length: f32| {
        [(0.0, 0.012), (0.45, 0.016), (0.76, 0.009), (1.0, -0.004)]
            .map(|(t, off)| on_stone(1.16 + length * t, up + fan * t, off))
    };
    let hand = Hand {
        wrist: on_stone(0.78, -0.2, 0.03),
        forearm: vec3(0.12, -0.42, 0.9).normalize(),
        back: on_stone(1.1, 0.0, 0.0).normalize(),
        fingers: [
            finger(0.17, 0.24, 0.4),
            finger(0.06, 0.12, 0.48),
            finger(-0.05, 0.0, 0.45),
            finger(-0.15, -0.12, 0.35),
        ],
        thumb: [
            (0.8, -0.06, 0.016),
            (0.76, 0.15, 0.014),
            (0.76, 0.32, 0.008),
            (0.79, 0.46, 0.0),
        ]
        .map(|(round, up, off)| on_stone(round, up, off)),
    };
    hand.model(3_400).paired()
}
