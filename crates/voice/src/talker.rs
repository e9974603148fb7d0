//! One remote player's speech, on its way from the network to the mixer.

mod decoder;
mod playout;
mod shelf;
mod splice;
mod timing;

use std::sync::{Mutex, PoisonError};

use rtrb::{Producer, RingBuffer};
use underhush_mixer::{Feed, SAMPLE_RATE};

use self::playout::Playout;
use crate::{Packet, packet::FRAME};

/// The most packets that wait for the audio thread, which takes them all at each block.
const QUEUE: usize = 64;

/// Takes one player's packets, in any order and at any pace, and plays them smoothly.
// The mutex only makes it `Sync`, and is never locked.
pub struct Talker(Mutex<Producer<Packet>>);

impl Talker {
    /// A talker, and the feed to give to [`play_feed`](underhush_mixer::Mixer::play_feed).
    pub fn new() -> (Self, Feed) {
        let (sender, arrivals) = RingBuffer::new(QUEUE);
        (Self(Mutex::new(sender)), Feed::new(Playout::new(arrivals)))
    }

    /// Hands over a packet. Call it as soon as one comes: when they come sets the delay.
    ///
    /// One that is malformed, or part of a flood, counts as lost.
    pub fn receive(&mut self, packet: Packet) {
        let bytes = packet.payload.bytes();
        if !bytes.is_empty()
            && opus::packet::get_nb_samples(bytes, SAMPLE_RATE).is_ok_and(|count| count == FRAME)
        {
            let queue = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
            queue.push(packet).ok();
        }
    }
}
