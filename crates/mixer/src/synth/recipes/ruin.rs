//! The ruin: timber doors on iron pins, torches and relics.

use super::{feet::grit, lift::creak};
use crate::synth::{
    curve::Wander,
    dice::Dice,
    friction::{rustle, scrape, stick_slip, whoosh},
    impact::{BEDROCK, PEBBLE, STEEL, WOOD, burst, thud},
    signal::Signal,
};

/// The modes of a leaf of thick planks.
fn planks(dice: &mut Dice) -> [f32; 7] {
    [125.0, 205.0, 330.0, 520.0, 810.0, 1240.0, 1900.0].map(|hz| dice.around(hz, 0.1))
}

/// A leaf meeting stone, and its ring jumping on its plate.
fn slam(dice: &mut Dice) -> Signal {
    let ring = STEEL.ringing(0.35).bouncing(1150.0, 0.07, dice);
    Signal::new()
        .with(0.0, 0.0, thud(62.0, 0.4, dice))
        .with(0.0, 0.0, WOOD.ringing(1.8).struck(115.0, dice))
        .with(0.0, -4.0, WOOD.ringing(1.3).struck(290.0, dice))
        .with(0.0, -9.0, burst(0.04, 400.0, 3500.0, dice))
        .with(0.05, -17.0, ring)
}

/// The latch lifts, and the pins tick under the load, groan as the leaves swing, and tick to rest.
pub fn door_open(dice: &mut Dice) -> Signal {
    const UNLATCHED: f32 = 0.14;
    let swing = dice.by_take(&[1.05, 1.25, 0.95]);
    let hz = dice.by_take(&[215.0, 190.0, 250.0]);
    let leaf = planks(dice);
    let ticks = [(0.0, 14.0), (0.3, 27.0), (0.7, 24.0), (1.0, 9.0)];
    let groan = [
        (0.0, hz),
        (dice.between(0.3, 0.45), 1.7 * hz),
        (0.7, 1.35 * hz),
        (1.0, 0.95 * hz),
    ];
    let ticks = stick_slip(swing, &ticks, 0.15, dice).resonated(leaf, 14.0);
    let groan = stick_slip(0.7 * swing, &groan, 0.04, dice).resonated(leaf, 11.0);
    let squeal = creak(0.3 * swing, &[(0.0, 3.0 * hz), (1.0, 3.8 * hz)], dice);
    Signal::new()
        .with(0.0, -6.0, STEEL.ringing(0.4).struck(820.0, dice))
        .with(0.0, -5.0, WOOD.struck(210.0, dice))
        .with(UNLATCHED, -4.0, ticks)
        .with(UNLATCHED + 0.15 * swing, 0.0, groan)
        .with(UNLATCHED + 0.4 * swing, -13.0, squeal)
        .with(UNLATCHED, -21.0, scrape(swing, 900.0, dice))
        .lowpass(4500.0)
}

/// One leaf lands and then the other, the latch drops, and the lintel sheds a little grit.
pub fn door_shut(dice: &mut Dice) -> Signal {
    const LANDS: f32 = 0.12;
    let second = LANDS + dice.by_take(&[0.07, 0.11, 0.05]);
    let latch = STEEL.ringing(0.4).struck(760.0, dice);
    Signal::new()
        .with(0.0, -17.0, whoosh(LANDS + 0.04, 190.0, dice))
        .with(LANDS, -4.0, slam(dice))
        .with(second, 0.0, slam(dice))
        .with(second + 0.13, -12.0, latch)
        .with(second + 0.15, -29.0, grit(0.5, dice))
        .saturated(1.4)
}

/// A body hits the planks, the bar splits, both leaves strike the walls, and the pieces fall.
pub fn door_burst(dice: &mut Dice) -> Signal {
    let flung = dice.by_take(&[0.21, 0.26]);
    let fibres = WOOD.ringing(0.5).shower(0.2, 70.0, (600.0, 4200.0), dice);
    let splinters = WOOD.shower(0.9, 22.0, (450.0, 1900.0), dice);
    let chips = PEBBLE.shower(0.8, 20.0, (800.0, 2800.0), dice);
    let latch = STEEL.ringing(0.6).bouncing(1350.0, 0.17, dice);
    Signal::new()
        .with(0.0, 0.0, slam(dice))
        .with(0.0, -2.0, thud(46.0, 0.55, dice))
        .with(0.015, -1.0, burst(0.07, 900.0, 8000.0, dice))
        .with(0.02, -1.0, fibres)
        .with(flung, -2.0, slam(dice))
        .with(flung, -7.0, BEDROCK.struck(170.0, dice))
        .with(flung + 0.06, -5.0, slam(dice))
        .with(flung + 0.1, -13.0, splinters)
        .with(flung + 0.15, -20.0, chips)
        .with(flung + 0.25, -11.0, WOOD.bouncing(340.0, 0.19, dice))
        .with(flung + 0.2, -17.0, latch)
        .saturated(2.2)
}

/// A flame that flaps below the band of the stones' answers, and pitch that spits above it.
pub fn torch_burn(dice: &mut Dice) -> Signal {
    const PERIOD: f32 = 7.0;
    const SECONDS: f32 = PERIOD + 0.5;
    const MOST_SPITS_A_SECOND: f32 = 45.0;
    let [draught, flicker, sap] = [0.9, 11.0, 2.2].map(|rate| Wander::new(PERIOD, rate, dice));
    let flame = |t| draught.gain(t, 2.0) * flicker.gain(t, 4.0);
    let lick = Signal::noise(SECONDS, dice)
        .swept(1.1, |t| 950.0 + 250.0 * flicker.at(t))
        .lowpass(2600.0)
        .shaped(flame);
    let flap = Signal::noise(SECONDS, dice)
        .band(40.0, 70.0)
        .lowpass(80.0)
        .lowpass(90.0)
        .shaped(flame);
    let mut fire = Signal::new().with(0.0, -17.0, lick);
    let spitting = |t| MOST_SPITS_A_SECOND * (0.6 + 0.4 * sap.at(t)).powi(2);
    for at in dice.events(SECONDS - 0.05, MOST_SPITS_A_SECOND, spitting) {
        let spit = WOOD.ringing(0.35).struck(dice.octaves(900.0, 4800.0), dice);
        let db = 22.0 * (dice.between(0.0, 1.0).powi(2) - 1.0);
        fire.add(at, db, &spit);
    }
    fire.highpass(560.0)
        .highpass(500.0)
        .with(0.0, -18.0, flap)
        .saturated(1.3)
        .spliced(PERIOD)
}

/// Small bronze drawn off dusty stone, ringing as it comes free, and put in the pack.
pub fn relic_take(dice: &mut Dice) -> Signal {
    let free = dice.by_take(&[0.17, 0.22, 0.14]);
    let hz = dice.by_take(&[1180.0, 1420.0, 990.0]);
    let trinkets = STEEL.ringing(0.5).shower(0.2, 7.0, (2200.0, 4200.0), dice);
    Signal::new()
        .with(0.0, -7.0, PEBBLE.struck(900.0, dice))
        .with(0.01, -5.0, scrape(free, 2300.0, dice))
        .with(0.02, -15.0, grit(free, dice))
        .with(free, 0.0, STEEL.ringing(5.0).struck(hz, dice))
        .with(free + 0.01, -3.0, STEEL.ringing(5.0).struck(1.5 * hz, dice))
        .with(free + 0.25, -13.0, rustle(0.35, dice))
        .with(free + 0.45, -13.0, trinkets)
}
