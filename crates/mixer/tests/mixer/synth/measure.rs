//! Every take as samples, and the measurements made on them.

use std::{f32::consts::PI, ops::Range, sync::LazyLock};

use realfft::RealFftPlanner;
use underhush_mixer::synth::Clip;

pub const RATE: f32 = 48_000.0;

pub struct Take {
    pub clip: Clip,
    /// The clip's name and the take's number, for messages.
    pub label: String,
    pub samples: Vec<f32>,
    pub spectrum: Spectrum,
}

pub static TAKES: LazyLock<Vec<Take>> = LazyLock::new(|| {
    let take = |clip: Clip, number| {
        let samples: Vec<f32> = clip
            .synthesize(number)
            .frames
            .iter()
            .map(|frame| frame.left)
            .collect();
        Take {
            clip,
            label: format!("{} take {number}", clip.name()),
            spectrum: Spectrum::of(&samples),
            samples,
        }
    };
    Clip::ALL
        .iter()
        .flat_map(|&clip| (0..clip.takes()).map(move |number| take(clip, number)))
        .collect()
});

pub fn takes_of(clip: Clip) -> impl Iterator<Item = &'static Take> {
    TAKES.iter().filter(move |take| take.clip == clip)
}

pub fn db(power: f32) -> f32 {
    10.0 * power.log10()
}

pub fn mean_square(samples: &[f32]) -> f32 {
    samples.iter().map(|x| x * x).sum::<f32>() / samples.len() as f32
}

/// The cosine of the angle between two vectors, the shorter padded with zeros.
pub fn likeness(a: &[f32], b: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}

pub fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items
        .iter()
        .enumerate()
        .flat_map(|(i, a)| items[..i].iter().map(move |b| (a, b)))
}

/// Each frequency's share of a sound's energy.
pub struct Spectrum {
    shares: Vec<f32>,
}

impl Spectrum {
    pub fn of(samples: &[f32]) -> Self {
        let mut padded = samples.to_vec();
        padded.resize(samples.len().next_power_of_two().max(1 << 14), 0.0);
        let transform = RealFftPlanner::new().plan_fft_forward(padded.len());
        let mut bins = transform.make_output_vec();
        transform.process(&mut padded, &mut bins).unwrap();
        let total: f32 = bins.iter().map(|bin| bin.norm_sqr()).sum();
        Self {
            shares: bins.iter().map(|bin| bin.norm_sqr() / total).collect(),
        }
    }

    /// Of samples cut out of a longer sound, whose edges must not count.
    pub fn of_excerpt(samples: &[f32]) -> Self {
        let window = |i: usize| (PI * i as f32 / samples.len() as f32).sin().powi(2);
        Self::of(
            &samples
                .iter()
                .enumerate()
                .map(|(i, x)| x * window(i))
                .collect::<Vec<_>>(),
        )
    }

    fn bin_hz(&self) -> f32 {
        RATE / 2.0 / (self.shares.len() - 1) as f32
    }

    pub fn share(&self, hz: Range<f32>) -> f32 {
        let [from, to] = [hz.start, hz.end].map(|hz| (hz / self.bin_hz()).round() as usize);
        self.shares[from..to].iter().sum()
    }

    /// The share in each semitone from one MIDI note to another.
    pub fn semitones(&self, notes: Range<u8>) -> Vec<f32> {
        let hz = |note: f32| 440.0 * ((note - 69.0) / 12.0).exp2();
        notes
            .map(f32::from)
            .map(|note| self.share(hz(note - 0.5)..hz(note + 0.5)))
            .collect()
    }

    /// The share in the strongest semitone: nearly 1 for a beep.
    pub fn purity(&self) -> f32 {
        self.semitones(24..132).into_iter().fold(0.0, f32::max)
    }

    /// The geometric over the arithmetic mean of 100 Hz bands: nearly 1 for white noise.
    pub fn flatness(&self) -> f32 {
        let bands: Vec<f32> = (0..200u8)
            .map(f32::from)
            .map(|i| self.share(100.0 * i..100.0 * (i + 1.0)))
            .collect();
        let count = bands.len() as f32;
        (bands.iter().map(|share| share.ln()).sum::<f32>() / count).exp()
            / (bands.iter().sum::<f32>() / count)
    }
}
