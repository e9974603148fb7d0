//! Where everyone went, and what gave each victim away.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Checked, Sane, Seat, Sound};

pub(super) fn plugin(app: &mut App) {
    app.replicate_checked::<Debrief>(ReplicationMode::Once);
}

/// Joins the [`Descent`](super::Descent) entity with its outcome.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
pub struct Debrief {
    /// A walker has a new one after each time that it is moved by something else.
    pub trails: Vec<Trail>,
    pub catches: Vec<Catch>,
}

impl Debrief {
    /// In all the trails together.
    pub(crate) const MOST_POINTS: usize = 6000;
    pub(crate) const MOST_CATCHES: usize = 64;
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Trail {
    /// `None` for the Listener.
    pub of: Option<Seat>,
    /// On the plan, in whole metres.
    pub points: Vec<[i16; 2]>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Catch {
    pub(crate) victim: Seat,
    pub(crate) at: Vec3,
    pub(crate) seconds: f32,
    /// What it heard of them, and where. `None` if it only ran into them.
    pub giveaway: Option<(Sound, Vec3)>,
}

impl Sane for Debrief {
    fn is_sane(&self) -> bool {
        let is_sane = |catch: &Catch| {
            catch.victim.is_sane()
                && catch.at.is_sane()
                && catch.giveaway.map(|(_, at)| at).is_sane()
        };
        self.trails
            .iter()
            .map(|trail| trail.points.len().max(1))
            .sum::<usize>()
            <= Self::MOST_POINTS
            && self.trails.iter().all(|trail| trail.of.is_sane())
            && self.catches.len() <= Self::MOST_CATCHES
            && self.catches.iter().all(is_sane)
    }
}
