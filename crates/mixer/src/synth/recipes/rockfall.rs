//! Rock that comes away: a boulder cut loose, its landing, and ore knocked out of a vein.

use super::{digging::chips, feet::grit};
use crate::synth::{
    dice::Dice,
    friction::{scrape, stick_slip},
    impact::{BEDROCK, PEBBLE, STEEL, burst, thud},
    signal::Signal,
};

/// The last of the rock snaps, the crack runs, and the faces grind past each other.
pub fn crack(dice: &mut Dice) -> Signal {
    let size = dice.by_take(&[1.0, 0.82, 1.18]);
    let slab = [96.0, 151.0, 240.0, 395.0, 640.0, 1010.0].map(|hz| dice.around(hz * size, 0.08));
    let mut rock = Signal::new();
    let (mut at, mut gap) = (0.0, dice.around(0.11, 0.2));
    for db in [-3.0, -10.0, -8.0, -6.0, 0.0] {
        let snap = BEDROCK.struck(dice.octaves(170.0, 380.0), dice);
        rock.add(at, db, &snap.beside(0.0, burst(0.02, 900.0, 9000.0, dice)));
        at += gap;
        gap *= dice.between(0.5, 0.8);
    }
    let grind = stick_slip(0.6, &[(0.0, 27.0), (1.0, 11.0)], 0.4, dice).resonated(slab, 10.0);
    rock.with(at, -2.0, thud(62.0 * size, 0.45, dice))
        .with(at, -6.0, PEBBLE.shower(0.2, 70.0, (500.0, 4000.0), dice))
        .with(at, -5.0, grind)
        .with(at + 0.04, -11.0, scrape(0.6, 520.0, dice))
        .with(at + 0.1, -20.0, grit(0.9, dice))
        .saturated(1.8)
}

/// Tonnes land, rock back, and settle under what they broke.
pub fn crash(dice: &mut Dice) -> Signal {
    let size = dice.by_take(&[1.0, 0.85, 1.15]);
    let rocks_back = dice.between(0.26, 0.38);
    let blocks = BEDROCK.ringing(0.7);
    Signal::new()
        .with(0.0, 0.0, thud(42.0 * size, 1.1, dice))
        .with(0.0, -1.0, BEDROCK.ringing(1.4).struck(88.0 * size, dice))
        .with(0.0, -3.0, burst(0.14, 300.0, 6500.0, dice))
        .with(
            0.01,
            -4.0,
            PEBBLE.shower(0.35, 130.0, (260.0, 2800.0), dice),
        )
        .with(rocks_back, -5.0, thud(56.0 * size, 0.6, dice))
        .with(rocks_back, -7.0, blocks.bouncing(135.0 * size, 0.22, dice))
        .with(rocks_back, -15.0, scrape(0.7, 380.0, dice))
        .with(0.2, -10.0, chips(1.0, 16, 450.0, dice))
        .with(
            0.15,
            -17.0,
            PEBBLE.shower(1.5, 110.0, (1000.0, 5000.0), dice),
        )
        .with(0.4, -27.0, grit(1.7, dice))
        .saturated(2.0)
}

/// A nugget rings as it is struck free, and drops in among the others.
pub fn ore(dice: &mut Dice) -> Signal {
    let hz = dice.by_take(&[2350.0, 2800.0, 2100.0, 3050.0, 2550.0]);
    let lands = dice.between(0.13, 0.19);
    Signal::new()
        .with(0.0, -7.0, burst(0.008, 2500.0, 11_000.0, dice))
        .with(0.0, 0.0, STEEL.ringing(3.5).struck(hz, dice))
        .with(0.0, -5.0, STEEL.ringing(2.0).struck(0.63 * hz, dice))
        .with(0.0, -8.0, PEBBLE.struck(700.0, dice))
        .with(
            lands,
            -6.0,
            STEEL.ringing(1.6).bouncing(1.33 * hz, 0.07, dice),
        )
        .with(
            lands,
            -15.0,
            STEEL.shower(0.15, 7.0, (2600.0, 5200.0), dice),
        )
}
