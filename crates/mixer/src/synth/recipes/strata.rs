//! A bed for each stratum below the limestone. Like its wind, they leave 150 to 400 Hz clear.

use super::{ambience::drip, feet::grit};
use crate::synth::{
    curve::{Wander, hump},
    dice::Dice,
    friction::stick_slip,
    impact::{PEBBLE, SHARD, squelch},
    liquid::{bubbles, churn, slosh},
    signal::Signal,
};

const PERIOD: f32 = 12.0;

/// A loop of `count` events, spread out but off any beat, each up to 9 dB down.
fn scattered(count: u8, dice: &mut Dice, event: impl Fn(&mut Dice) -> Signal) -> Signal {
    let mut events = Signal::new();
    for index in 0..count {
        let at = (f32::from(index) + dice.between(0.0, 0.9)) * PERIOD / f32::from(count);
        events.add(at, dice.between(-9.0, 0.0), &event(dice));
    }
    above_the_stones(events).wrapped(PERIOD)
}

fn above_the_stones(signal: Signal) -> Signal {
    (0..4).fold(signal, |signal, _| signal.highpass(540.0))
}

fn air(high: f32, rate: f32, db: f32, dice: &mut Dice) -> Signal {
    let noise = churn(PERIOD, (560.0, high), rate, db, dice);
    above_the_stones(noise.lowpass(high)).spliced(PERIOD)
}

/// Close and dead: mud that seeps, sucks and ticks, with no wind at all.
pub fn clay(dice: &mut Dice) -> Signal {
    let sucks = scattered(9, dice, |dice| {
        squelch(dice.between(0.25, 0.7), dice.octaves(480.0, 800.0), dice)
            .lowpass(1100.0)
            .lowpass(1400.0)
    });
    let ticks = scattered(46, dice, |dice| {
        let hz = dice.octaves(650.0, 1500.0);
        PEBBLE.ringing(0.35).struck(hz, dice).lowpass(1800.0)
    });
    sucks
        .beside(-6.0, ticks)
        .beside(-13.0, air(760.0, 0.5, 2.0, dice))
}

/// Open water: slow waves at the walls, drops from a wet roof, and a stream far off.
pub fn flooded(dice: &mut Dice) -> Signal {
    let waves = scattered(10, dice, |dice| {
        slosh(dice.between(1.0, 1.9), dice.octaves(750.0, 1400.0), dice)
    });
    let drops = scattered(26, dice, |dice| {
        let rain = bubbles(0.2, 14.0, (1400.0, 4200.0), |_| 1.0, dice);
        drip(dice).with(0.1, -3.0, rain)
    });
    waves
        .beside(2.0, drops)
        .beside(-19.0, air(3200.0, 19.0, 4.0, dice))
}

/// Prisms that the draught sets singing in beating pairs, and splinters that ring as they shift.
pub fn crystal(dice: &mut Dice) -> Signal {
    let mut singing = Signal::new();
    for hz in [1870.0, 2490.0, 2960.0, 3730.0, 4430.0, 5590.0] {
        let draught = Wander::new(PERIOD, 0.4, dice);
        for hz in [hz, hz + dice.between(0.7, 3.5)] {
            let level = |t| draught.gain(t, 11.0) * 1870.0 / hz;
            singing.partial(0.0, PERIOD + 1.0, |t| (hz, level(t)));
        }
    }
    let chimes = scattered(13, dice, |dice| {
        SHARD
            .ringing(9.0)
            .struck(dice.octaves(2200.0, 5200.0), dice)
    });
    let breath = churn(PERIOD, (4500.0, 8500.0), 0.6, 5.0, dice).spliced(PERIOD);
    chimes
        .beside(-5.0, singing.spliced(PERIOD))
        .beside(-23.0, breath)
}

/// A throb from far below, vents that sigh, and columns that tick under their load.
pub fn basalt(dice: &mut Dice) -> Signal {
    let mut throb = Signal::new();
    for (hz, gain) in [
        (41.0, 1.0),
        (41.5, 0.55),
        (58.0, 0.8),
        (58.75, 0.5),
        (87.0, 0.45),
    ] {
        throb.partial(0.0, PERIOD + 1.0, |_| (hz, gain));
    }
    let rumble = churn(PERIOD, (32.0, 75.0), 3.0, 4.0, dice).lowpass(85.0);
    let vents = scattered(3, dice, |dice| {
        let (seconds, hz) = (dice.between(2.0, 3.2), dice.octaves(900.0, 1700.0));
        let force = |t| hump(t, 0.3 * seconds, seconds);
        Signal::noise(seconds, dice)
            .swept(3.0, |t| hz * (0.8 + 0.4 * force(t)))
            .shaped(force)
    });
    let columns = scattered(4, dice, |dice| {
        let modes = [610.0, 940.0, 1480.0].map(|hz| dice.around(hz, 0.15));
        let ticks = stick_slip(1.1, &[(0.0, 5.0), (0.6, 17.0), (1.0, 6.0)], 0.35, dice);
        ticks
            .resonated(modes, 28.0)
            .with(0.7, -14.0, grit(0.6, dice))
    });
    (throb.spliced(PERIOD))
        .beside(-2.0, rumble.spliced(PERIOD))
        .beside(-10.0, vents)
        .beside(-7.0, columns)
}
