//! Learns from when packets come how long to wait for them.
//!
//! A packet's transit is the time of its arrival, less its own time in the spurt. The two clocks
//! share no zero, so only differences between transits mean anything. All times are in samples.

use underhush_mixer::SAMPLE_RATE;

/// Samples in a millisecond.
pub(super) const MS: i64 = SAMPLE_RATE as i64 / 1000;

/// Packets that the usual transit is the median of: a second, so it follows a drifting clock.
const RECENT: usize = 50;

/// Packets whose lateness is remembered: three seconds of speech.
const REMEMBERED: usize = 150;

/// The share of packets that the wait covers before the margin is added, in percent.
const COVERED: usize = 96;

/// Waited beyond that, mostly so that the copy of a lost frame comes in time.
const MARGIN: i64 = 12 * MS;

/// The lateness that is expected of a line until it has been measured.
const FIRST_GUESS: i64 = 20 * MS;

/// The most lateness that is waited for.
const MOST_LATENESS: i64 = 200 * MS;

/// A transit this far from the usual one is not jitter: time has jumped at one end.
const JUMP: i64 = 400 * MS;

/// The last `N` of a series.
struct Window<const N: usize> {
    values: [i64; N],
    count: usize,
}

impl<const N: usize> Window<N> {
    const EMPTY: Self = Self {
        values: [0; N],
        count: 0,
    };

    fn push(&mut self, value: i64) {
        self.values[self.count % N] = value;
        self.count += 1;
    }

    /// There must be a value, and `percent` must be below 100.
    fn percentile(&self, percent: usize) -> i64 {
        let (mut values, count) = (self.values, self.count.min(N));
        *values[..count].select_nth_unstable(count * percent / 100).1
    }
}

pub(super) struct Timing {
    transits: Window<RECENT>,
    usual: i64,
    /// It belongs to the line, so it carries over from one spurt to the next.
    lateness: Window<REMEMBERED>,
}

impl Timing {
    pub fn new() -> Self {
        let mut lateness = Window::EMPTY;
        lateness.push(FIRST_GUESS);
        Self {
            transits: Window::EMPTY,
            usual: 0,
            lateness,
        }
    }

    /// Starts afresh on a new timeline.
    pub fn restart(&mut self) {
        self.transits = Window::EMPTY;
    }

    pub fn is_jump(&self, transit: i64) -> bool {
        (transit - self.usual).abs() > JUMP
    }

    pub fn note(&mut self, transit: i64) {
        self.transits.push(transit);
        self.usual = self.transits.percentile(50);
        self.lateness.push(transit - self.usual);
    }

    /// How long after its own time a packet should be played.
    pub fn delay(&self) -> i64 {
        self.usual + self.lateness.percentile(COVERED).clamp(0, MOST_LATENESS) + MARGIN
    }
}
