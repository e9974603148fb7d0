//! The Listener's hands and feet on rock, and in it.

use crate::synth::{
    curve::{hump, rise},
    dice::Dice,
    friction::{scrape, stick_slip},
    impact::{BEDROCK, PEBBLE, WOOD, burst, squelch, thud},
    recipes::{digging::chips, feet::grit},
    signal::Signal,
};

/// Mixes in four long nails that come down one after another from `at`. Returns when they are down.
fn nails(hand: &mut Signal, mut at: f32, db: f32, dice: &mut Dice) -> f32 {
    for _ in 0..4 {
        hand.add(
            at,
            db + dice.between(-8.0, 0.0),
            &WOOD.ringing(1.5).struck(dice.octaves(1700.0, 2900.0), dice),
        );
        at += dice.between(0.018, 0.045);
    }
    at
}

/// A nail dragged hard over stone, chattering too fast to be harsh.
fn screech(seconds: f32, dice: &mut Dice) -> Signal {
    let nail = [1900.0, 2750.0, 3900.0, 5400.0].map(|hz| dice.around(hz, 0.12));
    let rate = dice.between(420.0, 700.0);
    stick_slip(seconds, &[(0.0, rate), (1.0, 0.5 * rate)], 0.1, dice).resonated(nail, 16.0)
}

pub fn step(dice: &mut Dice) -> Signal {
    let mut step = Signal::new()
        .with(0.0, 0.0, thud(68.0, 0.22, dice))
        .with(0.002, -3.0, burst(0.05, 450.0, 2600.0, dice))
        .with(0.01, -14.0, squelch(0.08, 900.0, dice))
        .with(dice.between(0.2, 0.27), -18.0, squelch(0.12, 1400.0, dice));
    let at = nails(&mut step, dice.between(0.04, 0.07), -7.0, dice);
    step.with(at, dice.between(-26.0, -17.0), scrape(0.14, 3400.0, dice))
}

/// One hand finds a hold, slips, and takes the weight.
pub fn climb(dice: &mut Dice) -> Signal {
    let mut hand = Signal::new().with(0.0, -8.0, burst(0.05, 450.0, 2600.0, dice));
    let down = nails(&mut hand, 0.005, 0.0, dice);
    let slip = dice.between(0.16, 0.3);
    let held = nails(&mut hand, down + slip, -5.0, dice);
    hand.with(down, -5.0, screech(slip, dice))
        .with(down, -11.0, scrape(slip, 2800.0, dice))
        .with(down + slip, -9.0, thud(80.0, 0.16, dice))
        .with(down, -19.0, grit(0.55, dice))
        .with(held + 0.08, -17.0, chips(0.15, 2, 1500.0, dice))
}

/// Fractures that come faster and harder for three seconds, until the face gives.
pub fn crack(dice: &mut Dice) -> Signal {
    const GIVES: f32 = 2.75;
    const SECONDS: f32 = 3.3;
    let slab = [71.0, 118.0, 187.0, 305.0, 470.0, 730.0].map(|hz| dice.around(hz, 0.1));
    let strain = stick_slip(SECONDS, &[(0.0, 7.0), (0.8, 24.0)], 0.35, dice)
        .resonated(slab, 14.0)
        .shaped(|t| 0.3 + rise(t, GIVES));
    let dust = Signal::noise(SECONDS, dice)
        .band(2500.0, 7000.0)
        .shaped(|t| hump(t, GIVES, SECONDS));
    let mut rock = Signal::new()
        .with(0.0, -12.0, strain)
        .with(0.0, -22.0, dust);
    // The first is loud, because it is the warning.
    let (mut at, mut gap, mut db) = (0.0, 0.7, -2.0);
    while at < GIVES {
        let fracture = Signal::new()
            .with(0.0, 0.0, burst(0.02, 900.0, 9000.0, dice))
            .with(0.0, -1.0, BEDROCK.struck(dice.octaves(130.0, 380.0), dice))
            .with(
                0.003,
                -4.0,
                PEBBLE
                    .ringing(0.6)
                    .shower(0.09, 25.0, (500.0, 3500.0), dice),
            )
            .with(0.05, -20.0, grit(0.35, dice));
        rock.add(at, db, &fracture);
        at += dice.around(gap, 0.25);
        gap = f32::max(0.76 * gap, 0.09);
        db = dice.between(-11.0, -7.0) + 7.0 * at / GIVES;
    }
    rock.with(GIVES, 0.0, thud(48.0, 0.6, dice))
        .with(GIVES, -5.0, chips(0.3, 8, 600.0, dice))
        .saturated(1.5)
        .damped(SECONDS, 0.25)
}

/// Nails driven in, a slab raked out, and the spoil falling behind.
pub fn burrow(dice: &mut Dice) -> Signal {
    let rake = dice.around(0.3, 0.2);
    let mut stroke = Signal::new().with(0.0, 0.0, thud(60.0, 0.3, dice)).with(
        0.0,
        -2.0,
        BEDROCK.struck(140.0, dice).lowpass(2500.0),
    );
    nails(&mut stroke, 0.0, -3.0, dice);
    stroke
        .with(0.05, -3.0, scrape(rake, 520.0, dice))
        .with(0.06, -10.0, screech(rake, dice))
        .with(
            0.06,
            -3.0,
            PEBBLE
                .ringing(0.6)
                .shower(rake + 0.1, 110.0, (350.0, 3000.0), dice),
        )
        .with(
            rake,
            -4.0,
            BEDROCK
                .ringing(0.7)
                .bouncing(dice.octaves(170.0, 260.0), 0.11, dice),
        )
        .with(rake + 0.05, -11.0, chips(0.2, 5, 700.0, dice))
        .with(rake, -20.0, grit(0.45, dice))
        .saturated(1.7)
}
