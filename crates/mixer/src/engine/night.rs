//! Night mode: lifts what is faint and holds down what is loud, so that a low volume loses nothing.

use crate::dsp::{Ramp, Stereo, amplitude, peak};

/// Peaks below the knee are lifted by `LIFT_DB`. Above it, only one decibel in `RATIO` is kept.
const KNEE_DB: f32 = -36.0;
const LIFT_DB: f32 = 9.0;
const RATIO: f32 = 3.0;

/// The most that the gain moves in a block: down within 20 ms, and up at 19 dB a second.
const ATTACK_DB: f32 = 3.0;
const RELEASE_DB: f32 = 0.05;

#[derive(Default)]
pub(super) struct Night {
    gain_db: f32,
}

impl Night {
    /// Switched off, it glides back to leaving the mix bit for bit alone.
    pub fn compress(&mut self, is_on: bool, block: &mut Stereo) {
        let wanted = if is_on {
            let level = 20.0 * peak(block.as_flattened()).log10();
            LIFT_DB - (level - KNEE_DB).clamp(0.0, -2.0 * KNEE_DB) * (1.0 - 1.0 / RATIO)
        } else {
            0.0
        };
        let from = amplitude(self.gain_db);
        self.gain_db = wanted.clamp(self.gain_db - ATTACK_DB, self.gain_db + RELEASE_DB);
        let to = amplitude(self.gain_db);
        block
            .iter_mut()
            .for_each(|ear| Ramp { from, to }.scale(ear));
    }
}
