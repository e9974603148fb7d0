//! The cave itself. Its loops leave 150 to 400 Hz clear, for stones heard through rock.

use super::feet::grit;
use crate::synth::{
    curve::{Wander, hump},
    dice::Dice,
    friction::stick_slip,
    impact::{BEDROCK, PEBBLE, bubble, burst, thud},
    signal::Signal,
};

/// A tap as the drop lands, and then the plink of the bubble that its crater pinches off.
pub fn drip(dice: &mut Dice) -> Signal {
    let hz = dice.around(
        dice.by_take(&[1250.0, 940.0, 1750.0, 1080.0, 2100.0, 830.0, 1500.0, 1920.0]),
        0.05,
    );
    let pinch = dice.between(0.012, 0.035);
    let mut water = Signal::new().with(
        0.0,
        dice.between(-14.0, -8.0),
        burst(0.012, 1500.0, 8000.0, dice),
    );
    bubble(&mut water, pinch, hz, 1.0, dice.between(0.6, 1.3));
    bubble(&mut water, pinch, hz * dice.between(1.7, 2.6), 0.25, 0.4);
    // The jet thrown up by the crater falls back, with some spray.
    bubble(
        &mut water,
        dice.between(0.11, 0.19),
        hz * dice.between(1.25, 1.7),
        dice.between(0.15, 0.4),
        0.7,
    );
    for _ in 0..4 {
        bubble(
            &mut water,
            dice.between(0.03, 0.16),
            dice.octaves(3000.0, 7500.0),
            dice.between(0.03, 0.12),
            0.2,
        );
    }
    water
}

pub fn wind(dice: &mut Dice) -> Signal {
    const PERIOD: f32 = 14.0;
    const SECONDS: f32 = PERIOD + 1.0;
    let [gusts, eddies]: [Wander; 2] = [0.45, 2.6].map(|rate| Wander::new(PERIOD, rate, dice));
    let speed = |t| -> f32 { 0.8 * gusts.at(t) + 0.2 * eddies.at(t) };
    let rush = Signal::noise(SECONDS, dice)
        .swept(1.4, |t| 850.0 + 250.0 * speed(t))
        .shaped(|t| (0.7 * speed(t)).exp());
    let mut air = Signal::new().with(0.0, -7.0, rush);
    // Each opening howls at its own pitch, when the draught finds it.
    for (hz, db) in [(560.0, 0.0), (745.0, -3.0), (1130.0, -8.0)] {
        let draught = Wander::new(PERIOD, 0.5, dice);
        let tuning = |t| hz * (1.0 + 0.12 * speed(t) + 0.04 * draught.at(t));
        let howl = Signal::noise(SECONDS, dice)
            .swept(22.0, tuning)
            .swept(22.0, tuning)
            .shaped(|t| (0.6 * speed(t) + draught.at(t)).exp());
        air.add(0.0, db, &howl);
    }
    let pressure = Signal::noise(SECONDS, dice)
        .band(38.0, 70.0)
        .lowpass(85.0)
        .shaped(|t| (0.5 * speed(t)).exp());
    air.band(480.0, 2200.0)
        .highpass(450.0)
        .with(0.0, -7.0, pressure)
        .spliced(PERIOD)
}

pub fn water(dice: &mut Dice) -> Signal {
    const PERIOD: f32 = 8.0;
    let mut stream = Signal::new();
    // Gulps, the body of the trickle, and spray: bubbles a second, their pitches, and their gain.
    for (most, low, high, gain) in [
        (16.0, 560.0, 950.0, 0.4),
        (230.0, 900.0, 2600.0, 0.7),
        (520.0, 2400.0, 8000.0, 0.35),
    ] {
        let [surge, size] = [7.0, 3.0].map(|rate| Wander::new(PERIOD, rate, dice));
        for at in dice.events(PERIOD, most, |t| most * (0.55 + 0.45 * surge.at(t)).powi(2)) {
            let hz = dice.octaves(low, high) * (1.0 + 0.12 * size.at(at));
            bubble(
                &mut stream,
                at,
                hz,
                gain * dice.between(0.3, 1.0).powi(3),
                dice.between(0.1, 0.9),
            );
        }
    }
    let lapping = Wander::new(PERIOD, 16.0, dice);
    let wash = Signal::noise(PERIOD + 0.5, dice)
        .band(1400.0, 5000.0)
        .shaped(|t| lapping.gain(t, 6.0));
    stream
        .wrapped(PERIOD)
        .with(0.0, -28.0, wash.spliced(PERIOD))
}

/// A fault creeps, gives, and sheds a little grit.
pub fn groan(dice: &mut Dice) -> Signal {
    let seconds = dice.around(2.7, 0.15);
    let size = dice.by_take(&[1.0, 0.8, 1.2]);
    let slab =
        [58.0, 91.0, 127.0, 196.0, 283.0, 440.0, 610.0].map(|hz| dice.around(hz * size, 0.08));
    let creep = [
        (0.0, 6.0),
        (dice.between(0.3, 0.55), dice.between(22.0, 29.0)),
        (0.75, 15.0),
        (1.0, 5.0),
    ];
    let strain = [
        (0.0, 150.0 * size),
        (0.4, 205.0 * size),
        (1.0, 120.0 * size),
    ];
    let gives = dice.between(0.6, 0.8) * seconds;
    let weight = Signal::noise(seconds, dice)
        .band(30.0, 85.0)
        .shaped(|t| hump(t, gives, seconds));
    Signal::new()
        .with(
            0.0,
            0.0,
            stick_slip(seconds, &creep, 0.3, dice)
                .resonated(slab, 22.0)
                .lowpass(700.0),
        )
        .with(
            0.15 * seconds,
            -2.0,
            stick_slip(0.55 * seconds, &strain, 0.03, dice)
                .resonated(slab, 9.0)
                .lowpass(900.0),
        )
        .with(0.0, -8.0, weight)
        .with(gives, -2.0, thud(44.0, 0.9, dice))
        .with(
            gives,
            -6.0,
            BEDROCK
                .ringing(1.5)
                .bouncing(110.0, 0.13, dice)
                .lowpass(900.0),
        )
        .with(
            gives + 0.25,
            -23.0,
            PEBBLE.shower(0.9, 25.0, (500.0, 1800.0), dice),
        )
        .with(gives + 0.2, -33.0, grit(1.0, dice))
        .lowpass(2500.0)
}
