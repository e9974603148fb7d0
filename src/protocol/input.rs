//! What people and bots ask of their players. The host decides what comes of it.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::walk::Steer;

pub(super) fn plugin(app: &mut App) {
    app.add_client_message::<Intent>(Channel::Unreliable)
        .add_client_message::<Act>(Channel::Ordered);
}

/// The controls that are held. Each one replaces the last, so a lost one does no harm.
#[derive(Message, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Intent {
    pub steer: Steer,
    pub gaze: Gaze,
    pub dig: bool,
}

/// A control that is pressed once.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Act {
    Call,
    Knock,
    PlaceClay,
    /// Take a stone, put it down, or pull the lever.
    Use,
    Throw,
    SwitchLamp,
}

/// Where a head points, in radians. Zero looks along -z; positive turns left and up.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Gaze {
    pub yaw: f32,
    pub pitch: f32,
}

impl Gaze {
    const STEEPEST: f32 = FRAC_PI_2 - 0.01;

    pub fn along(direction: Vec3) -> Self {
        Self {
            yaw: f32::atan2(-direction.x, -direction.z),
            pitch: f32::atan2(direction.y, direction.xz().length()),
        }
    }

    /// Turns the head, as far as a neck allows.
    pub fn turned(self, by: Vec2) -> Self {
        Self {
            yaw: self.yaw + by.x,
            pitch: (self.pitch + by.y).clamp(-Self::STEEPEST, Self::STEEPEST),
        }
    }

    pub fn rotation(self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }
}
