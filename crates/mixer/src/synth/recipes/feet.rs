//! Boots: the heel lands, the sole slaps down after it, and grit turns under both.

use crate::synth::{
    dice::Dice,
    friction::{rustle, scrape},
    impact::{BEDROCK, PEBBLE, PLATE, STEEL, burst, squelch, thud},
    signal::Signal,
};

/// Seconds from heel to toe.
fn roll(dice: &mut Dice) -> f32 {
    dice.around(dice.by_take(&[0.07, 0.1, 0.085, 0.115]), 0.1)
}

/// Sand crushed against rock.
pub fn grit(seconds: f32, dice: &mut Dice) -> Signal {
    PEBBLE
        .ringing(0.4)
        .shower(seconds, 380.0 * seconds, (1800.0, 7500.0), dice)
}

/// A hard rubber heel on rock.
fn heel(dice: &mut Dice) -> Signal {
    let hardness = dice.between(1500.0, 3000.0);
    Signal::new()
        .with(0.0, -3.0, thud(105.0, 0.1, dice))
        .with(
            0.001,
            0.0,
            BEDROCK.ringing(0.6).struck(210.0, dice).lowpass(hardness),
        )
        .with(0.001, -7.0, burst(0.035, 700.0, 4500.0, dice))
}

pub fn rock(dice: &mut Dice) -> Signal {
    let toe = roll(dice);
    Signal::new()
        .with(0.0, 0.0, heel(dice))
        .with(0.004, dice.between(-19.0, -13.0), grit(0.09, dice))
        .with(
            toe,
            dice.between(-9.0, -5.0),
            burst(0.07, 260.0, 2200.0, dice),
        )
        .with(toe, -12.0, thud(150.0, 0.07, dice))
        .with(toe, dice.between(-19.0, -13.0), grit(0.17, dice))
        .with(
            toe + 0.02,
            dice.between(-26.0, -18.0),
            scrape(0.16, 1900.0, dice),
        )
        .with(0.03, -30.0, rustle(0.28, dice))
}

pub fn clay(dice: &mut Dice) -> Signal {
    let toe = roll(dice);
    Signal::new()
        .with(0.0, 0.0, thud(85.0, 0.15, dice))
        .with(0.002, -7.0, burst(0.07, 250.0, 1100.0, dice))
        .with(0.01, -9.0, squelch(0.13, dice.around(520.0, 0.25), dice))
        .with(toe, -7.0, thud(125.0, 0.11, dice))
        // The sole peels away.
        .with(
            toe + dice.between(0.08, 0.14),
            -13.0,
            squelch(0.14, dice.around(950.0, 0.3), dice),
        )
        .with(0.03, -30.0, rustle(0.28, dice))
}

pub fn gravel(dice: &mut Dice) -> Signal {
    let toe = roll(dice);
    let stones = PEBBLE.ringing(0.55);
    Signal::new()
        .with(0.0, -5.0, thud(95.0, 0.12, dice))
        .with(0.0, 0.0, stones.shower(0.13, 110.0, (600.0, 5000.0), dice))
        .with(toe, -11.0, thud(130.0, 0.1, dice))
        .with(toe, -2.0, stones.shower(0.24, 170.0, (800.0, 6000.0), dice))
        .with(toe, -12.0, scrape(0.2, 1000.0, dice))
        .with(
            toe + dice.between(0.1, 0.18),
            -15.0,
            PEBBLE.bouncing(dice.octaves(1800.0, 3600.0), 0.06, dice),
        )
}

pub fn metal(dice: &mut Dice) -> Signal {
    let toe = roll(dice);
    Signal::new()
        .with(0.0, -4.0, heel(dice))
        .with(0.0, 0.0, PLATE.struck(118.0, dice).lowpass(2200.0))
        .with(
            toe,
            -7.0,
            PLATE.ringing(0.7).struck(150.0, dice).lowpass(3200.0),
        )
        // A loose bolt.
        .with(
            0.02,
            -20.0,
            STEEL
                .ringing(0.4)
                .bouncing(dice.octaves(1400.0, 2400.0), 0.04, dice),
        )
        .with(toe, -22.0, grit(0.1, dice))
}

pub fn land(dice: &mut Dice) -> Signal {
    let second = dice.between(0.025, 0.06);
    Signal::new()
        .with(0.0, -2.0, heel(dice))
        .with(second, -3.0, heel(dice))
        .with(0.008, 0.0, thud(62.0, 0.3, dice))
        .with(0.01, -11.0, grit(0.25, dice))
        .with(second, -13.0, scrape(0.22, 1400.0, dice))
        .with(0.02, -16.0, rustle(0.4, dice))
        // The pack comes down a moment after its wearer.
        .with(dice.around(0.14, 0.2), -9.0, thud(120.0, 0.14, dice))
        .with(0.13, -21.0, STEEL.shower(0.2, 8.0, (2200.0, 4200.0), dice))
        .saturated(1.2)
}

pub fn scramble(dice: &mut Dice) -> Signal {
    let second = dice.between(0.17, 0.3);
    Signal::new()
        .with(0.0, -5.0, thud(120.0, 0.1, dice))
        .with(0.0, -2.0, scrape(0.2, 1300.0, dice))
        .with(0.02, -7.0, grit(0.2, dice))
        .with(0.04, -8.0, rustle(0.5, dice))
        .with(second, -6.0, burst(0.08, 200.0, 1500.0, dice))
        .with(second, -5.0, scrape(0.26, 850.0, dice))
        .with(
            second,
            -19.0,
            STEEL.shower(0.15, 6.0, (2200.0, 4200.0), dice),
        )
        .with(
            second + 0.15,
            -13.0,
            PEBBLE.bouncing(dice.octaves(1500.0, 3000.0), 0.09, dice),
        )
}
