//! The jitter buffer: decides what to play for each frame, on the audio thread and by its clock.

use rtrb::Consumer;
use underhush_mixer::Stream;

use super::{
    decoder::Decoder,
    shelf::Shelf,
    splice::{self, Splice},
    timing::{MS, Timing},
};
use crate::{Packet, packet::FRAME};

/// The most frames in a row that are made up before falling silent.
const MOST_CONCEALED: u32 = 5;

/// How far the delay may be off before a splice corrects it. No splice overshoots twice this.
const TOLERANCE: i64 = 7 * MS;

/// How far it may be off while waiting for a splice that would go unnoticed.
const URGENT: i64 = 20 * MS;

/// So far behind, it skips speech rather than hurry through it.
const HOPELESS: i64 = 250 * MS;

/// How long after a spurt starts a packet of the one before is taken for a straggler.
const STRAGGLING: i64 = 200 * MS;

pub(super) struct Playout {
    arrivals: Consumer<Packet>,
    shelf: Shelf,
    timing: Timing,
    decoder: Decoder,
    /// Samples given to the mixer so far.
    now: i64,
    /// The spurt that is playing, and when it began.
    spurt: Option<(u16, i64)>,
    state: State,
    frame: Vec<f32>,
    /// How much of the frame has been played.
    played: usize,
    /// Frames made up since a packet was last played.
    concealed: u32,
    /// How many of those stood in for no packet yet, because none was waiting.
    stalled: i64,
    just_spliced: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// There are no packets.
    Idle,
    /// The first packet is not yet due.
    Filling,
    Playing,
}

impl Playout {
    pub fn new(arrivals: Consumer<Packet>) -> Self {
        Self {
            arrivals,
            shelf: Shelf::new(),
            timing: Timing::new(),
            decoder: Decoder::new(),
            now: 0,
            spurt: None,
            state: State::Idle,
            frame: Vec::with_capacity(FRAME + splice::LONGEST),
            played: 0,
            concealed: 0,
            stalled: 0,
            just_spliced: false,
        }
    }

    fn admit(&mut self, packet: Packet) {
        let transit = self.now - time_of(packet.index.into());
        match self.spurt {
            Some((spurt, _)) if spurt == packet.spurt && !self.timing.is_jump(transit) => {}
            Some((spurt, began))
                if spurt == packet.spurt.wrapping_add(1) && self.now - began < STRAGGLING =>
            {
                return;
            }
            _ => {
                self.spurt = Some((packet.spurt, self.now));
                self.shelf = Shelf::new();
                self.timing.restart();
                self.state = State::Idle;
            }
        }
        if self.shelf.put(packet) {
            self.timing.note(transit);
        }
        if self.state == State::Idle {
            self.state = State::Filling;
        }
    }

    /// By how much the packet `index` would be later than it need be, if it were played now.
    fn lag(&self, index: i64) -> i64 {
        self.now - time_of(index) - self.timing.delay()
    }

    fn start_if_due(&mut self) {
        match self.shelf.earliest() {
            None => self.state = State::Idle,
            Some(first) if self.lag(first) >= 0 => {
                self.shelf.skip_to(first);
                self.decoder.reset();
                (self.state, self.concealed, self.stalled) = (State::Playing, 0, 0);
            }
            Some(_) => {}
        }
    }

    fn next_frame(&mut self) {
        let (next, lag) = (self.shelf.next_index(), self.lag(self.shelf.next_index()));
        if lag > HOPELESS {
            self.shelf.skip_to(next + lag / FRAME as i64);
        }
        let earliest = self.shelf.earliest();
        if let Some(earliest) = earliest {
            // If what it stalled for was lost and not late, it has already been stood in for.
            let stood_in_for = self.shelf.next_index() + std::mem::take(&mut self.stalled);
            self.shelf.skip_to(earliest.min(stood_in_for));
        }
        if let Some(packet) = self.shelf.peek() {
            self.decoder.decode(packet, &mut self.frame);
            self.correct_delay();
            self.shelf.advance();
            self.concealed = 0;
        } else {
            match earliest {
                Some(_) => self.shelf.advance(),
                None => self.stalled += 1,
            }
            self.decoder.recover(self.shelf.peek(), &mut self.frame);
            self.concealed += 1;
        }
        self.decoder.limit(&mut self.frame);
        if self.concealed == MOST_CONCEALED {
            for (left, sample) in self.frame.iter_mut().rev().enumerate() {
                *sample *= left as f32 / FRAME as f32;
            }
            self.state = State::Filling;
        }
    }

    /// Follows changes in the line and the drift between the clocks alike.
    fn correct_delay(&mut self) {
        let lag = self.lag(self.shelf.next_index());
        if std::mem::take(&mut self.just_spliced) || lag.abs() <= TOLERANCE {
            return;
        }
        let splice = Splice::find(&self.frame);
        if splice.is_clean || lag.abs() > URGENT {
            match lag > 0 {
                true => splice.shorten(&mut self.frame),
                false => splice.lengthen(&mut self.frame),
            }
            self.just_spliced = true;
        }
    }
}

impl Stream for Playout {
    fn fill(&mut self, mut samples: &mut [f32]) -> bool {
        for _ in 0..self.arrivals.slots() {
            if let Ok(packet) = self.arrivals.pop() {
                self.admit(packet);
            }
        }
        let length = samples.len();
        while !samples.is_empty() {
            if self.played == self.frame.len() {
                self.frame.clear();
                self.played = 0;
                if self.state == State::Filling {
                    self.start_if_due();
                }
                if self.state != State::Playing {
                    break;
                }
                self.next_frame();
            }
            let count = samples.len().min(self.frame.len() - self.played);
            samples[..count].copy_from_slice(&self.frame[self.played..][..count]);
            samples = &mut samples[count..];
            self.played += count;
            self.now += count as i64;
        }
        self.now += samples.len() as i64;
        samples.len() < length
    }
}

fn time_of(index: i64) -> i64 {
    index * FRAME as i64
}
