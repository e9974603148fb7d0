//! What people and bots ask of their players. The host decides what comes of it.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::walk::Steer;

use super::{Tool, Trip};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Intent>()
        .add_message::<Act>()
        .add_client_message::<Orders>(Channel::Unreliable);
}

/// The controls that are held. As a message, those of the person at this machine.
#[derive(Message, Clone, Copy, Default)]
pub struct Intent {
    pub steer: Steer,
    pub gaze: Gaze,
    /// Swings the pick, or uses whatever else is in hand.
    pub dig: bool,
    pub tool: Tool,
    pub aim: bool,
}

/// A control that is pressed once.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Call,
    Knock,
    PlaceClay,
    /// Take a stone or put it down, help a crewmate, or work the lever or the bell.
    Use,
    Throw,
    SwitchLamp,
    /// Mark the spot that is looked at, for the rest of the crew.
    Point,
}

/// One tick of a player's controls. It holds only integers, so none is NaN or beyond its range.
///
/// As a component, the one that a player is obeying just now.
#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
#[component(storage = "SparseSet")]
pub struct Order {
    direction: [i8; 2],
    yaw: u16,
    pitch: i16,
    /// A bit for each of sprint, crouch, jump, dig and aim.
    held: u8,
    tool: Tool,
    /// A bit for each [`Act`].
    acts: u8,
    /// The sender saw the lift's gate shut. A guest hears late that it has opened, and would
    /// otherwise be walked out of the cage behind its own back.
    pub(crate) sees_gate_shut: bool,
}

impl Order {
    const FULL_TILT: f32 = i8::MAX as f32;
    const RADIANS: f32 = TAU / 65_536.0;

    pub fn new(intent: Intent, acts: impl IntoIterator<Item = Act>) -> Self {
        let Intent {
            steer,
            gaze,
            dig,
            tool,
            aim,
        } = intent;
        let direction = steer.direction.clamp_length_max(1.0) * Self::FULL_TILT;
        let held = [steer.sprint, steer.crouch, steer.jump, dig, aim];
        Self {
            direction: direction.round().as_i8vec2().into(),
            yaw: (gaze.yaw.rem_euclid(TAU) / Self::RADIANS) as u16,
            pitch: (gaze.pitch / Self::RADIANS) as i16,
            held: (0..).zip(held).map(|(bit, on)| u8::from(on) << bit).sum(),
            acts: acts.into_iter().fold(0, |bits, act| bits | 1 << act as u8),
            tool,
            sees_gate_shut: false,
        }
    }

    /// Nothing is pressed, and the head stays where it is.
    pub(crate) fn let_go(self) -> Self {
        Self {
            yaw: self.yaw,
            pitch: self.pitch,
            tool: self.tool,
            ..default()
        }
    }

    pub(crate) fn intent(self) -> Intent {
        let [sprint, crouch, jump, dig, aim] = [0, 1, 2, 3, 4].map(|bit| self.held & 1 << bit != 0);
        let direction = Vec2::from(self.direction.map(f32::from)) / Self::FULL_TILT;
        let turn = vec2(self.yaw.into(), self.pitch.into()) * Self::RADIANS;
        let gaze = Gaze::default().turned(turn);
        Intent {
            steer: Steer {
                direction: direction.clamp_length_max(1.0),
                sprint,
                crouch,
                jump,
                pitch: gaze.pitch,
            },
            gaze,
            dig,
            tool: self.tool,
            aim,
        }
    }

    pub(crate) fn asks(self, act: Act) -> bool {
        self.acts & 1 << act as u8 != 0
    }
}

/// A guest's latest commands. Each is sent several times over, so that a loss costs none.
#[derive(Message, Serialize, Deserialize)]
pub struct Orders {
    pub trip: Trip,
    /// The number of the first. They count from zero in each descent.
    pub first: u32,
    pub commands: Vec<Order>,
}

/// Where a head points, in radians. Zero looks along -z; positive turns left and up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gaze {
    pub(crate) yaw: f32,
    pub(crate) pitch: f32,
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
    pub(crate) fn turned(self, by: Vec2) -> Self {
        Self {
            yaw: self.yaw + by.x,
            pitch: (self.pitch + by.y).clamp(-Self::STEEPEST, Self::STEEPEST),
        }
    }

    pub(crate) fn rotation(self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }
}
