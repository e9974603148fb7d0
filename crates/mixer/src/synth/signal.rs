//! A mono buffer, and the ways to fill, shape and layer one.

use super::{
    BLOCK, RATE,
    curve::{amplitude, decay, hump, rise, sine},
    dice::Dice,
};

/// A clip ends once it stays this far below its peak.
const FLOOR_DB: f32 = -58.0;
/// Long enough to start from zero, and too short to blunt a blow.
const FADE_IN: f32 = 0.0003;
const FADE_OUT: f32 = 0.02;
/// Below this there is only offset, and rumble that wastes headroom.
const SUBSONIC_HZ: f32 = 24.0;
/// Higher partials are left out, before they can alias.
const HIGHEST_HZ: f32 = 19_000.0;

/// Samples at [`RATE`]. It grows to hold whatever is added to it.
#[derive(Clone, Default)]
pub struct Signal(Vec<f32>);

impl FromIterator<f32> for Signal {
    fn from_iter<I: IntoIterator<Item = f32>>(samples: I) -> Self {
        Self(samples.into_iter().collect())
    }
}

/// The number of samples in `seconds`.
pub fn count(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

impl Signal {
    pub fn new() -> Self {
        Self::default()
    }

    /// White noise.
    pub fn noise(seconds: f32, dice: &mut Dice) -> Self {
        (0..count(seconds)).map(|_| dice.signed()).collect()
    }

    pub fn samples(&self) -> impl Iterator<Item = f32> {
        self.0.iter().copied()
    }

    /// Runs of [`BLOCK`] samples, each with the time at which it starts.
    pub fn blocks(&mut self) -> impl Iterator<Item = (f32, &mut [f32])> {
        timed_blocks(&mut self.0)
    }

    pub fn seconds(&self) -> f32 {
        self.0.len() as f32 / RATE
    }

    /// The largest magnitude, kept above zero so that it can divide.
    pub fn peak(&self) -> f32 {
        // Magnitudes sort as their bits do, and an integer maximum vectorises.
        let bits = self.samples().map(|sample| sample.abs().to_bits()).max();
        f32::from_bits(bits.unwrap_or(0)).max(1e-12)
    }

    /// The part from `at` that lasts `seconds`.
    pub fn span(&mut self, at: f32, seconds: f32) -> &mut [f32] {
        let (start, end) = (count(at), count(at) + count(seconds));
        if self.0.len() < end {
            self.0.resize(end, 0.0);
        }
        &mut self.0[start..end]
    }

    /// Mixes in `layer` from `at`, scaled so that it peaks at `db`.
    pub fn add(&mut self, at: f32, db: f32, layer: &Signal) {
        let gain = amplitude(db) / layer.peak();
        for (sum, sample) in self
            .span(at, layer.seconds())
            .iter_mut()
            .zip(layer.samples())
        {
            *sum += gain * sample;
        }
    }

    /// [`add`](Self::add), for chains.
    pub fn with(mut self, at: f32, db: f32, layer: Signal) -> Self {
        self.add(at, db, &layer);
        self
    }

    /// Mixes in `layer` from the start, so that it peaks `db` above what is there already.
    pub fn beside(self, db: f32, layer: Signal) -> Self {
        let own_db = 20.0 * self.peak().log10();
        self.with(0.0, own_db + db, layer)
    }

    /// Mixes in a sine wave. `course` gives its frequency and amplitude at a time after `at`.
    pub fn partial(&mut self, at: f32, seconds: f32, course: impl Fn(f32) -> (f32, f32)) {
        let mut phase = 0.0;
        let (mut hz, mut gain) = course(0.0);
        if hz > HIGHEST_HZ {
            return;
        }
        for (t, block) in timed_blocks(self.span(at, seconds)) {
            let next = course(t + BLOCK as f32 / RATE);
            let (step, slope) = (hz / RATE, (next.1 - gain) / BLOCK as f32);
            for (sample, i) in block.iter_mut().zip(RAMP) {
                *sample += (gain + slope * i) * sine(phase + step * i);
            }
            phase += step * BLOCK as f32;
            phase -= phase as u32 as f32;
            (hz, gain) = next;
        }
    }

    /// Mixes in one mode of vibration, which falls by 60 dB in `ring` seconds.
    pub fn mode(&mut self, at: f32, hz: f32, gain: f32, ring: f32) {
        self.partial(at, ring, |t| (hz, gain * decay(t, ring)));
    }

    /// Multiplies by `envelope` of the time.
    pub fn shaped(mut self, envelope: impl Fn(f32) -> f32) -> Self {
        let mut gain = envelope(0.0);
        for (t, block) in self.blocks() {
            let next = envelope(t + BLOCK as f32 / RATE);
            for (sample, i) in block.iter_mut().zip(RAMP) {
                *sample *= gain + (next - gain) * i / BLOCK as f32;
            }
            gain = next;
        }
        self
    }

    /// Cuts off at `seconds`, dying away over the last `fade` of them.
    pub fn damped(mut self, seconds: f32, fade: f32) -> Self {
        self.0.truncate(count(seconds));
        self.shaped(|t| rise(seconds - t, fade))
    }

    /// Rounds off the peaks, which adds harmonics and weight. A `drive` of 1 is gentle.
    pub fn saturated(mut self, drive: f32) -> Self {
        let gain = drive / self.peak();
        for sample in &mut self.0 {
            let x = *sample * gain;
            *sample = x / (1.0 + x * x).sqrt();
        }
        self
    }

    /// A loop of `period` seconds, in which whatever rings past the end sounds over the start.
    pub fn wrapped(self, period: f32) -> Self {
        let mut looped = vec![0.0; count(period)];
        for lap in self.0.chunks(looped.len()) {
            looped
                .iter_mut()
                .zip(lap)
                .for_each(|(sum, sample)| *sum += sample);
        }
        Self(looped)
    }

    /// A loop of `period` seconds from a longer, steady sound, whose excess fades into its start.
    pub fn spliced(self, period: f32) -> Self {
        let (end, overlap) = (self.seconds(), self.seconds() - period);
        self.shaped(|t| sine(0.25 * (t.min(end - t) / overlap).min(1.0)))
            .wrapped(period)
    }

    fn mean(&self) -> f32 {
        self.samples().sum::<f32>() / self.0.len() as f32
    }

    /// Without its mean.
    pub fn centred(self) -> Self {
        let mean = self.mean();
        self.samples().map(|sample| sample - mean).collect()
    }

    /// Without offset or trailing silence, and starting and ending at zero.
    pub fn topped_and_tailed(mut self) -> Self {
        self.span(self.seconds(), FADE_OUT);
        let mut clean = self.highpass(SUBSONIC_HZ);
        for (i, sample) in clean.span(0.0, FADE_IN).iter_mut().enumerate() {
            *sample *= rise(i as f32 / RATE, FADE_IN);
        }
        let floor = clean.peak() * amplitude(FLOOR_DB);
        let last = clean
            .0
            .iter()
            .rposition(|sample| sample.abs() > floor)
            .unwrap_or(0);
        let end = (last as f32 / RATE + FADE_OUT).min(clean.seconds());
        let mut cut = clean.damped(end, FADE_OUT);
        // The cut leaves a trace of offset. A hump of twice the mean takes it out and spares the ends.
        let mean = cut.mean();
        let humped = Self(vec![2.0 * mean; cut.0.len()]).shaped(|t| hump(t, 0.5 * end, end));
        cut.0
            .iter_mut()
            .zip(humped.0)
            .for_each(|(sample, offset)| *sample -= offset);
        cut
    }
}

/// The index of each sample in a block.
const RAMP: [f32; BLOCK] = {
    let mut ramp = [0.0; BLOCK];
    let mut i = 0;
    while i < BLOCK {
        ramp[i] = i as f32;
        i += 1;
    }
    ramp
};

fn timed_blocks(samples: &mut [f32]) -> impl Iterator<Item = (f32, &mut [f32])> {
    samples
        .chunks_mut(BLOCK)
        .enumerate()
        .map(|(i, block)| ((i * BLOCK) as f32 / RATE, block))
}
