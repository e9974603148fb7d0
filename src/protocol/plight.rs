//! What can become of a player: down, dragged off, walled in, or an echo.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Checked;

pub(super) fn plugin(app: &mut App) {
    app.replicate_any::<Dead>()
        .replicate_any::<Helpless>()
        .replicate_any::<Countdown>()
        .replicate_any::<Slack>()
        .replicate_any::<StaleAir>();
}

/// Picks out the players who can do as they please.
pub(crate) type Free = (Without<Dead>, Without<Helpless>);

/// A player who roams unseen as an echo until the crew brings them back, and why.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[component(immutable)]
pub enum Dead {
    Caught,
    Fell,
    Wounded,
    Smothered,
    Drowned,
    Crushed,
}

/// A living player who can only look about, and call.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[component(immutable)]
pub enum Helpless {
    /// With no health, until a friend lifts them.
    Down,
    Dragged,
    /// In a larder.
    Bound,
}

/// The seconds that are left to someone down or bound, or before an echo can knock again.
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref, Serialize, Deserialize)]
pub struct Countdown(pub u8);

/// On someone bound who is able to work loose, how far they have got.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Slack(pub u8);

impl Slack {
    pub(crate) const FREE: u8 = 5;
}

/// How hard someone bound is heaving. It grows while they hold the pick's button.
#[derive(Component, Clone, Copy, Default, Deref)]
pub(crate) struct Strain(pub f32);

impl Strain {
    /// Letting go within this gains slack.
    pub(crate) const TELLING: std::ops::RangeInclusive<f32> = 0.65..=1.0;
    pub(crate) const MOST: f32 = 1.25;
}

/// A player who has been shut in for long enough to cough.
#[derive(Component, Serialize, Deserialize)]
pub struct StaleAir;
