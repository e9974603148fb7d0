//! A body in water: wading, swimming, falling in, and running out of air.

use super::{person::IN_PAIN, plight::gasp};
use crate::synth::{
    curve::{Wander, decay, hump, rise},
    dice::Dice,
    impact::{burst, thud},
    liquid::{bubbles, churn, plunk, slosh, spray},
    signal::Signal,
    throat::{MM, OH, OO, UH, Utterance},
};

/// The boot goes in, the shin pushes a wave, and the other leg comes out dripping.
pub fn wade(dice: &mut Dice) -> Signal {
    let lift = dice.between(0.2, 0.3);
    let hz = dice.by_take(&[520.0, 640.0, 460.0, 580.0]);
    Signal::new()
        .with(0.0, -7.0, burst(0.07, 600.0, 4500.0, dice))
        .with(0.02, -7.0, plunk(0.55 * hz, dice))
        .with(0.01, 0.0, slosh(dice.around(0.36, 0.15), hz, dice))
        .with(0.07, -12.0, thud(90.0, 0.13, dice).lowpass(300.0))
        .with(lift, -7.0, slosh(0.3, 1.5 * hz, dice))
        .with(lift, -12.0, spray(0.4, 22.0, dice))
}

/// The hands enter, the arms sweep back, and the wake closes.
pub fn stroke(dice: &mut Dice) -> Signal {
    let sweep = dice.around(0.62, 0.12);
    Signal::new()
        .with(0.0, -8.0, slosh(0.16, 1100.0, dice))
        .with(dice.between(0.03, 0.08), -10.0, plunk(390.0, dice))
        .with(0.08, 0.0, slosh(sweep, 370.0, dice))
        .with(0.8 * sweep, -9.0, plunk(210.0, dice))
        .with(0.75 * sweep, -7.0, slosh(0.4, 760.0, dice))
        .with(0.15, -17.0, spray(0.7, 18.0, dice))
}

/// A slap, the cavity closing, and the column of water coming down again.
pub fn splash_body(dice: &mut Dice) -> Signal {
    let closes = dice.between(0.11, 0.17);
    let fizz = |t| rise(t, 0.2) * decay(t, 2.6);
    Signal::new()
        .with(0.0, 0.0, burst(0.22, 350.0, 6500.0, dice))
        .with(0.0, -4.0, thud(72.0, 0.28, dice))
        .with(closes, -3.0, plunk(115.0, dice))
        .with(0.03, -2.0, slosh(0.6, 420.0, dice))
        .with(closes + 0.2, -4.0, spray(1.0, 260.0, dice))
        .with(closes + 0.3, -6.0, slosh(0.5, 800.0, dice))
        .with(
            0.25,
            -13.0,
            bubbles(1.4, 160.0, (300.0, 1500.0), fizz, dice),
        )
        .with(dice.between(0.9, 1.1), -15.0, slosh(0.7, 480.0, dice))
        .saturated(1.4)
}

pub fn splash_small(dice: &mut Dice) -> Signal {
    let hz = dice.by_take(&[520.0, 690.0, 440.0, 600.0, 780.0]);
    Signal::new()
        .with(0.0, -5.0, burst(0.03, 1200.0, 8000.0, dice))
        .with(0.0, -8.0, slosh(0.13, 2.0 * hz, dice))
        .with(dice.between(0.035, 0.06), 0.0, plunk(hz, dice))
        .with(dice.between(0.15, 0.22), -10.0, spray(0.32, 14.0, dice))
}

/// The head breaks the surface and streams, and the lungs fill.
pub fn surface(dice: &mut Dice) -> Signal {
    Signal::new()
        .with(0.0, -3.0, slosh(0.3, 700.0, dice))
        .with(0.06, -9.0, spray(1.1, 70.0, dice))
        .with(0.1, -9.0, burst(0.12, 300.0, 2600.0, dice))
        .with(dice.between(0.2, 0.26), 0.0, gasp(dice))
}

/// A cry behind shut lips, broken up by the air that escapes with it.
pub fn drown(dice: &mut Dice) -> Signal {
    let hz = dice.by_take(&[230.0, 275.0, 205.0]);
    let seconds = dice.around(0.95, 0.15);
    let cry = Utterance {
        seconds,
        pitch: &[(0.0, 0.8 * hz), (0.3, 1.2 * hz), (1.0, 0.7 * hz)],
        voice: &[(0.0, 0.0), (0.08, 1.0), (0.6, 0.7), (1.0, 0.0)],
        air: &[(0.0, 0.0), (0.1, 0.15), (1.0, 0.0)],
        mouth: &[(0.0, MM), (0.3, dice.by_take(&[OH, UH, OO])), (1.0, MM)],
    };
    let gargle = Wander::new(seconds, 24.0, dice);
    let voice = IN_PAIN.utter(cry, dice).shaped(|t| gargle.gain(t, 8.0));
    let escape = |t| hump(t, 0.25, seconds + 0.5);
    let air = bubbles(seconds + 0.5, 110.0, (170.0, 1100.0), escape, dice);
    Signal::new()
        .with(0.0, -8.0, thud(70.0, 0.2, dice))
        .with(0.02, -1.0, voice.lowpass(900.0))
        .with(0.05, 0.0, air)
        .with(seconds + 0.1, -6.0, plunk(150.0, dice))
}

/// Pressure on the ears, slow currents, and strings of bubbles going by.
pub fn underwater(dice: &mut Dice) -> Signal {
    const PERIOD: f32 = 7.0;
    let [current, strings] = [0.8, 2.4].map(|rate| Wander::new(PERIOD, rate, dice));
    let swirl = Signal::noise(PERIOD + 0.5, dice)
        .swept(5.0, |t| 660.0 + 80.0 * current.at(t))
        .shaped(|t| current.gain(t, 5.0))
        .band(560.0, 950.0)
        .highpass(520.0);
    let rising = |t| (0.6 + 0.4 * strings.at(t)).powi(3);
    let air = bubbles(PERIOD, 60.0, (560.0, 1400.0), rising, dice).highpass(500.0);
    churn(PERIOD, (36.0, 70.0), 1.3, 4.0, dice)
        .lowpass(80.0)
        .lowpass(100.0)
        .beside(-13.0, swirl)
        .spliced(PERIOD)
        .beside(-9.0, air.wrapped(PERIOD))
}
