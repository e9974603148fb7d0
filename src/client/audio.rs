//! Plays the cave: every placed sound is traced to the player's ear, and mixed there.

mod ambience;
mod body;
mod clips;
mod ear;
mod emitter;
mod machinery;
mod microphone;
mod music;
mod noises;
mod overlay;
mod speaker;
mod torches;
mod voices;
mod water;

use bevy::prelude::*;

pub use self::ambience::ambience_at_its_loudest;
pub(crate) use self::clips::check_sound_file;
pub(super) use self::{
    clips::Clips,
    ear::Hearing,
    emitter::Emitter,
    microphone::{OpenMicrophone, Talk},
    voices::{Speaking, Volumes},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        speaker::plugin,
        clips::plugin,
        ear::plugin,
        emitter::plugin,
        noises::plugin,
        machinery::plugin,
        ambience::plugin,
        microphone::plugin,
        voices::plugin,
        water::plugin,
    ));
}

/// What needs the screen as well.
pub(super) fn with_a_view(app: &mut App) {
    app.add_plugins((
        body::plugin,
        music::plugin,
        overlay::plugin,
        torches::plugin,
    ));
}
