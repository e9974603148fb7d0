//! A placed voice's arrivals, as taps on a delay line, and how they follow each new trace.
//!
//! A tap's delay never moves, because that would bend pitch. A tap that a new arrival lies close
//! to glides to its level and direction; the rest fade out, and new ones fade in.

use std::array;

use glam::Vec3;
use underhush_acoustics::{MAX_ARRIVALS, Sounding};

use super::{Mix, crossover::Crossover, panner::Panner};
use crate::dsp::{Block, DelayLine, Glide, Ramp, bounded, samples};

/// Seconds that an arrival can trail the first by: a detour of 250 m. Later ones are left out.
const LONGEST_DETOUR: f32 = 0.75;

/// Blocks that following a trace takes: 85 ms, so that it is over before the next one comes.
const GLIDE_BLOCKS: u32 = 32;

/// Seconds by which a tap may be off from its arrival, and from the start of the late field.
const ARRIVAL_SLACK: f32 = 0.004;
const LATE_SLACK: f32 = 0.02;

/// The cosine of the widest angle that a tap turns through to follow an arrival.
const WIDEST_TURN: f32 = 0.7;

/// Seconds that the strongest arrival's delay can change by between traces through motion alone.
const LONGEST_STRIDE: f32 = 0.015;

/// No arrival is louder than this, in any band.
const MAX_GAIN: f32 = 1e3;

/// An arrival, or the late field if it has no direction.
#[derive(Clone, Copy)]
struct Path {
    delay: f32,
    gains: Vec3,
    direction: Option<Vec3>,
}

/// The audible paths of `sounding`.
fn paths(sounding: &Sounding) -> impl Iterator<Item = Path> {
    let arrivals = sounding.arrivals().iter().map(|arrival| {
        (
            arrival.delay,
            arrival.gains,
            Some(arrival.direction.normalize_or(Vec3::NEG_Z)),
        )
    });
    arrivals
        .chain([(sounding.reverb_delay, sounding.reverb, None)])
        .map(|(delay, gains, direction)| {
            let gains = Vec3::from(gains.map(|gain| bounded(gain, 0.0, MAX_GAIN)));
            Path {
                delay,
                gains,
                direction,
            }
        })
        .filter(|path| path.delay.is_finite() && path.gains != Vec3::ZERO)
}

/// Seconds until the first of `sounding` is heard.
fn onset(sounding: &Sounding) -> f32 {
    paths(sounding)
        .map(|path| path.delay)
        .reduce(f32::min)
        .unwrap_or(0.0)
}

struct Tap {
    delay: usize,
    gains: Glide<Vec3>,
    /// In the world's axes. The late field has none.
    direction: Option<Glide<Vec3>>,
    panner: Panner,
    /// Whether the latest trace has a path for it.
    claimed: bool,
}

impl Tap {
    /// How badly it stands in for `path`, `delay` samples down the line, if it can at all.
    fn misfit(&self, path: &Path, delay: usize) -> Option<f32> {
        let (slack, alignment) = match (self.direction, path.direction) {
            (Some(own), Some(wanted)) => (ARRIVAL_SLACK, own.target().dot(wanted)),
            (None, None) => (LATE_SLACK, 1.0),
            _ => return None,
        };
        let off_time = self.delay.abs_diff(delay) as f32 / samples(slack) as f32;
        let off_course = (1.0 - alignment) / (1.0 - WIDEST_TURN);
        (off_time <= 1.0 && off_course <= 1.0).then_some(off_time + off_course)
    }
}

/// Everything between a placed voice's source and the mix.
pub(super) struct Taps {
    crossover: Crossover,
    lines: [DelayLine; 3],
    taps: Vec<Tap>,
    /// The traced delay that the head of the line stands for.
    origin: f32,
    /// The traced delay of the strongest arrival.
    anchor: Option<f32>,
    /// Blocks until the taps can follow another trace.
    busy: u32,
}

impl Taps {
    pub fn new() -> Self {
        Self {
            crossover: Crossover::new(),
            lines: array::from_fn(|_| DelayLine::new(samples(LONGEST_DETOUR))),
            // Those of one trace fade out while those of the next fade in.
            taps: Vec::with_capacity(2 * (MAX_ARRIVALS + 1)),
            origin: 0.0,
            anchor: None,
            busy: 0,
        }
    }

