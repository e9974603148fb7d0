//! What the game tells the animator, and how that is made safe to use.

use std::f32::consts::FRAC_PI_2;

use glam::{EulerRot, FloatExt, Quat, Vec3};

use crate::rig::motion::shortest;

/// A way of holding the body that takes the place of standing with the pick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pose {
    /// Free to walk, dig and carry.
    #[default]
    None,
    /// Lying hurt on one elbow, and reaching up for help now and then.
    Down,
    /// Sitting with tied wrists.
    Bound {
        /// From 0, slumped, to 1, thrashing.
        struggle: f32,
    },
    /// Face down and clawing at the floor, hauled by one ankle.
    Dragged {
        /// The hand that holds the ankle, within 1.7 m of their `feet`.
        by: Vec3,
    },
    /// Holding the bolt gun along the gaze, with the legs still free.
    Aiming,
    /// Going hand over hand on a rope that hangs [`ROPE_AHEAD`](Self::ROPE_AHEAD) of their `feet`.
    ClimbingRope,
    /// Afloat or under water, with the eye where it would be standing.
    Swimming,
}

impl Pose {
    /// In metres, along the yaw.
    pub const ROPE_AHEAD: f32 = 0.25;

    pub(super) fn is_on_the_floor(self) -> bool {
        matches!(self, Self::Down | Self::Bound { .. } | Self::Dragged { .. })
    }
}

/// What the game knows about a player in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// The point of the floor that they are over, or the bottom of their hull in the air.
    pub feet: Vec3,
    /// In radians. Zero looks along -z, and positive turns left.
    pub yaw: f32,
    /// In radians. Positive looks up.
    pub pitch: f32,
    /// Above `feet`: 1.65 m standing, and 0.95 m crouched.
    pub eye_height: f32,
    /// Whether something bears their weight.
    pub grounded: bool,
    /// How far through a swing they are, from 0 to 1. The pick lands at 0.4.
    pub swing: Option<f32>,
    /// Whether they hold a stone.
    pub carrying: bool,
    /// How loud their voice is, from 0 to 1.
    pub speaking: f32,
    /// They collapse when this is set, and get up when it is cleared.
    pub dead: bool,
    /// The height of the lift's deck, if they are in its cage.
    pub deck: Option<f32>,
    /// What they do in place of standing. The dead have no pose.
    pub pose: Pose,
}

/// Standing idle on the origin.
impl Default for Cue {
    fn default() -> Self {
        Self {
            feet: Vec3::ZERO,
            yaw: 0.0,
            pitch: 0.0,
            eye_height: 1.65,
            grounded: true,
            swing: None,
            carrying: false,
            speaking: 0.0,
            dead: false,
            deck: None,
            pose: Pose::None,
        }
    }
}

pub(super) fn looking(yaw: f32, pitch: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0)
}

impl Cue {
    pub(super) fn gaze(&self) -> Quat {
        looking(self.yaw, self.pitch)
    }

    /// With every number in range, and any that is not finite taken from `last`.
    pub(super) fn tamed(&self, last: &Self) -> Self {
        /// Far beyond any cave, and near enough for a limb's bones to stay apart in an `f32`.
        const EDGE: f32 = 10_000.0;
        let or = |value: f32, last: f32| if value.is_finite() { value } else { last };
        let deck = self.deck.filter(|deck| deck.abs() < EDGE);
        let feet = if self.feet.is_finite() {
            self.feet
        } else {
            last.feet
        };
        let mut feet = feet.clamp(Vec3::splat(-EDGE), Vec3::splat(EDGE));
        // A rider's place and the deck's reach the game apart, and need not agree.
        if let Some(deck) = deck {
            feet.y = if self.grounded {
                deck
            } else {
                feet.y.max(deck)
            };
        }
        let pose = match self.pose {
            _ if self.dead => Pose::None,
            Pose::Bound { struggle } => Pose::Bound {
                struggle: or(struggle, 0.0).clamp(0.0, 1.0),
            },
            Pose::Dragged { by } if !by.is_finite() => Pose::Down,
            Pose::Dragged { by } => Pose::Dragged {
                by: by.clamp(feet - 3.0, feet + 3.0),
            },
            pose => pose,
        };
        Self {
            feet,
            deck,
            pose,
            yaw: shortest(or(self.yaw, last.yaw)),
            pitch: or(self.pitch, last.pitch).clamp(-FRAC_PI_2, FRAC_PI_2),
            eye_height: or(self.eye_height, last.eye_height).clamp(0.85, 1.9),
            swing: self.swing.map(|t| or(t, 0.0).clamp(0.0, 1.0)),
            speaking: or(self.speaking, 0.0).clamp(0.0, 1.0),
            ..*self
        }
    }

    /// Whether no run or fall could have come this far in `seconds`.
    pub(super) fn is_a_leap_from(&self, from: &Self, seconds: f32) -> bool {
        let moved = self.feet - from.feet;
        moved.with_y(0.0).length() > 1.0 + 8.0 * seconds || moved.y.abs() > 1.0 + 60.0 * seconds
    }

    pub(super) fn part_way_from(&self, from: &Self, share: f32) -> Self {
        let between = |from: Option<f32>, to: f32| from.map_or(to, |from| from.lerp(to, share));
        Self {
            feet: from.feet + (self.feet - from.feet) * share,
            yaw: from.yaw + shortest(self.yaw - from.yaw) * share,
            deck: self.deck.map(|to| between(from.deck, to)),
            swing: (self.swing).map(|to| between(from.swing.filter(|&from| from < to), to)),
            ..*self
        }
    }
}
