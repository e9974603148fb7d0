//! The camp at night.

use super::lift::creak;
use crate::synth::{
    curve::{Wander, hump},
    dice::Dice,
    impact::{PEBBLE, PLATE, STEEL, WOOD, burst},
    liquid::churn,
    signal::Signal,
};

const NIGHT: f32 = 14.0;

/// Chirps of a few strokes of the wing each, on one note that sags, with rests between bouts.
fn cricket(hz: f32, chirps: u8, strokes: u8, dice: &mut Dice) -> Signal {
    const STROKE: f32 = 0.021;
    // Under 30 a second, since faster pulses mean a hunt.
    const STROKE_GAP: f32 = 0.038;
    let mood = Wander::new(NIGHT, 0.4, dice);
    let mut song = Signal::new();
    for chirp in 0..chirps {
        let at = (f32::from(chirp) + dice.between(0.0, 0.12)) * NIGHT / f32::from(chirps);
        let keenness = (0.7 + mood.at(at)).clamp(0.0, 1.0);
        for stroke in 0..strokes {
            let gain = keenness * dice.between(0.6, 1.0);
            song.partial(at + f32::from(stroke) * STROKE_GAP, STROKE, |t| {
                let sagging = hz * (1.02 - 0.05 * t / STROKE);
                (sagging, gain * hump(t, 0.3 * STROKE, STROKE))
            });
        }
    }
    song.wrapped(NIGHT)
}

/// Wind over open ground and through leaves, and crickets near and far.
pub fn night(dice: &mut Dice) -> Signal {
    let [gusts, flutter] = [0.35, 28.0].map(|rate| Wander::new(NIGHT, rate, dice));
    let wind = Signal::noise(NIGHT + 1.0, dice)
        .swept(0.9, |t| 330.0 + 130.0 * gusts.at(t))
        .lowpass(900.0)
        .shaped(|t| gusts.gain(t, 5.0));
    let leaves = Signal::noise(NIGHT + 1.0, dice)
        .band(1700.0, 5500.0)
        .shaped(|t| gusts.gain(t, 10.0) * flutter.gain(t, 3.0));
    let crickets = [
        (4350.0, 31, 4, -8.0),
        (4900.0, 38, 3, -13.0),
        (3050.0, 17, 9, -16.0),
        (5600.0, 45, 3, -20.0),
    ];
    let air = wind.beside(-12.0, leaves).spliced(NIGHT);
    crickets
        .into_iter()
        .fold(air, |night, (hz, chirps, strokes, db)| {
            night.beside(db, cricket(hz, chirps, strokes, dice))
        })
}

/// Logs burning: a low flutter, sap that hisses, crackle in runs, and now and then a loud pop.
pub fn fire(dice: &mut Dice) -> Signal {
    const PERIOD: f32 = 9.0;
    let runs = Wander::new(PERIOD, 2.2, dice);
    let mut crackle = Signal::new();
    for at in dice.events(PERIOD, 90.0, |t| 90.0 * (0.55 + 0.45 * runs.at(t)).powi(3)) {
        let (hz, gain) = (dice.octaves(1100.0, 6000.0), dice.between(0.3, 1.0).powi(4));
        PEBBLE
            .ringing(0.25)
            .strike(&mut crackle, at, hz, gain, dice);
    }
    let mut pops = Signal::new();
    for at in dice.events(PERIOD, 1.1, |_| 1.1) {
        let log = WOOD.struck(dice.octaves(380.0, 950.0), dice);
        let pop = log.beside(0.0, burst(0.012, 1200.0, 9000.0, dice));
        pops.add(at, dice.between(-9.0, 0.0), &pop);
    }
    let flames = churn(PERIOD, (55.0, 240.0), 9.0, 5.0, dice)
        .beside(-16.0, churn(PERIOD, (400.0, 1300.0), 13.0, 5.0, dice))
        .beside(-22.0, churn(PERIOD, (3500.0, 7000.0), 1.2, 8.0, dice));
    (pops.wrapped(PERIOD))
        .beside(-1.0, crackle.wrapped(PERIOD))
        .beside(-10.0, flames.spliced(PERIOD))
}

/// Nuggets poured into a brass pan, the beam tipping on its chains, and the pan meeting the counter.
pub fn buy(dice: &mut Dice) -> Signal {
    let lands = dice.by_take(&[0.72, 0.8]);
    let brass = [640.0, 1130.0, 1790.0, 2610.0, 3550.0, 4700.0].map(|hz| dice.around(hz, 0.04));
    let mut ore = PEBBLE.shower(0.4, 26.0, (1100.0, 3200.0), dice);
    ore.add(
        0.0,
        20.0 * ore.peak().log10(),
        &PEBBLE.bouncing(900.0, 0.09, dice),
    );
    let pan = ore.clone().resonated(brass, 220.0);
    Signal::new()
        .with(0.0, -2.0, ore)
        .with(0.0, -2.0, pan)
        .with(0.3, -17.0, creak(0.35, &[(0.0, 620.0), (1.0, 840.0)], dice))
        .with(
            0.35,
            -15.0,
            STEEL.shower(0.35, 12.0, (3000.0, 6000.0), dice),
        )
        .with(lands, -3.0, WOOD.struck(240.0, dice))
        .with(lands, -2.0, PLATE.ringing(5.0).struck(brass[0], dice))
        .with(
            lands + 0.01,
            -11.0,
            PEBBLE.shower(0.1, 8.0, (1300.0, 3200.0), dice),
        )
}
