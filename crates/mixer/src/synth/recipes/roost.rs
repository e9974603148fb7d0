//! Roosts: a crowd of small leathery things, all far above the Listener in pitch.

use crate::synth::{
    curve::{hump, sine},
    dice::Dice,
    friction,
    impact::{WOOD, burst},
    signal::Signal,
};

/// One pair of wings, beating for `seconds`.
fn flutter(seconds: f32, dice: &mut Dice) -> Signal {
    let (gap, hz) = (dice.between(0.055, 0.09), dice.octaves(450.0, 900.0));
    let mut wings = Signal::new();
    let mut at = 0.0;
    while at < seconds {
        wings.add(
            at,
            dice.between(-4.0, 0.0),
            &burst(0.09, hz, 3.0 * hz, dice),
        );
        at += dice.around(gap, 0.1);
    }
    wings.shaped(|t| hump(t, 0.3 * seconds, seconds + gap))
}

/// One cry, which arches over `hz` and warbles.
fn squeal(seconds: f32, hz: f32, dice: &mut Dice) -> Signal {
    let (warble, top) = (dice.between(17.0, 27.0), dice.between(0.15, 0.4) * seconds);
    let mut cry = Signal::new();
    for (n, gain) in [(1.0, 1.0), (2.0, 0.5), (3.0, 0.2)] {
        cry.partial(0.0, seconds, |t| {
            let arch = hump(t, top, seconds);
            (
                n * hz * (0.7 + 0.3 * arch + 0.035 * sine(warble * t)),
                gain * arch,
            )
        });
    }
    cry
}

pub fn rustle(dice: &mut Dice) -> Signal {
    let seconds = dice.around(1.0, 0.15);
    let mut roost = Signal::new()
        .with(0.0, -9.0, friction::rustle(seconds, dice))
        .with(
            0.0,
            -10.0,
            WOOD.shower(seconds, 22.0, (2800.0, 6000.0), dice),
        );
    for (share, db) in [(0.0, 0.0), (0.3, -4.0), (0.55, -7.0)] {
        let at = share * seconds + dice.between(0.0, 0.1);
        roost.add(at, db, &flutter(dice.between(0.25, 0.4), dice));
        roost.add(
            at + dice.between(0.05, 0.3),
            db - 13.0,
            &squeal(0.05, dice.octaves(4200.0, 6200.0), dice),
        );
    }
    roost
}

/// One cries out, the rest take it up, and all of them leave the roof.
pub fn shriek(dice: &mut Dice) -> Signal {
    const SECONDS: f32 = 1.9;
    const MOST: f32 = 42.0;
    let alarm = |t| hump(t, 0.35, SECONDS);
    let mut roost = Signal::new().with(0.0, 2.0, squeal(0.35, dice.around(3100.0, 0.1), dice));
    for at in dice.events(SECONDS, MOST, |t| MOST * alarm(t)) {
        let cry = squeal(dice.between(0.1, 0.4), dice.octaves(1900.0, 5200.0), dice);
        roost.add(at, dice.between(-14.0, -6.0) + 6.0 * alarm(at), &cry);
    }
    for _ in 0..7 {
        roost.add(
            dice.between(0.15, 1.3),
            dice.between(-5.0, 1.0),
            &flutter(0.9, dice),
        );
    }
    roost.saturated(1.5)
}
