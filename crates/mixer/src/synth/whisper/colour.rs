//! Noise with peaks in its spectrum, at a level that does not depend on where they lie.

use crate::synth::{dice::Dice, filter::Filter, signal::Signal};

/// The bandwidth of plain noise that has a level of 1.
const UNIT_HZ: f32 = 1000.0;

#[derive(Clone, Copy)]
pub struct Peak {
    pub hz: f32,
    pub width: f32,
    /// Against the other peaks.
    pub gain: f32,
}

/// Noise through `peaks` of the time, which are in rising order.
pub fn coloured<const N: usize>(
    seconds: f32,
    peaks: impl Fn(f32) -> [Peak; N],
    dice: &mut Dice,
) -> Signal {
    let mut bank = [(Filter::default(), 0.0); N];
    let mut noise = Signal::noise(seconds, dice);
    for (t, block) in noise.blocks() {
        let peaks = peaks(t);
        let power: f32 = peaks.iter().map(|p| p.gain * p.gain * p.width).sum();
        let mut scale = (UNIT_HZ / power).sqrt();
        for ((filter, gain), peak) in bank.iter_mut().zip(peaks) {
            filter.tune(peak.hz, peak.hz / peak.width);
            *gain = scale * peak.gain;
            // Signs alternate, or the skirts of neighbours would cancel between them.
            scale = -scale;
        }
        for sample in block {
            *sample = (bank.iter_mut())
                .map(|(filter, gain)| *gain * filter.step(*sample).band)
                .sum();
        }
    }
    noise
}
