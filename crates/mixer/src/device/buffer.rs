//! How much a stream buffers: little as a rule, and more while the machine cannot keep up.

use std::time::Duration;

/// The device is normally asked for this many buffers a second.
const BUFFERS_PER_SECOND: u32 = 100;

/// Beyond this, sound would lag too far behind the picture to be of use.
const MAX_DOUBLINGS: u32 = 3;

/// A stream that fails sooner than this after opening is taken to have been starved.
const QUICKLY: Duration = Duration::from_secs(20);

/// How long a larger buffer must go without running dry before a smaller one is tried.
const SETTLED: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct Buffer {
    doublings: u32,
}

impl Buffer {
    pub fn frames(&self, sample_rate: u32) -> u32 {
        (sample_rate / BUFFERS_PER_SECOND) << self.doublings
    }

    /// Takes note of a stream that failed after `lifetime`. Returns whether the buffer grew.
    pub fn grow_after(&mut self, lifetime: Duration) -> bool {
        let grows = lifetime < QUICKLY && self.doublings < MAX_DOUBLINGS;
        self.doublings += u32::from(grows);
        grows
    }

    /// Takes note of a stream that has kept up for `steady`. Returns whether the buffer shrank.
    pub fn shrink_after(&mut self, steady: Duration) -> bool {
        let shrinks = steady > SETTLED && self.doublings > 0;
        self.doublings -= u32::from(shrinks);
        shrinks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_quick_failures_raise_the_latency_and_steady_play_lowers_it_again() {
        let (moment, hour) = (Duration::from_millis(300), Duration::from_secs(3600));
        let mut buffer = Buffer::default();
        assert!(
            !buffer.grow_after(hour),
            "an unplugged device is not a starved one"
        );
        let grown = [(); 4].map(|()| (buffer.grow_after(moment), buffer.frames(48_000)));
        assert_eq!(
            grown,
            [(true, 960), (true, 1920), (true, 3840), (false, 3840)]
        );
        assert!(!buffer.shrink_after(moment));
        let shrunk = [(); 4].map(|()| (buffer.shrink_after(hour), buffer.frames(48_000)));
        assert_eq!(
            shrunk,
            [(true, 1920), (true, 960), (true, 480), (false, 480)]
        );
    }
}
