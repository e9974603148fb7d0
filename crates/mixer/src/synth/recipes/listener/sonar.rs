//! The clicks with which the Listener sounds the cave.

use super::SLACK;
use crate::synth::{
    curve::{decay, rise},
    dice::Dice,
    impact::{burst, thud},
    signal::Signal,
    throat::{EH, UH},
};

/// A run of tongue clicks, as the mouth changes shape behind them.
pub fn click(dice: &mut Dice) -> Signal {
    let (count, mut gap, pace) = dice.by_take(&[
        (9, 0.19, 0.8),
        (8, 0.05, 1.27),
        (4, 0.21, 1.0),
        (12, 0.11, 0.93),
    ]);
    let (from, to) = (dice.octaves(750.0, 1000.0), dice.octaves(1100.0, 1700.0));
    let mut run = Signal::new();
    let mut at = 0.0;
    for n in 0..count {
        let hz = dice.around(from + (to - from) * n as f32 / count as f32, 0.05);
        let snap = burst(0.004, 500.0, 9000.0, dice);
        let click = Signal::new()
            .with(
                0.0,
                0.0,
                snap.clone().resonated([hz, 2.3 * hz, 3.7 * hz], 20.0),
            )
            .with(0.0, -9.0, snap.clone().resonated([270.0, 610.0], 12.0))
            .with(0.0, -7.0, snap)
            .with(0.009, -19.0, burst(0.012, 2500.0, 7000.0, dice));
        run.add(at, dice.between(-5.0, 0.0), &click);
        at += dice.around(gap, 0.12);
        gap *= pace;
    }
    run.with(
        0.3 * at,
        -28.0,
        SLACK.breathe(0.7 * at + 0.2, 0.7, [UH, EH], dice),
    )
}

/// One crack with a falling chirp in it, and the ear membranes ringing after.
///
/// A player has to know it at once, so every take has the same shape and nearly the same pitch.
pub fn ping(dice: &mut Dice) -> Signal {
    const CHIRP: f32 = 0.09;
    const MEMBRANE: [(f32, f32); 5] = [
        (1.0, 1.0),
        (1.07, 0.8),
        (1.59, 0.7),
        (2.14, 0.45),
        (2.65, 0.25),
    ];
    let hz = dice.by_take(&[2350.0, 2440.0, 2270.0]);
    let mut chirp = Signal::new();
    for (n, gain) in [(1.0, 1.0), (1.5, 0.5), (2.0, 0.3)] {
        chirp.partial(0.0, CHIRP, |t| {
            let fall = 0.4 + 2.6 * decay(t, 2.2 * CHIRP);
            (n * hz * fall, gain * rise(t, 0.002) * rise(CHIRP - t, 0.04))
        });
    }
    let mut membranes = Signal::new();
    for (ratio, gain) in MEMBRANE {
        let ring = dice.around(1.1, 0.1) / ratio;
        // They slacken as they open, which no metal or crystal does.
        membranes.partial(0.0, ring, |t| {
            (
                hz * ratio * (1.0 - 0.13 * rise(t, 0.7)),
                gain * rise(t, 0.004) * decay(t, ring),
            )
        });
    }
    // The mouth's low knock is what carries round corners.
    let mouth = burst(0.006, 400.0, 9000.0, dice).resonated([620.0, 1080.0, 1700.0], 25.0);
    Signal::new()
        .with(0.0, 0.0, burst(0.02, 1500.0, 12_000.0, dice))
        .with(0.0, -1.0, mouth)
        .with(0.0, -9.0, thud(110.0, 0.12, dice))
        .with(0.002, -3.0, chirp)
        .with(0.01, -6.0, membranes)
        .saturated(1.8)
}
