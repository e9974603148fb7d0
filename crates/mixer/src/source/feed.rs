//! A signal that is made as it plays, such as another player's speech.
//!
//! A clip can wait for its sound to travel. A feed cannot, so it goes through a delay line.

use std::sync::{Mutex, PoisonError};

use crate::dsp::{BLOCK, Block, DelayLine, Ramp, SAMPLE_RATE, SILENCE, peak};

/// The longest travel, in samples: 337 m.
const LONGEST_TRAVEL: usize = SAMPLE_RATE as usize;

/// Samples by which the delay may be off from the travel time: 5 ms.
const SLACK: usize = 240;

/// A block that peaks below this is a pause, in which the delay can change unheard.
const PAUSE: f32 = 0.003;

/// Blocks for which a change of delay waits for a pause: a second.
const PATIENCE: usize = SAMPLE_RATE as usize / BLOCK;

/// Makes a mono signal at [`SAMPLE_RATE`] on the audio thread.
pub trait Stream: Send + 'static {
    /// Writes the next samples over the silence in `samples`, and returns whether there were any.
    ///
    /// It is called for every block, even in a pause, so it can keep time by counting. It must not
    /// allocate, free or wait.
    fn fill(&mut self, samples: &mut [f32]) -> bool;
}

/// A [`Stream`] on its way to [`Mixer::play_feed`](crate::Mixer::play_feed).
// The mutex only makes it `Sync`, and is never locked.
pub struct Feed(Mutex<Box<dyn Stream>>);

impl Feed {
    /// Wraps `stream`, which is not called until the feed plays.
    pub fn new(stream: impl Stream) -> Self {
        Self(Mutex::new(Box::new(stream)))
    }
}

/// Lets a feed be heard with no mixer.
impl Stream for Feed {
    fn fill(&mut self, samples: &mut [f32]) -> bool {
        let stream = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        stream.fill(samples)
    }
}

/// A feed that is playing.
pub(crate) struct Live {
    feed: Feed,
    newest: Box<Block>,
    line: DelayLine,
    delay: usize,
    /// Samples since the stream last gave any.
    silence: usize,
    /// Blocks for which the delay has been off.
    overdue: usize,
}

impl Live {
    pub fn new(feed: Feed) -> Self {
        Self {
            feed,
            newest: Box::new(SILENCE),
            line: DelayLine::new(LONGEST_TRAVEL),
            delay: 0,
            silence: usize::MAX,
            overdue: 0,
        }
    }

    /// Takes the stream's next block. Returns the samples since any sound left the delay line.
    pub fn pull(&mut self) -> usize {
        *self.newest = SILENCE;
        self.silence = match self.feed.fill(&mut *self.newest) {
            true => 0,
            false => self.silence.saturating_add(BLOCK),
        };
        self.silence.saturating_sub(self.delay)
    }

    /// Whether the block last pulled had sound in it.
    pub fn is_sounding(&self) -> bool {
        self.silence == 0
    }

    /// Forgets all before the block last pulled, which is to be heard `travel` samples from now.
    pub fn restart(&mut self, travel: usize) {
        self.line.forget();
        self.delay = travel.min(LONGEST_TRAVEL);
    }

    /// Sends off the block last pulled, and gives the one that set out about `travel` samples ago.
    pub fn arriving(&mut self, travel: usize) -> Block {
        self.line.write(&self.newest);
        let mut block = *self.line.read(self.delay);
        let travel = travel.min(LONGEST_TRAVEL);
        if travel.abs_diff(self.delay) <= SLACK {
            self.overdue = 0;
            return block;
        }
        self.overdue += 1;
        let moved = self.line.read(travel);
        if self.overdue > PATIENCE || peak(&block).max(peak(moved)) < PAUSE {
            Ramp { from: 1.0, to: 0.0 }.scale(&mut block);
            Ramp { from: 0.0, to: 1.0 }.mix(moved, &mut block);
            (self.delay, self.overdue) = (travel, 0);
        }
        block
    }
}
