//! The Listener: a person's vowels and a person's pitch, from a throat far too long for them.
//!
//! Until it hunts, its pulses come at under 30 or over 150 a second. The rates between are what the
//! ear takes for alarm, and only [`hunt`] and the [`fate`] that ends one bring them in.

mod fate;
mod hunt;
mod limbs;
mod sonar;
mod voice;

pub use fate::{buried, wounded};
pub use hunt::{fury, pant, recoil, shriek, strike};
pub use limbs::{burrow, climb, crack, step};
pub use sonar::{click, ping};
pub use voice::{breath, moan, mutter};

use crate::synth::{dice::Dice, friction::stick_slip, signal::Signal, throat::Throat};

pub const SLACK: Throat = Throat {
    length: 1.35,
    effort: 0.35,
    jitter: 0.012,
    tearing: 0.0,
    tremor: 0.012,
};

/// Phlegm flapping in the airway at about `rate` a second.
pub fn rattle(seconds: f32, rate: f32, dice: &mut Dice) -> Signal {
    let cavities = [290.0, 560.0, 930.0, 1750.0, 2500.0].map(|hz| dice.around(hz, 0.1));
    stick_slip(
        seconds,
        &[(0.0, 0.7 * rate), (0.3, rate), (1.0, 0.45 * rate)],
        0.2,
        dice,
    )
    .resonated(cavities, 14.0)
    .lowpass(2200.0)
}
