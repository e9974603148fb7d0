//! What the game tells the animator.

use glam::Vec3;

/// How the Listener goes about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// Curled up, breathing slowly.
    Dormant,
    /// Reared and dead still, with its ears spread.
    Listening,
    /// Stalking on all fours, in bursts.
    Searching,
    /// A low lope, with its jaw hanging.
    Hunting,
    /// Walking away stooped, with its hands trailing.
    Withdrawing,
}

/// Something that the Listener does in any mood. Each is timed from the frame in which it begins.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Action {
    /// Only what its mood does.
    #[default]
    None,
    /// Going up or down a shaft or pillar, with no floor under its feet.
    Climbing {
        /// The unit direction toward the rock, which is within 1.2 m of its feet.
        wall: Vec3,
    },
    /// Clawing at the rock ahead with one arm after the other.
    Burrowing,
    /// Sweeping its head round by jerks, with a snap of the jaw at each.
    Clicking,
    /// Recoiling, with its hands over its ears.
    Staggered,
    /// Rearing, and then lunging with both arms. It stays at full stretch.
    Striking,
    /// Stooped, with its right arm trailing to its [`grasp`](super::Animator::grasp).
    Dragging,
}

impl Action {
    /// The seconds from the start of [`Striking`](Self::Striking) until the hands close.
    pub const STRIKE_SECONDS: f32 = 0.55;
    /// The seconds between two snaps of the jaw in [`Clicking`](Self::Clicking).
    pub const CLICK_SECONDS: f32 = 0.25;
    /// The seconds for which it rears before a strike.
    pub(super) const REARING: f32 = 0.32;

    /// The level direction of the rock that it clings to.
    pub(super) fn wall(self) -> Option<Vec3> {
        match self {
            Self::Climbing { wall } => wall.with_y(0.0).try_normalize(),
            _ => None,
        }
    }
}

/// What the game knows about the Listener in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    /// The point of the floor that it is over, or the bottom of its hull in a climb.
    pub feet: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// The way that its body should turn. Only the level part counts.
    pub facing: Vec3,
    /// The point that it heard.
    pub attention: Option<Vec3>,
    /// How it goes about.
    pub mood: Mood,
    /// What it does meanwhile, which overrides the mood's pose.
    pub action: Action,
}

impl Cue {
    /// Whether it bounds, legs and then arms, and does not walk.
    pub(super) fn lopes(&self) -> bool {
        self.mood == Mood::Hunting && self.action == Action::None
    }
}
