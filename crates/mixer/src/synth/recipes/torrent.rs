//! Water in bulk. Unlike the cave's other steady sounds, these are meant to hide the stones.

use super::ambience::groan;
use crate::synth::{
    curve::{Wander, hump, rise},
    dice::Dice,
    impact::thud,
    liquid::{bubbles, churn, plunk, slosh},
    signal::Signal,
};

/// The pounding in the plunge pool, the roar of the sheet, and spatter on the rock round it.
pub fn cascade(dice: &mut Dice) -> Signal {
    const PERIOD: f32 = 6.0;
    let surge = Wander::new(PERIOD, 5.0, dice);
    let flow = |t| 0.7 + 0.3 * surge.at(t);
    let gulps = bubbles(PERIOD, 70.0, (220.0, 700.0), flow, dice);
    let froth = bubbles(PERIOD, 900.0, (700.0, 6500.0), flow, dice);
    churn(PERIOD, (350.0, 2600.0), 45.0, 3.0, dice)
        .beside(-3.0, churn(PERIOD, (60.0, 260.0), 11.0, 4.0, dice))
        .beside(-8.0, churn(PERIOD, (2800.0, 7500.0), 170.0, 6.0, dice))
        .spliced(PERIOD)
        .beside(-5.0, gulps.wrapped(PERIOD))
        .beside(-1.0, froth.wrapped(PERIOD))
}

/// Far below, rock gives way twice, and the water behind it comes nearer and brighter.
pub fn flood_onset(dice: &mut Dice) -> Signal {
    const SECONDS: f32 = 9.0;
    const BREACH: f32 = 1.7;
    let rumble = churn(SECONDS, (28.0, 95.0), 7.0, 5.0, dice)
        .lowpass(140.0)
        .shaped(|t| hump(t, 2.0, SECONDS));
    let rush = churn(SECONDS, (120.0, 2500.0), 14.0, 3.0, dice)
        .swept(0.8, |t| 170.0 + 620.0 * rise(t, 0.7 * SECONDS))
        .shaped(|t| hump(t, 0.55 * SECONDS, SECONDS));
    let nearing = |t| hump(t, 3.5, 6.0);
    Signal::new()
        .with(0.0, -3.0, thud(36.0, 1.8, dice))
        .with(0.0, -9.0, groan(dice).lowpass(500.0))
        .with(BREACH, 0.0, thud(31.0, 2.6, dice))
        .with(BREACH + 0.25, -7.0, thud(58.0, 1.1, dice))
        .with(0.2, -1.0, rumble)
        .with(BREACH - 0.5, -4.0, rush)
        .with(
            3.5,
            -15.0,
            bubbles(6.0, 90.0, (130.0, 900.0), nearing, dice),
        )
        .saturated(1.3)
}

/// Water welling up: waves that lap at the walls, and air gulped out of the hollows that fill.
pub fn flood_rise(dice: &mut Dice) -> Signal {
    const PERIOD: f32 = 8.0;
    const WAVES: u8 = 11;
    let welling = Wander::new(PERIOD, 1.5, dice);
    let flow = |t| 0.6 + 0.4 * welling.at(t);
    let mut water =
        Signal::new().with(0.0, -5.0, bubbles(PERIOD, 45.0, (160.0, 800.0), flow, dice));
    for wave in 0..WAVES {
        let at = (f32::from(wave) + dice.between(0.0, 0.7)) * PERIOD / f32::from(WAVES);
        let lap = slosh(dice.between(0.7, 1.3), dice.octaves(330.0, 760.0), dice);
        water.add(at, dice.between(-7.0, 0.0), &lap);
        let gulp = plunk(dice.octaves(95.0, 210.0), dice);
        water.add(at + 0.5, dice.between(-14.0, -5.0), &gulp);
    }
    let weight = churn(PERIOD, (35.0, 130.0), 2.5, 4.0, dice);
    water.wrapped(PERIOD).beside(-6.0, weight.spliced(PERIOD))
}
