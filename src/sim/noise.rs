//! Passes the cave's noises on to be heard.

use bevy::prelude::*;

use super::Tick;
use crate::protocol::{Audible, Noise, Sound};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, tell.in_set(Tick::Tell));
}

fn tell(mut noises: MessageReader<Noise>, mut audible: MessageWriter<Audible>) {
    let told = noises
        .read()
        .filter(|noise| !matches!(noise.sound, Sound::Speech(_)));
    audible.write_batch(told.copied().map(Audible));
}
