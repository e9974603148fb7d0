//! Keeps the mix within full scale, and leaves it bit for bit alone when it already is.

use crate::dsp::{Ramp, SILENCE, Stereo, peak};

/// The most that the gain recovers in a block: 26 dB a second, too slow to distort a low note.
const RECOVERY: f32 = 1.008;

/// The gain from which recovery starts at the lowest, so one absurd peak cannot mute the game.
const DEEPEST_HOLD: f32 = 0.01;

/// Looks one block ahead, so the gain is down before a peak comes.
pub(super) struct Limiter {
    held: Stereo,
    /// The most gain that `held` can take.
    held_allows: f32,
    gain: f32,
}

impl Limiter {
    pub fn new() -> Self {
        Self {
            held: [SILENCE; 2],
            held_allows: 1.0,
            gain: 1.0,
        }
    }

    /// Takes a block, and returns the one before it.
    pub fn limit(&mut self, next: Stereo) -> Stereo {
        // One gain for both ears, or a loud sound would pull the others to one side.
        let next_allows = peak(next.as_flattened()).max(1.0).recip();
        let recovered = (self.gain * RECOVERY).max(DEEPEST_HOLD);
        let ramp = Ramp {
            from: self.gain,
            to: recovered.min(self.held_allows).min(next_allows),
        };
        let mut output = std::mem::replace(&mut self.held, next);
        output.iter_mut().for_each(|ear| ramp.scale(ear));
        (self.gain, self.held_allows) = (ramp.to, next_allows);
        output
    }
}
