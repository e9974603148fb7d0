//! What a caver carries: flares, pebbles, chalk, a geophone and rope.

use super::{feet::grit, lift::creak};
use crate::synth::{
    curve::{Wander, hump, rise},
    dice::Dice,
    friction::{rustle, scrape, stick_slip, whoosh},
    impact::{BEDROCK, PEBBLE, STEEL, WOOD, burst, thud},
    signal::Signal,
};

/// A jet of flame that sputters and spits slag, above the band of the stones' answers.
fn flame(seconds: f32, dice: &mut Dice) -> Signal {
    const SPITS_A_SECOND: f32 = 26.0;
    let [surge, sputter] = [2.5, 19.0].map(|rate| Wander::new(seconds, rate, dice));
    let jet = Signal::noise(seconds, dice)
        .swept(0.9, |t| 2300.0 + 600.0 * surge.at(t))
        .lowpass(6000.0)
        .shaped(|t| surge.gain(t, 2.0) * sputter.gain(t, 4.5));
    let roar = Signal::noise(seconds, dice)
        .swept(3.0, |t| 800.0 + 120.0 * sputter.at(t))
        .shaped(|t| sputter.gain(t, 5.0));
    let mut fire = Signal::new().with(0.0, 0.0, jet).with(0.0, -6.0, roar);
    for at in dice.events(seconds - 0.05, SPITS_A_SECOND, |_| SPITS_A_SECOND) {
        let spit = WOOD.ringing(0.4).struck(dice.octaves(1400.0, 5000.0), dice);
        fire.add(at, dice.between(-12.0, 5.0), &spit);
    }
    fire.highpass(550.0)
}

/// The cap comes off, the striker rasps, and the flame catches.
pub fn flare_strike(dice: &mut Dice) -> Signal {
    let catches = dice.by_take(&[0.27, 0.33]);
    Signal::new()
        .with(0.0, -7.0, WOOD.struck(640.0, dice))
        .with(catches - 0.16, -3.0, scrape(0.17, 3200.0, dice))
        .with(catches - 0.15, -7.0, grit(0.16, dice))
        .with(catches, -3.0, burst(0.2, 200.0, 1800.0, dice))
        .with(catches, -7.0, thud(110.0, 0.15, dice))
        .with(
            catches,
            0.0,
            flame(1.0, dice).shaped(|t| hump(t, 0.08, 1.0)),
        )
}

pub fn flare_burn(dice: &mut Dice) -> Signal {
    const PERIOD: f32 = 5.0;
    flame(PERIOD + 0.5, dice).spliced(PERIOD)
}

pub fn pebble(dice: &mut Dice) -> Signal {
    let hz = dice.by_take(&[1300.0, 1650.0, 1100.0, 1900.0, 1450.0]);
    let flight = dice.between(0.15, 0.21);
    Signal::new()
        .with(0.0, 0.0, PEBBLE.ringing(1.6).bouncing(hz, flight, dice))
        .with(0.0, -5.0, BEDROCK.ringing(0.6).struck(380.0, dice))
        .with(0.0, -7.0, burst(0.008, 2000.0, 9000.0, dice))
        .with(
            2.0 * flight,
            -19.0,
            PEBBLE.shower(0.25, 14.0, (hz, 1.3 * hz), dice),
        )
        .saturated(2.0)
}

/// The strokes of an arrow or a cross, each begun with a tap.
pub fn chalk(dice: &mut Dice) -> Signal {
    let strokes: &[f32] = dice.by_take(&[
        &[0.26, 0.1, 0.11][..],
        &[0.19, 0.21],
        &[0.22, 0.12, 0.09],
        &[0.16, 0.25],
    ]);
    let mut mark = Signal::new();
    let mut at = 0.0;
    for &seconds in strokes {
        let rate = dice.between(1100.0, 1600.0);
        let squeak = stick_slip(seconds, &[(0.0, rate), (1.0, 1.2 * rate)], 0.05, dice)
            .resonated([2700.0, 4100.0], 12.0);
        mark.add(at, -3.0, &PEBBLE.ringing(0.6).struck(1500.0, dice));
        mark.add(at + 0.01, 0.0, &scrape(seconds, 2900.0, dice));
        mark.add(at + 0.01, dice.between(-20.0, -10.0), &squeak);
        at += seconds + dice.between(0.05, 0.09);
    }
    mark.lowpass(7000.0)
}

/// A spike set against the rock and screwed tight, and the diaphragm taking up the ground's rumble.
pub fn geophone_set(dice: &mut Dice) -> Signal {
    let tight = dice.by_take(&[0.42, 0.48]);
    let ground = Signal::noise(0.6, dice)
        .band(45.0, 120.0)
        .shaped(|t| hump(t, 0.15, 0.6));
    Signal::new()
        .with(0.0, -2.0, STEEL.ringing(0.5).struck(1400.0, dice))
        .with(
            0.0,
            0.0,
            BEDROCK.ringing(0.6).struck(280.0, dice).lowpass(3000.0),
        )
        .with(0.1, -12.0, grit(0.25, dice))
        .with(
            0.12,
            -10.0,
            creak(tight - 0.14, &[(0.0, 260.0), (1.0, 520.0)], dice),
        )
        .with(tight, -4.0, WOOD.struck(1700.0, dice))
        .with(tight, -15.0, ground)
}

/// Two blows on a piton, a clip snapping shut, and the coil running out.
pub fn rope_hang(dice: &mut Dice) -> Signal {
    const RUN: f32 = 0.7;
    let blow = dice.by_take(&[0.26, 0.3]);
    let thrown = 2.0 * blow + 0.15;
    let mut rope = Signal::new();
    // A piton rings higher as it goes in.
    for (at, hz) in [(0.0, 1350.0), (blow, 1700.0)] {
        rope.add(at, 0.0, &STEEL.struck(hz, dice));
        rope.add(at, -4.0, &BEDROCK.struck(260.0, dice));
    }
    let lay = Signal::noise(RUN, dice)
        .swept(3.0, |t| 700.0 + 1500.0 * rise(t, RUN))
        .lowpass(4000.0)
        .shaped(|t| hump(t, 0.8 * RUN, RUN));
    rope.with(
        2.0 * blow,
        -6.0,
        STEEL.ringing(0.3).bouncing(2600.0, 0.025, dice),
    )
    .with(thrown, -10.0, whoosh(0.35, 420.0, dice))
    .with(thrown + 0.1, -10.0, lay)
    .with(thrown + RUN + 0.08, -5.0, thud(120.0, 0.15, dice))
    .with(thrown + RUN + 0.08, -9.0, burst(0.06, 500.0, 2500.0, dice))
}

/// Fibres that tick as the load comes on, and then slip together.
pub fn rope_creak(dice: &mut Dice) -> Signal {
    let seconds = dice.around(0.55, 0.2);
    let hemp = [430.0, 690.0, 1080.0, 1750.0, 2700.0].map(|hz| dice.around(hz, 0.12));
    let rate = dice.by_take(&[190.0, 240.0, 170.0, 215.0]);
    let ticks = stick_slip(seconds, &[(0.0, 17.0), (0.5, 28.0), (1.0, 14.0)], 0.2, dice);
    let groan = stick_slip(
        0.6 * seconds,
        &[(0.0, rate), (0.6, 1.5 * rate), (1.0, 1.2 * rate)],
        0.08,
        dice,
    );
    Signal::new()
        .with(0.0, -3.0, ticks.resonated(hemp, 10.0))
        .with(0.25 * seconds, 0.0, groan.resonated(hemp, 10.0))
        .with(0.0, -19.0, rustle(seconds, dice))
}