    /// Begins a new sound, already in place. Returns the samples that it takes to reach the ear:
    /// the source waits that long, so the lines need only hold the detours.
    pub fn start(&mut self, sounding: &Sounding) -> usize {
        self.crossover = Crossover::new();
        self.lines.iter_mut().for_each(DelayLine::forget);
        self.taps.clear();
        self.anchor = None;
        self.follow(sounding);
        for tap in &mut self.taps {
            tap.gains = Glide::at(tap.gains.target());
        }
        self.busy = 0;
        samples(self.origin)
    }

    /// Whether the last trace has been reached, so that [`Self::follow`] may be called.
    pub fn is_settled(&self) -> bool {
        self.busy == 0
    }

    /// Starts to glide to `sounding`.
    pub fn follow(&mut self, sounding: &Sounding) {
        self.hold_strongest_still(sounding);
        self.taps.iter_mut().for_each(|tap| tap.claimed = false);
        for path in paths(sounding) {
            let detour = path.delay - self.origin;
            if detour <= LONGEST_DETOUR {
                self.claim(&path, samples(detour));
            }
        }
        for tap in self.taps.iter_mut().filter(|tap| !tap.claimed) {
            tap.gains.aim(Vec3::ZERO, GLIDE_BLOCKS);
        }
        // One more block lets the later ear of each faded tap finish.
        self.busy = GLIDE_BLOCKS + 1;
    }

    /// Nobody hears how late a sound is that is already playing, only how its arrivals lie against
    /// each other. So as the source moves, the others shift around the strongest.
    fn hold_strongest_still(&mut self, sounding: &Sounding) {
        let anchor = sounding.strongest().map(|arrival| arrival.delay);
        let stride = anchor.zip(self.anchor).map(|(new, old)| new - old);
        self.origin = match stride.filter(|stride| stride.abs() <= LONGEST_STRIDE) {
            Some(stride) => self.origin + stride,
            None => onset(sounding),
        };
        self.anchor = anchor;
    }

    fn claim(&mut self, path: &Path, delay: usize) {
        let free = self.taps.iter().enumerate().filter(|(_, tap)| !tap.claimed);
        let fits = free.filter_map(|(index, tap)| Some((index, tap.misfit(path, delay)?)));
        let best = fits.min_by(|a, b| a.1.total_cmp(&b.1));
        let index = best.map_or(self.taps.len(), |(index, _)| index);
        if best.is_none() {
            self.taps.push(Tap {
                delay,
                gains: Glide::at(Vec3::ZERO),
                direction: path.direction.map(Glide::at),
                panner: Panner::NEW,
                claimed: false,
            });
        }
        let tap = &mut self.taps[index];
        tap.claimed = true;
        tap.gains.aim(path.gains, GLIDE_BLOCKS);
        if let Some((own, wanted)) = tap.direction.as_mut().zip(path.direction) {
            own.aim(wanted, GLIDE_BLOCKS);
        }
    }

    /// The longest delay, in samples.
    pub fn reach(&self) -> usize {
        self.taps.iter().map(|tap| tap.delay).max().unwrap_or(0)
    }

    /// The amplitude of all the taps together.
    pub fn level(&self) -> f32 {
        let energy: Vec3 = self
            .taps
            .iter()
            .map(|tap| tap.gains.target().powf(2.0))
            .sum();
        energy.max_element().sqrt()
    }

    /// Takes a block from the source, and adds what arrives during that block to the mix.
    pub fn render(&mut self, input: &Block, fader: Ramp, mix: &mut Mix) {
        for (line, band) in self.lines.iter_mut().zip(&self.crossover.split(input)) {
            line.write(band);
        }
        for tap in &mut self.taps {
            let gains = tap.gains.advance().faded(fader).bands();
            let bands = self.lines.each_mut().map(|line| line.read(tap.delay));
            if let Some(direction) = &mut tap.direction {
                let band = |band: usize, i: usize| bands[band][i] * gains[band].at(i);
                let sound = array::from_fn(|i| band(0, i) + band(1, i) + band(2, i));
                tap.panner
                    .pan(&sound, mix.to_head * direction.advance().to, mix);
            } else {
                for ((gain, band), late) in gains.iter().zip(bands).zip(&mut mix.late) {
                    gain.mix(band, late);
                }
            }
        }
        if self.busy == 1 {
            self.taps.retain(|tap| tap.claimed);
        }
        self.busy = self.busy.saturating_sub(1);
    }
}
