//! What passes between the game's thread and the audio thread, without either waiting.
//!
//! State goes through triple buffers, where the newest value wins and nothing can overflow.
//! Whatever owns memory is made on the game's side, and goes back there to be freed.

use std::sync::Arc;

use glam::Quat;
use rtrb::{Consumer, Producer, RingBuffer};
use triple_buffer::{Input, Output, triple_buffer};
use underhush_acoustics::{Room, Sounding};

use crate::{Bus, Voice, music::Request, output::Ears, source::Source};

/// The most voices that can be queued, playing or waiting to be freed.
pub(crate) const MAX_ORDERS: usize = 256;

/// What holds for the whole mix.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    pub head: Quat,
    pub room: Room,
    pub volumes: [f32; Bus::COUNT],
    pub paused: bool,
    pub under_water: bool,
    pub night: bool,
}

impl Default for Setting {
    fn default() -> Self {
        Self {
            head: Quat::IDENTITY,
            room: Room::default(),
            volumes: [1.0; Bus::COUNT],
            paused: false,
            under_water: false,
            night: false,
        }
    }
}

/// What can change about a voice while it plays.
#[derive(Clone, Copy)]
pub(crate) struct Cue {
    pub gain: f32,
    pub sounding: Option<Sounding>,
    pub stopped: bool,
}

/// A voice to play.
pub(crate) struct Order {
    pub voice: Voice,
    pub bus: Bus,
    pub source: Source,
    pub cue: Output<Cue>,
}

/// The game's end.
pub(crate) struct Controls {
    pub setting: Input<Setting>,
    pub ears: Input<Arc<Ears>>,
    pub music: Input<Option<Arc<Request>>>,
    pub orders: Producer<Order>,
    pub spent: Consumer<Order>,
}

/// The audio thread's end.
pub(crate) struct Inbox {
    pub setting: Output<Setting>,
    pub ears: Output<Arc<Ears>>,
    pub music: Output<Option<Arc<Request>>>,
    pub orders: Consumer<Order>,
    pub spent: Producer<Order>,
}

pub(crate) fn link(ears: &Arc<Ears>) -> (Controls, Inbox) {
    let setting = triple_buffer(&Setting::default());
    let ears = triple_buffer(ears);
    let music = triple_buffer(&None);
    let orders = RingBuffer::new(MAX_ORDERS);
    let spent = RingBuffer::new(MAX_ORDERS);
    (
        Controls {
            setting: setting.0,
            ears: ears.0,
            music: music.0,
            orders: orders.0,
            spent: spent.1,
        },
        Inbox {
            setting: setting.1,
            ears: ears.1,
            music: music.1,
            orders: orders.1,
            spent: spent.0,
        },
    )
}
