//! The pool of voices, and which one gives way when it is full.

use rtrb::{Consumer, Producer};

use super::{Mix, taps::Taps, voice::Playing};
use crate::link::{Order, Setting};

/// How many voices sound at once.
pub const MAX_VOICES: usize = 56;

/// Room as well for those that are fading out to give way.
const SLOTS: usize = MAX_VOICES + 8;

pub(super) struct Voices {
    playing: Vec<Playing>,
    spare: Vec<Taps>,
}

impl Voices {
    pub fn new() -> Self {
        Self {
            playing: Vec::with_capacity(SLOTS),
            spare: (0..SLOTS).map(|_| Taps::new()).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.playing.is_empty()
    }

    /// Starts as many orders as there are slots for. The rest wait a block or two for a slot.
    pub fn admit(&mut self, orders: &mut Consumer<Order>) {
        while !self.spare.is_empty()
            && let Ok(order) = orders.pop()
            && let Some(taps) = self.spare.pop()
        {
            self.playing.push(Playing::start(order, taps));
        }
    }

    /// Adds a block of every voice to the mix, and hands those that have ended to `spent`.
    pub fn render(&mut self, setting: &Setting, mix: &mut Mix, spent: &mut Producer<Order>) {
        self.thin_out(setting);
        for voice in self
            .playing
            .extract_if(.., |voice| !voice.render(setting, mix))
        {
            let (order, taps) = voice.dismantle();
            self.spare.push(taps);
            let returned = spent.push(order);
            debug_assert!(
                returned.is_ok(),
                "the queue has room for every order that exists"
            );
        }
    }

    fn thin_out(&mut self, setting: &Setting) {
        let staying = self
            .playing
            .iter()
            .filter(|voice| !voice.is_yielding())
            .count();
        for _ in MAX_VOICES..staying {
            let clips = self.playing.iter_mut().filter(|voice| voice.can_give_way());
            let by_loudness = clips.map(|voice| (voice.loudness(setting), voice));
            if let Some((_, quietest)) = by_loudness.min_by(|a, b| a.0.total_cmp(&b.0)) {
                quietest.give_way();
            }
        }
    }
}
