//! Water in motion, as crowds of bubbles and the wash between them.

use super::{
    curve::{Wander, decay, hump, rise},
    dice::Dice,
    impact::bubble,
    signal::Signal,
};

/// Bubbles between two pitches, at up to `most` a second times `flow` of the time.
/// Most are faint and a few are loud.
pub fn bubbles(
    seconds: f32,
    most: f32,
    (low, high): (f32, f32),
    flow: impl Fn(f32) -> f32,
    dice: &mut Dice,
) -> Signal {
    let mut water = Signal::new();
    water.span(0.0, seconds);
    for at in dice.events(seconds, most, |t| most * flow(t)) {
        let hz = dice.octaves(low, high);
        let gain = dice.between(0.35, 1.0).powi(3) * (0.3 + flow(at)) * (low / hz).powf(0.25);
        bubble(&mut water, at, hz, gain, dice.between(0.1, 0.9));
    }
    water
}

/// Water pushed aside, which folds over and traps air. Its body lies near `hz`.
pub fn slosh(seconds: f32, hz: f32, dice: &mut Dice) -> Signal {
    let hz = dice.around(hz, 0.15);
    let swell = |t| hump(t, 0.3 * seconds, seconds);
    let folds = Wander::new(seconds, 38.0, dice);
    let wash = Signal::noise(seconds, dice)
        .shaped(|t| swell(t) * folds.gain(t, 7.0))
        .swept(1.5, |t| hz * (1.0 + 1.2 * t / seconds + 0.3 * folds.at(t)))
        .lowpass(5.0 * hz);
    let trapped = bubbles(seconds, 330.0, (0.7 * hz, 4.0 * hz), swell, dice);
    Signal::new().with(0.0, -3.0, wash).with(0.0, 0.0, trapped)
}

/// Thrown water falling back: a sheet, and then single drops.
pub fn spray(seconds: f32, drops: f32, dice: &mut Dice) -> Signal {
    let fall = |t| rise(t, 0.08 * seconds) * decay(t, 1.6 * seconds);
    let patter = Wander::new(seconds, 260.0, dice);
    let sheet = Signal::noise(seconds, dice)
        .shaped(|t| fall(t).powi(2) * patter.gain(t, 8.0))
        .band(1800.0, 7000.0);
    let plinks = bubbles(seconds, 4.5 * drops / seconds, (1300.0, 7500.0), fall, dice);
    Signal::new().with(0.0, -7.0, sheet).with(0.0, 0.0, plinks)
}

/// The cavity behind something that fell in, closing with one deep note.
pub fn plunk(hz: f32, dice: &mut Dice) -> Signal {
    let hz = dice.around(hz, 0.1);
    let mut cavity = Signal::new();
    bubble(&mut cavity, 0.0, hz, 1.0, dice.between(0.7, 1.2));
    for gain in [0.6, 0.45, 0.3] {
        let at = dice.between(3.0, 22.0) / hz;
        bubble(&mut cavity, at, hz * dice.between(1.25, 2.6), gain, 0.6);
    }
    cavity
}

/// Noise between two pitches, whose level swings by `db` about `rate` times a second. It repeats
/// its swings every `period`, and runs on past that so that it can be spliced.
pub fn churn(period: f32, (low, high): (f32, f32), rate: f32, db: f32, dice: &mut Dice) -> Signal {
    const OVERLAP: f32 = 0.5;
    let swings = Wander::new(period, rate, dice);
    Signal::noise(period + OVERLAP, dice)
        .shaped(|t| swings.gain(t, db))
        .band(low, high)
}
