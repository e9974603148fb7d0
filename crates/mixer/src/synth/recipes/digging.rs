//! The pick: steel, what it hits, and what falls afterwards.

use super::feet::grit;
use crate::synth::{
    curve::{decay, rise},
    dice::Dice,
    friction::{rustle, scrape, whoosh},
    impact::{BEDROCK, PEBBLE, PLATE, SHARD, STEEL, WOOD, burst, squelch, thud},
    signal::Signal,
};

/// The bending modes of the pick's head. It is the same pick in every take.
const HEAD_HZ: [f32; 7] = [1130.0, 1870.0, 2790.0, 3610.0, 4930.0, 6420.0, 8350.0];

/// The head, ringing for `ring` seconds, and the haft jarring in the hand.
pub fn pick(ring: f32, dice: &mut Dice) -> Signal {
    let mut head = Signal::new();
    for hz in HEAD_HZ {
        // The haft holds the lowest modes back.
        let gain = dice.between(0.25, 1.0).copysign(dice.signed()) * (hz / HEAD_HZ[2]).min(1.0);
        let ring = dice.around(ring, 0.3) * (HEAD_HZ[2] / hz).powf(0.4);
        head.mode(0.0, dice.around(hz, 0.012), gain, ring);
    }
    Signal::new()
        .with(0.0, 0.0, head)
        .with(0.001, -4.0, WOOD.struck(290.0, dice))
}

/// `count` chips that reach the floor over `seconds` and bounce there.
pub fn chips(seconds: f32, count: u32, lowest_hz: f32, dice: &mut Dice) -> Signal {
    let mut floor = Signal::new();
    for _ in 0..count {
        let hz = dice.octaves(lowest_hz, 4.0 * lowest_hz);
        let chip = PEBBLE.bouncing(hz, dice.between(0.05, 0.16), dice);
        floor.add(
            seconds * dice.between(0.0, 1.0).powi(2),
            dice.between(-12.0, 0.0),
            &chip,
        );
    }
    floor
}

pub fn swing(dice: &mut Dice) -> Signal {
    Signal::new().with(0.0, -17.0, rustle(0.2, dice)).with(
        0.0,
        0.0,
        whoosh(
            dice.around(0.3, 0.12),
            dice.by_take(&[620.0, 780.0, 540.0, 700.0]),
            dice,
        ),
    )
}

pub fn pick_rock(dice: &mut Dice) -> Signal {
    Signal::new()
        .with(0.0, 0.0, burst(0.025, 1200.0, 10_000.0, dice))
        .with(0.0, -2.0, pick(dice.around(0.26, 0.3), dice))
        .with(0.0, 0.0, BEDROCK.struck(dice.around(190.0, 0.2), dice))
        .with(0.0, -5.0, thud(90.0, 0.17, dice))
        // The rock cracks on after the blow.
        .with(
            0.004,
            -6.0,
            PEBBLE
                .ringing(0.6)
                .shower(0.11, 60.0, (600.0, 4500.0), dice),
        )
        .with(0.05, -23.0, grit(0.55, dice))
        .with(
            dice.between(0.24, 0.34),
            -14.0,
            chips(0.25, 5, 1100.0, dice),
        )
        .saturated(2.0)
}

pub fn pick_clay(dice: &mut Dice) -> Signal {
    Signal::new()
        .with(0.0, 0.0, thud(92.0, 0.2, dice))
        .with(0.0, -9.0, pick(0.035, dice).lowpass(2500.0))
        .with(0.0, -7.0, scrape(0.08, 1300.0, dice))
        .with(0.01, -8.0, squelch(0.12, 450.0, dice))
        .with(dice.between(0.15, 0.22), -12.0, squelch(0.17, 700.0, dice))
        .with(dice.between(0.36, 0.42), -15.0, thud(170.0, 0.08, dice))
        .with(dice.between(0.45, 0.55), -20.0, thud(230.0, 0.06, dice))
        .saturated(1.3)
}

