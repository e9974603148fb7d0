//! The music's own reverberation. It is the same in every cave, which tells it from the world.

use std::sync::Arc;

use realfft::{ComplexToReal, RealFftPlanner, RealToComplex, num_complex::Complex32};

use crate::synth::{
    RATE,
    curve::{amplitude, decay, rise},
    dice::Dice,
    signal::{Signal, count},
};

const SECONDS: f32 = 2.6;

/// Edges, level and decay time of each band. There is none low enough to cover a stone's answer.
const BANDS: [(f32, f32, f32, f32); 3] = [
    (480.0, 1400.0, 0.0, 3.2),
    (1400.0, 3500.0, -1.0, 2.3),
    (3500.0, 8000.0, -5.0, 1.2),
];

/// Convolves with a different decaying noise for each ear.
pub struct Hall {
    forward: Arc<dyn RealToComplex<f32>>,
    inverse: Arc<dyn ComplexToReal<f32>>,
    ears: [Vec<Complex32>; 2],
}

impl Hall {
    /// For a tape of `frames`. In the middle of its range the tail has `db` of the dry sound's energy.
    pub fn new(frames: usize, db: f32) -> Self {
        let mut planner = RealFftPlanner::new();
        let forward = planner.plan_fft_forward(frames);
        let ears = [0, 1].map(|ear| {
            let bins = transform(&*forward, tail(&mut Dice::new("hall", ear)).samples());
            let bin = |hz: f32| (hz / RATE * frames as f32) as usize;
            let middle = &bins[bin(600.0)..bin(2000.0)];
            let power = middle.iter().map(Complex32::norm_sqr).sum::<f32>() / middle.len() as f32;
            // The transforms there and back multiply by their length.
            let gain = amplitude(db) / power.sqrt() / frames as f32;
            bins.iter().map(|bin| bin * gain).collect()
        });
        Self {
            forward,
            inverse: planner.plan_fft_inverse(frames),
            ears,
        }
    }

    /// Adds `dry` and its reverberation to `tape`.
    pub fn play(&self, dry: &[[f32; 2]], tape: &mut [[f32; 2]]) {
        assert!(
            dry.len() + count(SECONDS) <= tape.len(),
            "a note ends in time for its tail to fit on the tape"
        );
        let sent = transform(
            &*self.forward,
            dry.iter().map(|[left, right]| 0.5 * (left + right)),
        );
        let mut wet = self.inverse.make_output_vec();
        for (ear, response) in self.ears.iter().enumerate() {
            let mut bins: Vec<_> = sent.iter().zip(response).map(|(a, b)| a * b).collect();
            self.inverse
                .process(&mut bins, &mut wet)
                .expect("the spectrum is that of a real signal of the planned length");
            tape.iter_mut()
                .zip(&wet)
                .for_each(|(frame, wet)| frame[ear] += wet);
            tape.iter_mut()
                .zip(dry)
                .for_each(|(frame, dry)| frame[ear] += dry[ear]);
        }
    }
}

fn tail(dice: &mut Dice) -> Signal {
    let mut tail = Signal::new();
    for (low, high, db, ring) in BANDS {
        let band = Signal::noise(SECONDS, dice).band(low, high).highpass(low);
        tail.add(
            0.0,
            db,
            &band.shaped(|t| rise(t - 0.015, 0.05) * decay(t, ring)),
        );
    }
    tail.damped(SECONDS, 0.6)
}

fn transform(
    forward: &dyn RealToComplex<f32>,
    samples: impl Iterator<Item = f32>,
) -> Vec<Complex32> {
    let mut padded: Vec<f32> = samples.collect();
    padded.resize(forward.len(), 0.0);
    let mut bins = forward.make_output_vec();
    forward
        .process(&mut padded, &mut bins)
        .expect("both buffers have the planned length");
    bins
}
