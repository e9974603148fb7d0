//! Switches, menus and the two pieces that frame a descent, made of the cave's own materials.

use super::{
    ambience,
    stones::{chime, drone, glints, sung},
};
use crate::synth::{
    curve::{hump, note},
    dice::Dice,
    friction::{rustle, scrape, whoosh},
    impact::{BEDROCK, PEBBLE, STEEL, WOOD, burst, thud},
    signal::Signal,
    throat::{AH, OO, Throat},
};

/// A sprung switch, pressed and let go.
pub fn lamp_click(dice: &mut Dice) -> Signal {
    let release = dice.by_take(&[0.055, 0.075, 0.065]);
    Signal::new()
        .with(0.0, 0.0, WOOD.struck(1500.0, dice))
        .with(0.0, -5.0, burst(0.006, 2500.0, 10_000.0, dice))
        .with(0.0, -10.0, WOOD.ringing(0.6).struck(420.0, dice))
        .with(0.001, -17.0, STEEL.struck(3900.0, dice))
        .with(release, -6.0, WOOD.struck(2100.0, dice))
        .with(release, -12.0, burst(0.005, 3000.0, 10_000.0, dice))
}

/// One pebble touched to another.
pub fn menu_move(dice: &mut Dice) -> Signal {
    Signal::new()
        .with(
            0.0,
            0.0,
            PEBBLE
                .ringing(1.6)
                .struck(dice.by_take(&[900.0, 1020.0, 960.0]), dice),
        )
        .with(0.0, -7.0, WOOD.struck(330.0, dice))
        .with(0.004, -21.0, scrape(0.06, 2600.0, dice))
}

pub fn menu_choose(dice: &mut Dice) -> Signal {
    Signal::new()
        .with(0.0, -3.0, BEDROCK.struck(220.0, dice).lowpass(2500.0))
        .with(0.0, -5.0, thud(95.0, 0.16, dice))
        .with(0.0, -2.0, chime(note(64), 0.8, dice))
        .with(
            dice.by_take(&[0.07, 0.09]),
            -3.0,
            chime(note(71), 0.9, dice),
        )
}

/// A thumb finds the corner, damp paper buckles as it goes over, and the leaf is laid flat.
pub fn page_turn(dice: &mut Dice) -> Signal {
    let over = dice.by_take(&[0.36, 0.43, 0.32, 0.39]);
    let creases = WOOD
        .ringing(0.25)
        .shower(over, 34.0, (1500.0, 5500.0), dice);
    Signal::new()
        .with(0.0, -7.0, scrape(0.11, 3400.0, dice))
        .with(0.07, -3.0, creases)
        .with(0.08, -3.0, rustle(over, dice))
        .with(0.12, -9.0, whoosh(over - 0.08, 900.0, dice))
        .with(over, 0.0, burst(0.07, 350.0, 2600.0, dice))
        .with(over + 0.02, -11.0, scrape(0.15, 2700.0, dice))
}

/// A low open fifth, over which far-off stones try notes that do not belong to it.
pub fn title_drone(dice: &mut Dice) -> Signal {
    const PERIOD: f32 = 16.0;
    let mut bed = Signal::new()
        .with(
            0.0,
            -3.0,
            drone(note(33), &[1.0, 2.0, 3.0, 4.0, 6.0, 7.0, 9.0], PERIOD, dice),
        )
        .with(
            0.0,
            -7.0,
            drone(note(52), &[1.0, 2.0, 3.0, 5.18], PERIOD, dice),
        )
        .with(9.5, -10.0, ambience::groan(dice));
    for (at, midi) in [(0.5, 64), (3.0, 65), (7.0, 60), (11.5, 63)] {
        bed.add(
            at,
            -11.0,
            &sung(note(midi), 6.0, |t| hump(t, 2.5, 6.0), dice).lowpass(2400.0),
        );
    }
    for at in [2.2, 6.1, 7.0, 13.4] {
        bed.add(at, dice.between(-27.0, -21.0), &ambience::drip(dice));
    }
    bed.wrapped(PERIOD)
}

/// A held breath let go, and a suspended chord that resolves to the major.
pub fn escape(dice: &mut Dice) -> Signal {
    const SECONDS: f32 = 7.0;
    const RESOLVES: f32 = 2.3;
    let throat = Throat {
        length: 0.96,
        effort: 0.1,
        jitter: 0.0,
        tearing: 0.0,
        tremor: 0.0,
    };
    let mut piece = Signal::new()
        .with(0.0, -13.0, throat.breathe(1.8, 0.15, [AH, OO], dice))
        .with(0.7, -5.0, sung(note(62), 2.2, |t| hump(t, 0.9, 2.2), dice))
        .with(RESOLVES, -9.0, chime(note(73), 4.0, dice))
        .with(RESOLVES + 0.5, -12.0, chime(note(76), 3.5, dice))
        .with(RESOLVES + 1.0, -12.0, chime(note(81), 3.0, dice))
        .with(RESOLVES, -19.0, glints(&[57, 61, 64, 71], 3.5, dice));
    for (at, midi, db) in [
        (0.0, 45, -2.0),
        (0.2, 52, -5.0),
        (0.45, 57, -6.0),
        (RESOLVES - 0.2, 61, -4.0),
        (RESOLVES + 0.3, 71, -11.0),
    ] {
        let seconds = SECONDS - at;
        piece.add(
            at,
            db,
            &sung(
                note(midi),
                seconds,
                |t| hump(t, 0.25 * seconds, seconds),
                dice,
            ),
        );
    }
    piece
}
