//! Strings and a drum that are struck or plucked, as sums of decaying partials.

use std::f32::consts::PI;

use crate::synth::{
    curve::{Wander, decay, rise},
    dice::Dice,
    impact::burst,
    signal::Signal,
};

/// Whether a partial is left out, because it would cover a stone heard through rock.
fn is_reserved(hz: f32) -> bool {
    // The margin is wider below, because a tone masks what lies above it.
    (135.0..405.0).contains(&hz)
}

/// A string that is struck or plucked.
pub struct Strung {
    /// Sharpens the higher partials.
    pub stiffness: f32,
    /// Where it is struck, as a share of its length.
    pub struck_at: f32,
    /// How much more weakly high partials start, as a power of their number.
    pub dullness: f32,
    pub top_hz: f32,
    /// Seconds in which the fundamental falls by 60 dB.
    pub ring: f32,
    /// Seconds in which it is damped, once let go.
    pub release: f32,
    /// The fraction by which a second string differs from the first.
    pub unison: f32,
    /// The fraction by which the pitch wanders and sinks.
    pub warp: f32,
}

pub const FELTED: Strung = Strung {
    stiffness: 0.0007,
    struck_at: 0.12,
    dullness: 2.0,
    top_hz: 6000.0,
    ring: 8.0,
    release: 0.7,
    unison: 0.0011,
    warp: 0.0,
};
pub const GUT: Strung = Strung {
    stiffness: 0.0001,
    struck_at: 0.28,
    dullness: 1.6,
    ring: 3.2,
    release: 0.9,
    unison: 0.0004,
    ..FELTED
};
pub const WOUND: Strung = Strung {
    stiffness: 0.000_05,
    struck_at: 0.17,
    dullness: 1.1,
    top_hz: 1300.0,
    ring: 8.0,
    release: 0.2,
    unison: 0.002,
    warp: 0.0,
};

impl Strung {
    pub fn play(&self, hz: f32, held: f32, dice: &mut Dice) -> Signal {
        let seconds = held + self.release;
        let drift = Wander::new(seconds, 2.0, dice);
        let mut string = Signal::new();
        for n in (1..=(self.top_hz / hz) as u16).map(f32::from) {
            let partial = n * hz * (1.0 + self.stiffness * (n * n - 1.0)).sqrt();
            if is_reserved(partial) {
                continue;
            }
            let gain = (PI * n * self.struck_at).sin() * n.powf(-self.dullness);
            let ring = self.ring * n.powf(-0.65);
            // The strings of a pair first lose their energy together, and then one sings on.
            for (detune, share, ring) in [(self.unison, 0.6, 0.3 * ring), (0.0, 0.4, ring)] {
                string.partial(0.0, seconds.min(ring), |t| {
                    let tuning = 1.0 + detune + self.warp * (0.6 * drift.at(t) - 0.5 * t);
                    (partial * tuning, gain * share * decay(t, ring))
                });
            }
        }
        // A slower start keeps a low note from splashing into the band above it.
        let attack = f32::max(0.003, 0.6 / hz);
        Signal::new()
            .with(0.0, 0.0, string.shaped(|t| rise(t, attack)))
            .with(
                0.0,
                -22.0,
                burst(0.05, 600.0, 0.5 * self.top_hz + 600.0, dice),
            )
            .damped(seconds, self.release)
    }
}

pub fn kettledrum(hz: f32, held: f32, dice: &mut Dice) -> Signal {
    const MODES: [f32; 12] = [
        0.62, 1.0, 1.5, 1.98, 2.44, 5.9, 6.6, 7.4, 8.3, 9.4, 10.7, 12.2,
    ];
    let mut skin = Signal::new();
    for ratio in MODES.into_iter().filter(|ratio| !is_reserved(hz * ratio)) {
        let gain = dice.around(1.0, 0.3) * ratio.max(1.0 / ratio).powf(-0.8);
        let ring = 1.0 / ratio.max(1.0).powf(0.6);
        // A hard blow stretches the skin, so the pitch starts sharp.
        skin.partial(0.0, ring, |t| {
            (
                hz * ratio * (1.0 + 0.06 * decay(t, 0.3)),
                gain * rise(t, 0.006) * decay(t, ring),
            )
        });
    }
    Signal::new()
        .with(0.0, 0.0, skin)
        .with(0.0, -7.0, burst(0.11, 600.0, 2200.0, dice).highpass(500.0))
        .damped(held + 0.5, 0.4)
}
