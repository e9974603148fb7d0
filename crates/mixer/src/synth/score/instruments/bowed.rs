//! Bowed strings: sawtooth waves through a wooden body.

use crate::synth::{
    RATE,
    curve::{Wander, rise, sine},
    dice::Dice,
    signal::Signal,
};

/// Strings that are bowed in unison.
pub struct Bowed {
    pub players: u8,
    pub attack: f32,
    pub release: f32,
    pub top_hz: f32,
    /// The depth of a tremolo, which is too slow to be harsh.
    pub shudder: f32,
}

pub const MUTED: Bowed = Bowed {
    players: 3,
    attack: 0.7,
    release: 0.8,
    top_hz: 2000.0,
    shudder: 0.0,
};

impl Bowed {
    pub fn play(&self, hz: f32, held: f32, dice: &mut Dice) -> Signal {
        let seconds = held + self.release;
        let mut strings = Signal::new();
        for player in 0..self.players {
            // The leader is in tune and loudest, so the others' beating never cancels the note.
            let (tuned, db) = match player {
                0 => (hz, 0.0),
                _ => (dice.around(hz, 0.005), -6.0),
            };
            let (vibrato, strokes) = (dice.between(5.0, 6.2), dice.between(11.0, 14.0));
            let [finger, arm] = [6.0, 3.0].map(|rate| Wander::new(seconds, rate, dice));
            let pitch = |t| {
                tuned * (1.0 + 0.006 * rise(t, 0.6) * sine(vibrato * t) + 0.0015 * finger.at(t))
            };
            let bow = |t| arm.gain(t, 1.5) * (1.0 + self.shudder * sine(strokes * t));
            strings.add(0.0, db, &sawtooth(seconds, pitch, dice).shaped(bow));
        }
        let strings = strings.with(
            0.0,
            -20.0,
            Signal::noise(seconds, dice).band(1200.0, 6000.0),
        );
        // Vibrato sweeps the partials across the body's resonances, and that is what sounds like wood.
        let body = strings
            .clone()
            .resonated([560.0, 1050.0, 1650.0, 2500.0, 3200.0], 9.0);
        strings
            .with(0.0, 1.0, body)
            .lowpass(self.top_hz)
            .shaped(|t| rise(t, self.attack))
            .damped(seconds, self.release)
    }
}

/// A bowed string's motion, with each slip smoothed over two samples so that it does not alias.
fn sawtooth(seconds: f32, hz: impl Fn(f32) -> f32, dice: &mut Dice) -> Signal {
    let mut wave = Signal::new();
    wave.span(0.0, seconds);
    let mut phase = dice.between(0.0, 1.0);
    for (t, block) in wave.blocks() {
        let step = hz(t) / RATE;
        for sample in block {
            let [after, before] =
                [phase, 1.0 - phase].map(|gap| (1.0 - gap / step).max(0.0).powi(2));
            *sample = 2.0 * phase - 1.0 + after - before;
            phase += step;
            if phase >= 1.0 {
                phase -= 1.0;
            }
        }
    }
    wave
}
