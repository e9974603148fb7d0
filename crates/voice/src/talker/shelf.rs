//! Holds a spurt's packets in order until they are due.

use crate::Packet;

/// More than can lie between the packet that is playing and the earliest that can come.
const SLOTS: usize = 64;

#[derive(Default)]
struct Slot {
    /// Stays when the packet has gone, so that a duplicate is known.
    index: Option<u32>,
    packet: Option<Packet>,
}

pub(super) struct Shelf {
    slots: [Slot; SLOTS],
    /// The index of the packet to play next. None before it is kept.
    next: i64,
}

impl Shelf {
    pub fn new() -> Self {
        Self {
            slots: std::array::from_fn(|_| Slot::default()),
            next: 0,
        }
    }

    /// Keeps `packet` unless its turn has passed. Returns false if it has come before.
    pub fn put(&mut self, packet: Packet) -> bool {
        let slot = &mut self.slots[packet.index as usize % SLOTS];
        let is_new = slot.index.replace(packet.index) != Some(packet.index);
        if is_new {
            slot.packet = (i64::from(packet.index) >= self.next).then_some(packet);
        }
        is_new
    }

    pub fn next_index(&self) -> i64 {
        self.next
    }

    /// The index of the first packet that is waiting.
    pub fn earliest(&self) -> Option<i64> {
        let waiting = self.slots.iter().filter_map(|slot| slot.packet.as_ref());
        waiting.map(|packet| packet.index.into()).min()
    }

    /// The packet to play next, if it has come.
    pub fn peek(&self) -> Option<&Packet> {
        let packet = self.slots[self.next as usize % SLOTS].packet.as_ref();
        packet.filter(|packet| i64::from(packet.index) == self.next)
    }

    /// Moves on to `index`, and drops all before it.
    pub fn skip_to(&mut self, index: i64) {
        self.next = index;
        for slot in &mut self.slots {
            slot.packet
                .take_if(|packet| i64::from(packet.index) < index);
        }
    }

    pub fn advance(&mut self) {
        self.skip_to(self.next + 1);
    }
}
