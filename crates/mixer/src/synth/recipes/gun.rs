//! The bolt gun: a quarry tool that drives a steel pin with a blank cartridge.

use super::{digging::chips, feet::grit, lift::clatter};
use crate::synth::{
    curve::{decay, rise, sine},
    dice::Dice,
    friction::scrape,
    impact::{BEDROCK, PEBBLE, STEEL, WOOD, burst, thud},
    signal::Signal,
};

/// Two parts of the action meeting.
fn clack(hz: f32, dice: &mut Dice) -> Signal {
    Signal::new()
        .with(0.0, 0.0, STEEL.ringing(0.35).struck(hz, dice))
        .with(0.0, -3.0, burst(0.01, 1500.0, 9000.0, dice))
        .with(0.0, -5.0, WOOD.struck(0.3 * hz, dice))
}

pub fn fire(dice: &mut Dice) -> Signal {
    let report = Signal::new()
        .with(0.0, 2.0, burst(0.04, 900.0, 12_000.0, dice))
        .with(0.0, 0.0, burst(0.25, 180.0, 2600.0, dice))
        .with(0.0, -1.0, thud(70.0, 0.4, dice))
        .with(0.0, -9.0, burst(0.7, 60.0, 500.0, dice))
        // Every clip peaks alike, so only density can make this one louder than the rest.
        .saturated(5.0);
    Signal::new()
        .with(0.0, 0.0, report)
        .with(0.004, -12.0, STEEL.ringing(2.0).struck(880.0, dice))
        .with(dice.between(0.08, 0.1), -11.0, clack(1250.0, dice))
        .with(0.1, -24.0, burst(0.8, 3000.0, 8000.0, dice))
}

/// The breech is drawn back over its ratchet, the case drops out, and it slams home.
pub fn cock(dice: &mut Dice) -> Signal {
    let home = dice.by_take(&[0.44, 0.5]);
    Signal::new()
        .with(0.0, -6.0, clack(1500.0, dice))
        .with(0.02, -13.0, scrape(0.2, 2600.0, dice))
        .with(0.04, -9.0, clatter(0.18, 4, 2100.0, dice))
        .with(0.23, -4.0, clack(1150.0, dice))
        .with(home - 0.11, -12.0, scrape(0.12, 2000.0, dice))
        .with(home, 0.0, clack(850.0, dice))
        .with(home, -5.0, thud(130.0, 0.1, dice))
        .with(
            home + 0.15,
            -16.0,
            STEEL.ringing(1.5).bouncing(3300.0, 0.1, dice),
        )
}

pub fn empty(dice: &mut Dice) -> Signal {
    let hammer = dice.by_take(&[0.04, 0.052]);
    Signal::new()
        .with(0.0, -11.0, WOOD.struck(1900.0, dice))
        .with(hammer, 0.0, clack(1350.0, dice))
        .with(hammer, -16.0, STEEL.ringing(0.7).struck(610.0, dice))
        .saturated(1.3)
}

/// The pin goes in, and what stands out of the rock quivers.
pub fn bolt_hit(dice: &mut Dice) -> Signal {
    let quiver = dice.between(19.0, 26.0);
    let pin = STEEL
        .ringing(3.0)
        .struck(dice.by_take(&[1250.0, 1480.0, 1100.0]), dice)
        .shaped(|t| 1.0 + 0.8 * rise(t, 0.02) * decay(t, 3.0) * sine(quiver * t));
    Signal::new()
        .with(0.0, 0.0, burst(0.02, 1500.0, 11_000.0, dice))
        .with(0.0, 0.0, BEDROCK.struck(260.0, dice))
        .with(0.0, -4.0, pin)
        .with(
            0.003,
            -5.0,
            PEBBLE
                .ringing(0.6)
                .shower(0.08, 40.0, (900.0, 5000.0), dice),
        )
        .with(0.03, -22.0, grit(0.4, dice))
        .with(0.2, -16.0, chips(0.2, 3, 1500.0, dice))
        .saturated(2.0)
}