pub fn pick_crystal(dice: &mut Dice) -> Signal {
    Signal::new()
        .with(0.0, -1.0, burst(0.02, 2500.0, 13_000.0, dice))
        .with(0.0, -5.0, pick(0.2, dice))
        .with(0.0, -1.0, BEDROCK.struck(240.0, dice))
        .with(
            0.002,
            -8.0,
            SHARD
                .ringing(2.0)
                .struck(dice.octaves(1500.0, 2400.0), dice),
        )
        .with(
            0.0,
            -4.0,
            SHARD
                .ringing(2.0)
                .struck(dice.octaves(1250.0, 1800.0), dice),
        )
        .with(
            0.0,
            -6.0,
            SHARD
                .ringing(3.5)
                .struck(dice.octaves(2100.0, 2900.0), dice),
        )
        .with(
            0.004,
            -2.0,
            SHARD
                .ringing(0.3)
                .shower(0.12, 45.0, (2500.0, 8000.0), dice),
        )
        .with(
            dice.between(0.22, 0.3),
            -12.0,
            SHARD.ringing(0.7).shower(0.6, 44.0, (2800.0, 7500.0), dice),
        )
        .saturated(1.6)
}

pub fn pick_metal(dice: &mut Dice) -> Signal {
    Signal::new()
        .with(0.0, -2.0, burst(0.015, 1500.0, 12_000.0, dice))
        .with(0.0, -2.0, pick(0.55, dice))
        .with(
            0.0,
            0.0,
            PLATE.ringing(3.5).struck(dice.around(205.0, 0.2), dice),
        )
        .with(0.0, -4.0, STEEL.ringing(2.5).struck(640.0, dice))
        .with(0.015, -16.0, scrape(0.09, 4200.0, dice))
        .with(0.04, -17.0, STEEL.ringing(0.5).bouncing(1500.0, 0.05, dice))
        .saturated(1.6)
}

pub fn knock(dice: &mut Dice) -> Signal {
    let hz = dice.around(175.0, 0.15);
    let mut raps = Signal::new();
    for (at, db) in [(0.0, -2.0), (dice.around(0.2, 0.15), 0.0)] {
        let rap = Signal::new()
            .with(
                0.0,
                0.0,
                BEDROCK.ringing(1.3).struck(hz, dice).lowpass(2400.0),
            )
            .with(0.0, -3.0, thud(150.0, 0.13, dice))
            .with(0.0, -4.0, PEBBLE.ringing(1.5).struck(3.4 * hz, dice))
            .with(0.0, -9.0, pick(0.1, dice))
            .with(0.0, -8.0, burst(0.012, 900.0, 6000.0, dice));
        raps.add(at, db, &rap);
    }
    raps.saturated(1.6)
}

pub fn debris(dice: &mut Dice) -> Signal {
    Signal::new()
        .with(0.0, -5.0, thud(115.0, 0.14, dice))
        .with(
            0.0,
            -2.0,
            BEDROCK
                .ringing(0.7)
                .bouncing(dice.octaves(260.0, 420.0), dice.around(0.14, 0.3), dice),
        )
        .with(0.02, 0.0, chips(0.5, 11, 650.0, dice))
        .with(0.0, -9.0, PEBBLE.shower(0.7, 70.0, (1200.0, 5000.0), dice))
        .with(0.05, -18.0, grit(1.0, dice))
}

pub fn clay_place(dice: &mut Dice) -> Signal {
    let pat = dice.between(0.19, 0.28);
    Signal::new()
        .with(0.0, 0.0, thud(80.0, 0.22, dice))
        .with(0.0, -2.0, burst(0.06, 400.0, 2600.0, dice))
        .with(0.012, -7.0, squelch(0.2, dice.around(480.0, 0.25), dice))
        .with(pat, -7.0, thud(145.0, 0.1, dice))
        .with(pat, -11.0, burst(0.04, 500.0, 2000.0, dice))
        .with(pat + 0.03, -17.0, squelch(0.15, 900.0, dice))
}

/// A prism that is only brushed: no crack and no splinters, and its neighbours take up the note.
pub fn crystal_ring(dice: &mut Dice) -> Signal {
    let hz = dice.by_take(&[1870.0, 2490.0, 1660.0, 2220.0, 2960.0]);
    let mut prisms = Signal::new();
    for (ratio, gain, swell) in [
        (1.0, 1.0, 0.002),
        (1.34, 0.7, 0.09),
        (1.78, 0.55, 0.2),
        (2.76, 0.45, 0.002),
    ] {
        let (hz, ring) = (dice.around(hz * ratio, 0.01), dice.around(1.9, 0.15));
        for (hz, gain) in [(hz, gain), (hz + dice.between(2.0, 7.0), 0.5 * gain)] {
            prisms.partial(0.0, ring, |t| (hz, gain * rise(t, swell) * decay(t, ring)));
        }
    }
    prisms
        .beside(-5.0, SHARD.ringing(1.5).struck(1.5 * hz, dice))
        .beside(-16.0, scrape(0.07, 4800.0, dice))
}
