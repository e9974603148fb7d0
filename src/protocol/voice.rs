//! Speech, on its way from a microphone to the host, and from there to those in earshot.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_voice::Packet;

use super::{Checked, Sane, Seat};

pub(super) fn plugin(app: &mut App) {
    app.add_client_message::<Speak>(Channel::Unreliable)
        .add_host_message::<Speech>(Channel::Unreliable);
}

/// A moment of the sender's own voice.
#[derive(Message, Serialize, Deserialize)]
pub struct Speak(pub Packet);

/// A moment of someone else's.
#[derive(Message, Serialize, Deserialize)]
pub struct Speech {
    pub(crate) by: Seat,
    pub(crate) packet: Packet,
}

impl Sane for Speech {
    fn is_sane(&self) -> bool {
        self.by.is_sane()
    }
}
