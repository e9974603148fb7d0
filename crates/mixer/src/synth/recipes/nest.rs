//! The nest: pillars that are knocked on and dug thin, and the roof that they hold.

use super::{
    digging::{chips, pick},
    feet::grit,
    rockfall,
};
use crate::synth::{
    curve::{Wander, decay, hump, rise},
    dice::Dice,
    friction::{scrape, stick_slip},
    impact::{BEDROCK, PEBBLE, burst, thud},
    signal::Signal,
};

/// The bending modes of a column that is held at both ends, against its lowest.
const COLUMN: [f32; 5] = [1.0, 1.59, 2.76, 3.9, 5.4];

/// The two raps of any knock, so that only the pillar differs.
fn knocked(dice: &mut Dice, rap: impl Fn(&mut Dice) -> Signal) -> Signal {
    Signal::new()
        .with(0.0, -2.0, rap(dice))
        .with(dice.around(0.2, 0.15), 0.0, rap(dice))
}

/// The load shuts every crack, so the column rings as one piece.
pub fn bearing(dice: &mut Dice) -> Signal {
    let hz = dice.by_take(&[1090.0, 1170.0, 1030.0]);
    knocked(dice, |dice| {
        let mut column = Signal::new();
        for ratio in COLUMN {
            let (gain, ring) = (
                dice.around(1.0, 0.1) / ratio.powf(0.3),
                2.0 / ratio.powf(0.4),
            );
            // No column is quite round, so each mode is a pair that beats.
            column.mode(0.0, hz * ratio, gain, ring);
            column.mode(0.0, hz * ratio + dice.between(3.0, 6.0), 0.4 * gain, ring);
        }
        column
            .beside(-4.0, burst(0.01, 1800.0, 9000.0, dice))
            .beside(-9.0, pick(0.12, dice))
    })
}

/// With no load on it, the blow dies in loose joints.
pub fn slack(dice: &mut Dice) -> Signal {
    let hz = dice.by_take(&[125.0, 150.0, 108.0]);
    knocked(dice, |dice| {
        Signal::new()
            .with(0.0, 0.0, thud(hz, 0.13, dice))
            .with(0.0, -1.0, BEDROCK.ringing(0.5).struck(1.3 * hz, dice))
            .with(0.0, -5.0, burst(0.05, 250.0, 900.0, dice))
            .with(0.02, -16.0, PEBBLE.ringing(0.4).bouncing(420.0, 0.03, dice))
            .lowpass(700.0)
            .lowpass(900.0)
    })
    .saturated(1.4)
}

/// A thin waist creeps under the roof, rising in pitch, and spits flakes that trickle down it.
pub fn groan(dice: &mut Dice) -> Signal {
    const SECONDS: f32 = 3.0;
    let size = dice.by_take(&[1.0, 0.85, 1.15]);
    let waist = [88.0, 143.0, 232.0, 370.0, 590.0, 910.0].map(|hz| dice.around(hz * size, 0.06));
    let creep = [(0.0, 5.0), (0.45, 19.0), (0.75, 28.0), (1.0, 7.0)];
    let strain = [(0.0, 185.0), (0.7, 290.0), (1.0, 230.0)].map(|(x, hz)| (x, hz * size));
    let creep = stick_slip(SECONDS, &creep, 0.3, dice).resonated(waist, 20.0);
    let strain = stick_slip(0.7 * SECONDS, &strain, 0.03, dice).resonated(waist, 10.0);
    let weight = Signal::noise(SECONDS, dice)
        .band(32.0, 80.0)
        .shaped(|t| hump(t, 0.7 * SECONDS, SECONDS));
    let mut pillar = Signal::new()
        .with(0.0, -1.0, creep.lowpass(1200.0))
        .with(0.5, 0.0, strain.lowpass(1400.0))
        .with(0.0, -8.0, weight)
        .with(
            0.9,
            -15.0,
            PEBBLE.shower(2.8, 150.0, (1600.0, 6000.0), dice),
        );
    for (at, db) in [(0.7, -9.0), (1.7, -6.0), (2.3, -3.0)] {
        let at = dice.around(at, 0.08);
        let flake = PEBBLE.struck(dice.octaves(500.0, 900.0), dice);
        pillar.add(
            at,
            db,
            &flake.beside(-3.0, burst(0.015, 1200.0, 8000.0, dice)),
        );
        pillar.add(at + 0.05, db - 14.0, &grit(1.2, dice));
    }
    pillar
}

/// The pillar bursts, the roof tears loose, and slab after slab lands in a roar that turns to rubble.
pub fn collapse(dice: &mut Dice) -> Signal {
    const LANDS: f32 = 0.75;
    const ROAR: f32 = 4.3;
    let tumbling = Wander::new(ROAR, 13.0, dice);
    let roar = |low, high, ring, dice: &mut Dice| {
        Signal::noise(ROAR, dice)
            .band(low, high)
            .lowpass(1.5 * high)
            .shaped(|t| rise(t, 0.05) * decay(t, ring) * tumbling.gain(t, 4.0))
            .damped(ROAR, 1.5)
    };
    let mut roof = Signal::new()
        .with(0.0, -3.0, rockfall::crack(dice))
        .with(0.3, -12.0, scrape(0.7, 300.0, dice))
        .with(LANDS, 2.0, thud(34.0, 2.4, dice))
        .with(LANDS, 0.0, roar(28.0, 110.0, 10.0, dice))
        .with(LANDS, -4.0, roar(130.0, 700.0, 7.0, dice))
        .with(LANDS, -12.0, roar(700.0, 3500.0, 5.0, dice))
        .with(
            LANDS,
            -6.0,
            PEBBLE.shower(3.0, 420.0, (180.0, 1800.0), dice),
        )
        .with(2.4, -15.0, chips(1.9, 24, 400.0, dice))
        .with(
            2.0,
            -24.0,
            PEBBLE.shower(3.0, 200.0, (1200.0, 5500.0), dice),
        );
    for (after, db) in [
        (0.0, 1.0),
        (0.35, -2.0),
        (0.8, -1.0),
        (1.45, -6.0),
        (2.2, -12.0),
    ] {
        roof.add(LANDS + dice.around(after, 0.15), db, &rockfall::crash(dice));
    }
    roof.saturated(2.2).damped(5.2, 0.6)
}
