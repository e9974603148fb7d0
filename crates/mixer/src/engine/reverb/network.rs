//! One feedback delay network: 32 lines, each of which feeds all through a Hadamard matrix.

use std::{array, f32::consts::FRAC_PI_2};

use glam::Vec3;
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg32;

use super::{
    FEWEST_FLIGHTS,
    damping::{Damping, Profile},
    diffuser::Diffuser,
};
use crate::dsp::{BLOCK, Banded, Block, DelayLine, Glide, RATE, Ramp, SILENCE, amplitude, samples};

const LINES: usize = 32;

/// How many unrelated signals a network gives.
pub(super) const OUTPUTS: usize = 8;

/// The shortest and the longest line, as shares of the mean time between reflections.
const SHORTEST: f32 = 0.55;
const LONGEST: f32 = 1.65;

/// A network sleeps once its slowest band has fallen this far.
const RANGE_DB: f32 = 100.0;

struct Line {
    memory: DelayLine,
    length: usize,
    /// How late the input joins it. Joining every line at a different point starts the network
    /// evenly filled, so the tail has no gap before it and no pulse in it.
    entry: usize,
    /// The matrix's scale, with a random sign that breaks up its regular pattern.
    weight: f32,
}

pub(super) struct Network {
    /// The mean seconds between reflections.
    flight: f32,
    diffuser: Diffuser,
    input: DelayLine,
    lines: Vec<Line>,
    damping: Vec<Damping>,
    /// The decay that the damping is tuned to.
    decay: Vec3,
    /// The input gain in each band that gives the whole tail the energy of its input.
    trim: Vec3,
    share: Glide<f32>,
    /// Decibels left to fall.
    ringing: f32,
}

impl Network {
    pub fn new(flight: f32, seed: u64) -> Self {
        let lines = lines(flight, &mut Pcg32::seed_from_u64(seed));
        let damping = lines.as_chunks().0.iter().map(|four: &[Line; 4]| {
            Damping::new(four.each_ref().map(|line| line.length as f32 / RATE))
        });
        Self {
            flight,
            diffuser: Diffuser::new(flight),
            input: DelayLine::new(lines.iter().map(|line| line.entry).max().unwrap_or(0)),
            damping: damping.collect(),
            lines,
            decay: Vec3::ZERO,
            trim: Vec3::ZERO,
            share: Glide::at(0.0),
            ringing: 0.0,
        }
    }

    pub fn is_asleep(&self) -> bool {
        self.ringing <= 0.0
    }

    /// Opens or closes its input over `blocks`.
    pub fn feed(&mut self, open: bool, blocks: u32) {
        let share = f32::from(open);
        match blocks {
            0 => self.share = Glide::at(share),
            _ => self.share.aim(share, blocks),
        }
    }

    /// Adds a block to `outputs`, losing `decay` decibels a second in each band.
    pub fn render(&mut self, input: Option<&Banded>, decay: Vec3, outputs: &mut [Block; OUTPUTS]) {
        let share = self.share.advance();
        let input = input.filter(|_| share.from > 0.0 || share.to > 0.0);
        if input.is_none() && self.is_asleep() {
            return;
        }
        let trim = self.tune(decay.min(Vec3::splat(60.0 / (FEWEST_FLIGHTS * self.flight))));
        let mut block = SILENCE;
        if let Some(bands) = input {
            // Two networks' tails are unrelated, so it is their energies that must sum to 1.
            let [from, to] = [share.from, share.to].map(|share| (share * FRAC_PI_2).sin());
            let share = Ramp { from, to };
            for (gain, band) in trim.faded(share).bands().iter().zip(bands) {
                gain.mix(band, &mut block);
            }
            self.ringing = RANGE_DB;
        }
        self.ringing -= self.decay.min_element() * BLOCK as f32 / RATE;
        self.diffuser.diffuse(&mut block);
        self.input.write(&block);
        self.circulate(outputs);
    }

    /// Sets the damping, and returns the input gains for this block.
    fn tune(&mut self, decay: Vec3) -> Ramp<Vec3> {
        let from = self.trim;
        if decay != self.decay {
            self.decay = decay;
            let profile = Profile::new(decay);
            self.damping
                .iter_mut()
                .for_each(|damping| damping.tune(&profile));
            self.trim = decay.map(|decay| {
                let keeps = |line: &Line| amplitude(-2.0 * decay * line.length as f32 / RATE);
                let kept = self.lines.iter().map(keeps).sum::<f32>() / LINES as f32;
                // The passes carry kept + kept² + ... of the energy, shared among the outputs.
                ((1.0 - kept) / kept / OUTPUTS as f32).sqrt()
            });
        }
        if self.is_asleep() {
            self.damping.iter_mut().for_each(Damping::skip_glide);
            return Ramp::level(self.trim);
        }
        Ramp {
            from,
            to: self.trim,
        }
    }

    fn circulate(&mut self, outputs: &mut [Block; OUTPUTS]) {
        let mut signals: [Block; LINES] = array::from_fn(|index| {
            let line = &mut self.lines[index];
            // This block has yet to be written, so the newest is already a block old.
            let returning = line.memory.read(line.length - BLOCK);
            let joining = self.input.read(line.entry);
            array::from_fn(|i| (returning[i] + joining[i]) * line.weight)
        });
        for (damping, four) in self.damping.iter_mut().zip(signals.as_chunks_mut().0) {
            damping.damp(four);
        }
        hadamard(&mut signals);
        for (line, signal) in self.lines.iter_mut().zip(&signals) {
            line.memory.write(signal);
        }
        for (output, signal) in outputs.iter_mut().zip(&signals) {
            (0..BLOCK).for_each(|i| output[i] += signal[i]);
        }
    }
}

/// Lines of different prime lengths, so that no two share a mode.
fn lines(flight: f32, random: &mut Pcg32) -> Vec<Line> {
    let is_prime = |&n: &usize| (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor));
    let mut length = BLOCK;
    let mut lines = Vec::with_capacity(LINES);
    for index in 0..LINES {
        let rank = (index as f32 + random.random::<f32>()) / LINES as f32;
        let wanted = samples(flight * SHORTEST * (LONGEST / SHORTEST).powf(rank));
        length = (wanted.max(length + 1)..)
            .find(is_prime)
            .expect("primes never run out");
        let sign = if random.random() { 1.0 } else { -1.0 };
        lines.push(Line {
            memory: DelayLine::new(length),
            length,
            entry: random.random_range(0..length as u32) as usize,
            weight: sign / (LINES as f32).sqrt(),
        });
    }
    lines.shuffle(random);
    lines
}

/// Multiplies by the Hadamard matrix, unscaled.
fn hadamard(signals: &mut [Block; LINES]) {
    for span in (0..LINES.ilog2()).map(|level| 1 << level) {
        for group in signals.chunks_exact_mut(2 * span) {
            let (sums, differences) = group.split_at_mut(span);
            for (a, b) in sums
                .as_flattened_mut()
                .iter_mut()
                .zip(differences.as_flattened_mut())
            {
                (*a, *b) = (*a + *b, *a - *b);
            }
        }
    }
}
