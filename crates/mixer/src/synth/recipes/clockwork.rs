//! The two tools that run by themselves: the timed charge and the decoy.

use super::{digging::chips, feet::grit, lift::clatter};
use crate::synth::{
    curve::{Wander, decay, rise},
    dice::Dice,
    friction::scrape,
    impact::{BEDROCK, PEBBLE, PLATE, STEEL, WOOD, burst, thud},
    signal::Signal,
};

/// An escapement unlocks and drops, in a tin case. It rings, so it is not the Listener's click.
pub fn charge_tick(dice: &mut Dice) -> Signal {
    Signal::new()
        .with(0.0, -9.0, WOOD.struck(3400.0, dice))
        .with(0.014, 0.0, STEEL.ringing(0.9).struck(2500.0, dice))
        .with(0.014, -4.0, PLATE.ringing(0.9).struck(720.0, dice))
        .with(0.014, -6.0, burst(0.005, 2500.0, 10_000.0, dice))
        .saturated(1.3)
}

pub fn charge_blast(dice: &mut Dice) -> Signal {
    const SECONDS: f32 = 3.0;
    let billows = Wander::new(SECONDS, 13.0, dice);
    let fireball = Signal::noise(SECONDS, dice)
        .swept(0.6, |t| 55.0 + 1400.0 * decay(t, 1.3))
        .lowpass(2500.0)
        .shaped(|t| rise(t, 0.004) * decay(t, 1.4 * SECONDS) * billows.gain(t, 4.0));
    let blast = Signal::new()
        .with(0.0, 2.0, burst(0.09, 600.0, 11_000.0, dice))
        .with(0.0, 0.0, thud(42.0, 1.3, dice))
        .with(0.0, 0.0, fireball)
        .with(
            0.01,
            -3.0,
            PEBBLE.shower(0.35, 150.0, (300.0, 3500.0), dice),
        )
        .saturated(4.0);
    let mut ruin = Signal::new()
        .with(0.0, 0.0, blast)
        .with(0.45, -12.0, chips(1.5, 22, 500.0, dice))
        .with(0.4, -25.0, grit(2.4, dice));
    for at in [0.55, 0.85, 1.3] {
        let block = BEDROCK
            .ringing(0.7)
            .bouncing(dice.octaves(130.0, 300.0), 0.16, dice);
        ruin.add(dice.around(at, 0.15), -7.0 - 5.0 * at, &block);
    }
    ruin.damped(SECONDS, 1.0)
}

/// Three turns of the key, each against a tighter spring.
pub fn decoy_wind(dice: &mut Dice) -> Signal {
    let mut key = Signal::new();
    let mut at = 0.0;
    for (seconds, hz) in [(0.24, 1700.0), (0.27, 1950.0), (0.33, 2250.0)] {
        key.add(at, 0.0, &clatter(seconds, 6, hz, dice));
        key.add(at, -15.0, &scrape(seconds, 1.5 * hz, dice));
        key.add(at + seconds, -6.0, &PLATE.ringing(0.5).struck(560.0, dice));
        at += seconds + dice.between(0.1, 0.15);
    }
    key
}

/// Two hammers on a tin can, over the whirr of a governor. Takes can be played end to end.
pub fn decoy_rattle(dice: &mut Dice) -> Signal {
    const BLOWS: u8 = 14;
    const SECONDS: f32 = 1.0;
    let mut toy = Signal::new().with(0.0, -15.0, clatter(SECONDS, 26, 3100.0, dice));
    for blow in 0..BLOWS {
        let at = (f32::from(blow) + dice.between(0.0, 0.2)) * SECONDS / f32::from(BLOWS);
        let hz = [540.0, 730.0][usize::from(blow % 2)];
        toy.add(
            at,
            dice.between(-5.0, 0.0),
            &PLATE.ringing(1.6).struck(hz, dice),
        );
        toy.add(at, dice.between(-12.0, -7.0), &WOOD.struck(2.0 * hz, dice));
    }
    toy.saturated(2.0)
}
