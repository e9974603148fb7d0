//! A player in trouble: dragged, walled in, short of air, freed, or dead.

use super::person::{CALM, IN_PAIN};
use crate::synth::{
    curve::{Wander, hump, rise},
    dice::Dice,
    friction::{rustle, scrape, stick_slip},
    impact::{PEBBLE, STEEL, WOOD, burst, squelch, thud},
    signal::Signal,
    throat::{AH, EE, EH, MM, OH, OO, Throat, UH, Utterance},
};

/// Cloth and weight over grit, with heels bumping and buckles trailing.
pub fn drag(dice: &mut Dice) -> Signal {
    let seconds = dice.around(0.95, 0.12);
    let floor = Wander::new(seconds, 14.0, dice);
    let weight = Signal::noise(seconds, dice)
        .band(55.0, 170.0)
        .shaped(|t| hump(t, 0.3 * seconds, seconds) * floor.gain(t, 5.0));
    let mut pull = Signal::new()
        .with(0.0, 0.0, scrape(seconds, 750.0, dice))
        .with(0.0, -6.0, weight)
        .with(0.0, -8.0, rustle(seconds, dice))
        .with(
            0.08,
            -5.0,
            PEBBLE
                .ringing(0.5)
                .shower(seconds, 190.0, (900.0, 5500.0), dice),
        )
        .with(
            0.2,
            -17.0,
            STEEL.shower(0.6 * seconds, 6.0, (2200.0, 4200.0), dice),
        );
    for share in [0.25, 0.55] {
        pull.add(
            dice.around(share, 0.3) * seconds,
            dice.between(-8.0, -4.0),
            &thud(100.0, 0.12, dice),
        );
    }
    pull
}

/// A grunt through shut teeth, while bonds creak and clay sucks.
pub fn struggle(dice: &mut Dice) -> Signal {
    let hz = dice.by_take(&[205.0, 240.0, 190.0, 225.0]);
    let seconds = dice.around(0.6, 0.15);
    let grunt = Utterance {
        seconds,
        pitch: &[(0.0, 0.85 * hz), (0.7, 1.2 * hz), (1.0, 0.9 * hz)],
        voice: &[(0.0, 0.0), (0.1, 0.6), (0.3, 0.4), (0.7, 1.0), (0.9, 0.0)],
        air: &[
            (0.0, 0.0),
            (0.1, 0.1),
            (0.75, 0.15),
            (0.88, 0.6),
            (1.0, 0.0),
        ],
        mouth: &[(0.0, MM), (0.45, dice.by_take(&[MM, OO, EE])), (0.85, UH)],
    };
    let bonds = stick_slip(seconds, &[(0.0, 10.0), (0.7, 26.0)], 0.2, dice)
        .resonated([520.0, 870.0, 1500.0], 9.0);
    Signal::new()
        .with(0.0, -4.0, thud(75.0, 0.2, dice))
        .with(0.0, -13.0, rustle(seconds + 0.2, dice))
        .with(
            0.03,
            0.0,
            Throat {
                tearing: 0.1,
                ..IN_PAIN
            }
            .utter(grunt, dice),
        )
        .with(0.05, -9.0, bonds)
        .with(0.3 * seconds, -8.0, squelch(0.4, 420.0, dice))
        .with(seconds, -7.0, thud(110.0, 0.14, dice))
        .with(
            seconds + 0.1,
            -14.0,
            CALM.breathe(0.25, 0.6, [UH, EE], dice),
        )
}

/// The glottis bursts open, air rushes, and the voice catches as it shuts.
fn hack(hz: f32, seconds: f32, dice: &mut Dice) -> Signal {
    let bark = Utterance {
        seconds,
        pitch: &[(0.0, 1.3 * hz), (0.9, 0.8 * hz)],
        voice: &[
            (0.0, 0.5),
            (0.18, 0.05),
            (0.5, 0.05),
            (0.65, 0.3),
            (0.9, 0.0),
        ],
        air: &[(0.0, 0.0), (0.02, 1.0), (0.2, 0.5), (0.6, 0.2), (1.0, 0.0)],
        mouth: &[(0.0, UH), (0.25, dice.one_of(&[AH, EH])), (1.0, OH)],
    };
    let raw = Throat {
        effort: 0.55,
        jitter: 0.06,
        ..CALM
    };
    raw.utter(bark, dice)
        .saturated(1.5)
        .with(0.0, -8.0, burst(0.1, 120.0, 600.0, dice))
}

pub fn cough(dice: &mut Dice) -> Signal {
    let hz = dice.around(235.0, 0.1);
    let mut fit = Signal::new();
    let mut at = 0.0;
    for n in 0..dice.by_take(&[2u8, 3, 3, 2]) {
        let seconds = dice.around(0.25, 0.15);
        let spent = f32::from(n);
        fit.add(
            at,
            -2.5 * spent,
            &hack(hz * (1.0 - 0.06 * spent), seconds, dice),
        );
        at += seconds + dice.between(0.01, 0.06);
    }
    fit.with(
        at + 0.05,
        -16.0,
        CALM.breathe(0.4, 0.7, [OH, EE], dice).highpass(600.0),
    )
}

/// Air dragged in through a tight throat, and let go shaking.
pub fn gasp(dice: &mut Dice) -> Signal {
    let hz = dice.by_take(&[360.0, 420.0, 320.0]);
    let drawn = dice.around(0.5, 0.12);
    let intake = Utterance {
        seconds: drawn,
        pitch: &[(0.0, 0.7 * hz), (0.9, 1.25 * hz)],
        voice: &[(0.1, 0.0), (0.45, 0.22), (0.85, 0.3), (0.95, 0.0)],
        air: &[(0.0, 0.0), (0.12, 0.7), (0.8, 1.0), (1.0, 0.0)],
        mouth: &[(0.0, OH), (0.4, AH), (1.0, EH)],
    };
    let shiver = Wander::new(0.8, 14.0, dice);
    let sigh = CALM
        .breathe(0.8, 0.15, [AH, OO], dice)
        .shaped(|t| shiver.gain(t, 5.0));
    Signal::new()
        .with(
            0.0,
            0.0,
            Throat {
                effort: 0.5,
                jitter: 0.04,
                ..CALM
            }
            .utter(intake, dice),
        )
        .with(0.0, -20.0, rustle(0.5, dice))
        .with(drawn + 0.12, -5.0, sigh)
}

/// Three slow raps on something hollow, each drawn in by its own ring played backward.
pub fn echo_knock(dice: &mut Dice) -> Signal {
    const LEAD: f32 = 0.16;
    // A stopped pipe has only odd modes. These lie above the stones' notes.
    let hz = dice.by_take(&[440.0, 470.0, 500.0]);
    let pipe = [1.0, 1.13, 2.9, 5.1].map(|ratio| ratio * hz);
    let gap = dice.around(0.36, 0.08);
    let mut raps = Signal::new();
    for (n, db) in [(0.0, 0.0), (1.0, -2.0), (2.15, -1.0)] {
        let indraw = Signal::noise(LEAD, dice)
            .shaped(|t| rise(t, LEAD).powi(2))
            .resonated(pipe, 30.0);
        let rap = Signal::new()
            .with(
                0.0,
                0.0,
                burst(0.008, 200.0, 2500.0, dice).resonated(pipe, 90.0),
            )
            .with(0.0, -4.0, WOOD.struck(0.5 * hz, dice))
            .with(0.0, -5.0, thud(88.0, 0.3, dice));
        raps.add(n * gap, db - 16.0, &indraw);
        raps.add(n * gap + LEAD, db, &rap);
    }
    raps
}
