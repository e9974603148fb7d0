//! A delay line that is written and read a block at a time.

use super::{BLOCK, Block};

/// The recent past of a signal.
pub(crate) struct DelayLine {
    /// A ring, then a copy of its first block, so that no read has to wrap.
    samples: Box<[f32]>,
    ring: usize,
    /// Where the newest block starts.
    newest: usize,
    /// How many samples, back from the end of the newest block, are this signal's own.
    known: usize,
}

impl DelayLine {
    pub fn new(longest_delay: usize) -> Self {
        let ring = longest_delay.next_multiple_of(BLOCK) + BLOCK;
        // Negative zero is silence too, but unlike zero it makes the allocator commit the pages
        // now and not when the audio thread first touches them.
        Self {
            samples: vec![-0.0; ring + BLOCK].into(),
            ring,
            newest: 0,
            known: ring,
        }
    }

    /// Starts a new signal. The old one is wiped only as far back as reads go.
    pub fn forget(&mut self) {
        self.known = 0;
    }

    pub fn write(&mut self, block: &Block) {
        self.newest += BLOCK;
        if self.newest == self.ring {
            self.newest = 0;
        }
        self.store(self.newest, block);
        self.known = (self.known + BLOCK).min(self.ring);
    }

    /// The newest block as it sounds `delay` samples late.
    #[inline]
    pub fn read(&mut self, delay: usize) -> &Block {
        while self.known < delay + BLOCK {
            self.store(self.behind(self.known), &super::SILENCE);
            self.known += BLOCK;
        }
        self.samples[self.behind(delay)..]
            .first_chunk()
            .expect("a block follows the ring")
    }

    #[inline]
    fn behind(&self, delay: usize) -> usize {
        if delay <= self.newest {
            self.newest - delay
        } else {
            self.newest + self.ring - delay
        }
    }

    fn store(&mut self, start: usize, block: &Block) {
        self.samples[start..][..BLOCK].copy_from_slice(block);
        if start == 0 {
            self.samples[self.ring..].copy_from_slice(block);
        }
    }
}
