//! Husks: an earlier crew, dried out and crusted with stone. Nothing in them is wet.

use super::{
    digging::{chips, pick},
    feet::grit,
};
use crate::synth::{
    curve::Keys,
    dice::Dice,
    friction::{rustle, scrape, stick_slip, whoosh},
    impact::{BEDROCK, PEBBLE, STEEL, WOOD, burst, thud},
    signal::Signal,
    throat::{AH, EH, MM, OH, OO, Throat, UH, Utterance},
};

const PARCHED: Throat = Throat {
    length: 1.05,
    effort: 0.45,
    jitter: 0.05,
    tearing: 0.0,
    tremor: 0.0,
};

/// A joint grinding in its crust.
fn joint(seconds: f32, rate: Keys, dice: &mut Dice) -> Signal {
    let bone = [480.0, 790.0, 1350.0, 2300.0].map(|hz| dice.around(hz, 0.12));
    stick_slip(seconds, rate, 0.25, dice).resonated(bone, 11.0)
}

/// Dry tissue and crust breaking.
fn crunch(seconds: f32, dice: &mut Dice) -> Signal {
    WOOD.ringing(0.5)
        .shower(seconds, 300.0 * seconds, (500.0, 3200.0), dice)
}

/// More air than voice, with folds too stiff to do more than creak.
fn croak(seconds: f32, pitch: Keys, top: f32, dice: &mut Dice) -> Signal {
    let sound = Utterance {
        seconds,
        pitch,
        voice: &[(0.0, 0.0), (top, 1.0), (0.95, 0.0)],
        air: &[(0.0, 0.0), (top, 0.13), (1.0, 0.0)],
        mouth: &[(0.0, UH), (top, dice.one_of(&[AH, EH])), (1.0, OH)],
    };
    PARCHED.utter(sound, dice)
}

pub fn step(dice: &mut Dice) -> Signal {
    let trail = dice.between(0.16, 0.24);
    Signal::new()
        .with(0.0, 0.0, thud(88.0, 0.14, dice))
        .with(0.0, -2.0, PEBBLE.struck(430.0, dice))
        .with(0.005, -9.0, crunch(0.08, dice))
        .with(0.04, -13.0, joint(0.2, &[(0.0, 26.0), (1.0, 16.0)], dice))
        .with(trail, -6.0, scrape(dice.around(0.42, 0.15), 1000.0, dice))
        .with(trail, -16.0, grit(0.45, dice))
        .with(0.03, -20.0, STEEL.ringing(0.4).bouncing(1900.0, 0.06, dice))
}

/// What is left of the crew's hail: the same falling third, slow and flat.
pub fn moan(dice: &mut Dice) -> Signal {
    let hz = dice.by_take(&[205.0, 222.0, 196.0]);
    let seconds = dice.around(1.7, 0.1);
    let hail = Utterance {
        seconds,
        pitch: &[
            (0.0, 0.85 * hz),
            (0.15, hz),
            (0.42, 0.98 * hz),
            (0.55, 0.83 * hz),
            (1.0, 0.79 * hz),
        ],
        voice: &[
            (0.04, 0.0),
            (0.2, 0.7),
            (0.38, 0.5),
            (0.47, 0.05),
            (0.6, 0.55),
            (0.85, 0.0),
        ],
        air: &[(0.0, 0.0), (0.1, 0.45), (0.5, 0.3), (0.8, 0.4), (1.0, 0.0)],
        mouth: &[
            (0.0, MM),
            (0.2, dice.by_take(&[EH, AH, UH])),
            (0.6, OH),
            (1.0, OO),
        ],
    };
    Signal::new()
        .with(0.0, -12.0, joint(0.25, &[(0.0, 22.0)], dice))
        .with(0.08, 0.0, PARCHED.utter(hail, dice))
        .with(
            0.65 * seconds,
            -5.0,
            croak(0.8, &[(0.0, 27.0), (1.0, 12.0)], 0.3, dice),
        )
}

/// Everything in it rises, so that a player can tell when the blow will come.
pub fn windup(dice: &mut Dice) -> Signal {
    const SECONDS: f32 = 0.7;
    let hz = dice.around(190.0, 0.08);
    Signal::new()
        .with(0.0, -6.0, crunch(0.07, dice))
        .with(0.0, -3.0, joint(SECONDS, &[(0.0, 11.0), (0.8, 28.0)], dice))
        .with(
            0.0,
            0.0,
            croak(SECONDS, &[(0.0, hz), (0.95, 2.1 * hz)], 0.8, dice),
        )
        .with(0.1, -14.0, rustle(0.55, dice))
        .with(SECONDS - 0.04, -4.0, WOOD.struck(950.0, dice))
}

pub fn strike(dice: &mut Dice) -> Signal {
    let hit = dice.between(0.13, 0.16);
    Signal::new()
        .with(0.0, -5.0, whoosh(1.3 * hit, 520.0, dice))
        .with(
            0.0,
            -7.0,
            croak(0.35, &[(0.0, 330.0), (1.0, 170.0)], 0.12, dice),
        )
        .with(hit, 0.0, thud(72.0, 0.28, dice))
        .with(hit, -2.0, PEBBLE.struck(380.0, dice))
        .with(hit, -4.0, crunch(0.1, dice))
        .with(hit + 0.04, -19.0, grit(0.35, dice))
        .saturated(1.5)
}

pub fn hit(dice: &mut Dice) -> Signal {
    Signal::new()
        .with(0.0, -2.0, burst(0.03, 700.0, 7000.0, dice))
        .with(0.0, -7.0, pick(0.06, dice))
        .with(0.0, -1.0, thud(115.0, 0.14, dice))
        // The chest is an empty box.
        .with(
            0.002,
            -1.0,
            WOOD.ringing(1.4).struck(dice.around(240.0, 0.15), dice),
        )
        .with(0.004, 0.0, crunch(0.16, dice))
        .with(0.04, -13.0, PARCHED.breathe(0.35, 0.15, [AH, OO], dice))
        .with(dice.between(0.22, 0.3), -14.0, chips(0.2, 4, 1200.0, dice))
        .saturated(1.8)
}

/// The knees, then the trunk, then the pieces.
pub fn fall(dice: &mut Dice) -> Signal {
    let knees = dice.between(0.3, 0.38);
    let trunk = knees + dice.between(0.32, 0.42);
    Signal::new()
        .with(
            0.0,
            -7.0,
            croak(1.0, &[(0.0, 28.0), (1.0, 10.0)], 0.15, dice),
        )
        .with(0.0, -9.0, crunch(0.3, dice))
        .with(knees, -4.0, thud(105.0, 0.16, dice))
        .with(knees, -6.0, PEBBLE.bouncing(480.0, 0.06, dice))
        .with(trunk, 0.0, thud(62.0, 0.35, dice))
        .with(
            trunk,
            -3.0,
            BEDROCK.ringing(0.7).bouncing(230.0, 0.12, dice),
        )
        .with(trunk, -2.0, crunch(0.3, dice))
        .with(trunk + 0.05, -8.0, chips(0.45, 9, 700.0, dice))
        .with(trunk + 0.1, -14.0, STEEL.bouncing(820.0, 0.17, dice))
        .with(trunk, -20.0, grit(1.0, dice))
        .saturated(1.3)
}
