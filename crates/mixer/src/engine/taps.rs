//! A placed voice's arrivals, as taps on a delay line, and how they follow each new trace.
//!
//! A tap's delay never moves, because that would bend pitch. A tap that a new arrival lies close
//! to glides to its level and direction; the rest fade out, and new ones fade in.

use std::array;

use glam::Vec3;
use underhush_acoustics::{MAX_ARRIVALS, Sounding};

use super::{
    Mix,
    crossover::Crossover,
    panner::Panner,
    paths::{Bearing, Path, onset, paths},
};
use crate::dsp::{BLOCK, Block, DelayLine, Glide, Ramp, SILENCE, samples};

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

struct Tap {
    delay: usize,
    gains: Glide<Vec3>,
    bearing: Bearing,
    /// On its way to an exact bearing.
    direction: Glide<Vec3>,
    panner: Panner,
    /// Whether the latest trace has a path for it.
    claimed: bool,
}

impl Tap {
    /// How badly it stands in for `path`, `delay` samples down the line, if it can at all.
    fn misfit(&self, path: &Path, delay: usize) -> Option<f32> {
        let (slack, alignment) = match (self.bearing, path.bearing) {
            (Bearing::Exact(own), Bearing::Exact(wanted)) => (ARRIVAL_SLACK, own.dot(wanted)),
            (Bearing::Rough(own), Bearing::Rough(wanted)) if own == wanted => (ARRIVAL_SLACK, 1.0),
            (Bearing::Diffuse, Bearing::Diffuse) => (LATE_SLACK, 1.0),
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
        self.travel()
    }

    /// The samples that sound takes to reach the head of the lines, by the latest trace.
    pub fn travel(&self) -> usize {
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
        let direction = match path.bearing {
            Bearing::Exact(direction) => direction,
            _ => Vec3::ZERO,
        };
        if best.is_none() {
            self.taps.push(Tap {
                delay,
                gains: Glide::at(Vec3::ZERO),
                bearing: path.bearing,
                direction: Glide::at(direction),
                panner: Panner::NEW,
                claimed: false,
            });
        }
        let tap = &mut self.taps[index];
        tap.claimed = true;
        tap.gains.aim(path.gains, GLIDE_BLOCKS);
        tap.bearing = path.bearing;
        tap.direction.aim(direction, GLIDE_BLOCKS);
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
            let [low, middle, high] = &mut self.lines;
            let bands = [
                low.read(tap.delay),
                middle.read(tap.delay),
                high.read(tap.delay),
            ];
            match tap.bearing {
                Bearing::Exact(_) => {
                    let mut sound = SILENCE;
                    blend(bands, &gains, &mut sound);
                    let direction = mix.to_head * tap.direction.advance().to;
                    tap.panner.pan(&sound, direction, mix);
                }
                Bearing::Rough(point) => {
                    blend(bands, &gains, mix.early[point].get_or_insert(SILENCE))
                }
                Bearing::Diffuse => {
                    for ((gain, band), late) in gains.iter().zip(bands).zip(&mut mix.late) {
                        gain.mix(band, late);
                    }
                }
            }
        }
        if self.busy == 1 {
            self.taps.retain(|tap| tap.claimed);
        }
        self.busy = self.busy.saturating_sub(1);
    }
}

/// Adds the three bands, each at its gain, to `sum`.
fn blend([low, middle, high]: [&Block; 3], gains: &[Ramp; 3], sum: &mut Block) {
    for i in 0..BLOCK {
        sum[i] += low[i] * gains[0].at(i) + middle[i] * gains[1].at(i) + high[i] * gains[2].at(i);
    }
}
