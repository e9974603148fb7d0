//! The whole state of a walker, small enough to replicate and to rewind.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Hull, mantle::Climb};
use crate::Field;

const EYE_BELOW_CROWN: f32 = 0.15;

/// A walker. Moving `feet` from outside is safe: the next step frees it and finds the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub feet: Vec3,
    /// Level while the body is on the ground, whatever the slope.
    pub velocity: Vec3,
    /// From 0, spent, to 1.
    pub stamina: f32,
    pub(super) footing: Footing,
    pub(super) height: f32,
    /// How fast it may straighten up.
    pub(super) rise_speed: f32,
    /// How far the eye trails above its place on the body, which smooths bumps.
    pub(super) sway: f32,
    pub(super) sway_speed: f32,
    pub(super) sprinting: bool,
    pub(super) winded: bool,
    /// The jump key has done its work, and must be let go before it jumps again.
    pub(super) jump_spent: bool,
}

/// What holds a body up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Footing {
    Ground {
        normal: Vec3,
    },
    Air(Flight),
    Mantling(Climb),
    Swimming {
        /// How far through a stroke it is, from 0 to 1.
        stroke: f32,
    },
}

/// A jump, a fall, or a slide down rock too steep to stand on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Flight {
    /// Seconds left in which a jump still works, just after walking off an edge.
    pub grace: f32,
    /// Seconds for which the body has got no lower, though it has no ground underfoot.
    pub wedged: f32,
    /// Height above the last foothold.
    pub gained: f32,
    /// Height above the lowest point of the fall so far.
    pub rebound: f32,
}

impl Flight {
    /// Longer than the standstill at the top of a jump.
    const WEDGED_SECONDS: f32 = 0.15;

    /// Less than a free fall covers in that time.
    const HEADWAY: f32 = 0.04;

    /// Notes a move. A crack may toss a body up and down, so only new depth counts as falling.
    pub fn record(&mut self, rise: f32, leaping: bool, dt: f32) {
        self.grace = (self.grace - dt).max(0.0);
        self.gained += rise;
        self.rebound += rise;
        self.wedged += dt;
        if leaping || self.rebound < -Self::HEADWAY {
            (self.rebound, self.wedged) = (0.0, 0.0);
        }
    }

    pub fn is_wedged(&self) -> bool {
        self.wedged > Self::WEDGED_SECONDS
    }
}

impl Body {
    /// A rested body, standing still.
    pub fn at(feet: Vec3) -> Self {
        Self {
            feet,
            velocity: Vec3::ZERO,
            stamina: 1.0,
            footing: Footing::Ground { normal: Vec3::Y },
            height: Hull::STANDING.height,
            rise_speed: 0.0,
            sway: 0.0,
            sway_speed: 0.0,
            sprinting: false,
            winded: false,
            jump_spent: false,
        }
    }

    /// Where the camera goes: 1.65 m up when standing, and 0.95 m when crouched.
    pub fn eye(&self) -> Vec3 {
        self.feet + Vec3::Y * (self.height - EYE_BELOW_CROWN + self.sway)
    }

    /// Whether something bears its weight.
    pub fn grounded(&self) -> bool {
        match self.footing {
            Footing::Ground { .. } => true,
            Footing::Air(flight) => flight.is_wedged(),
            Footing::Mantling(_) | Footing::Swimming { .. } => false,
        }
    }

    /// Whether it is lower than a stoop, by choice or for lack of headroom.
    pub fn crouched(&self) -> bool {
        self.height < Hull::STOOPED.height
    }

    /// Whether it is spending stamina to run.
    pub fn sprinting(&self) -> bool {
        self.sprinting
    }

    /// Whether it is climbing onto a ledge, and so ignores steering.
    pub fn mantling(&self) -> bool {
        matches!(self.footing, Footing::Mantling(_))
    }

    /// Whether water bears its weight, at the surface or under it.
    pub fn swimming(&self) -> bool {
        matches!(self.footing, Footing::Swimming { .. })
    }

    /// Whether a sphere touches it, anywhere from feet to crown.
    pub fn overlaps(&self, centre: Vec3, radius: f32) -> bool {
        let girth = self.hull().radius;
        let level = (centre.y - self.feet.y).clamp(girth, self.height - girth);
        centre.distance(self.feet + Vec3::Y * level) < radius + girth
    }

    /// Whether its trunk or eye is inside rock.
    pub fn is_buried(&self, field: &Field) -> bool {
        let trunk = self.hull().centres(self.feet);
        trunk.chain([self.eye()]).any(|point| field.is_rock(point))
    }

    pub(crate) fn hull(&self) -> Hull {
        Hull::STANDING.with_height(self.height)
    }

    /// Changes the height and leaves the eye where it is, to catch up smoothly.
    pub(super) fn resize(&mut self, height: f32) {
        self.sway -= height - self.height;
        self.height = height;
    }

    /// Moves the feet and leaves the eye at its height, to catch up smoothly.
    pub(super) fn step_to(&mut self, feet: Vec3) {
        self.sway -= feet.y - self.feet.y;
        self.feet = feet;
    }
}
