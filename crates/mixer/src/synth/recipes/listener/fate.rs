//! The Listener under a falling roof. Pain strips the harshness off, and a child's voice is left.

use super::{
    hunt::{STRAINED, harsh},
    rattle,
};
use crate::synth::{
    curve::rise,
    dice::Dice,
    impact::{PEBBLE, WOOD, squelch, thud},
    recipes::feet::grit,
    signal::Signal,
    throat::{AH, EH, MM, OH, Throat, UH, Utterance},
};

const CHILD: Throat = Throat {
    length: 0.78,
    effort: 0.65,
    jitter: 0.008,
    tearing: 0.0,
    tremor: 0.03,
};

/// Bone gives, and a howl breaks into three sobs.
pub fn wounded(dice: &mut Dice) -> Signal {
    let hz = dice.by_take(&[620.0, 700.0]);
    let seconds = dice.around(1.35, 0.08);
    let howl = Utterance {
        seconds,
        pitch: &[
            (0.0, 0.6 * hz),
            (0.12, 1.35 * hz),
            (0.55, 1.2 * hz),
            (1.0, 0.6 * hz),
        ],
        voice: &[(0.0, 0.0), (0.04, 1.0), (0.65, 0.8), (1.0, 0.0)],
        air: &[(0.0, 0.0), (0.03, 0.4), (0.8, 0.25), (1.0, 0.0)],
        mouth: &[(0.0, EH), (0.2, AH), (0.7, AH), (1.0, OH)],
    };
    let torn = harsh(STRAINED.utter(howl, dice), 74.0, dice);
    let mut cry = Signal::new()
        .with(0.0, -4.0, WOOD.shower(0.12, 18.0, (500.0, 2200.0), dice))
        .with(0.02, -9.0, squelch(0.3, 500.0, dice))
        .with(0.06, 0.0, torn)
        .with(0.06, -7.0, CHILD.utter(howl, dice));
    let mut at = seconds + 0.15;
    for (share, db) in [(0.8, -7.0), (0.72, -9.0), (0.62, -12.0)] {
        let sob = Utterance {
            seconds: dice.around(0.24, 0.15),
            pitch: &[(0.0, share * hz), (1.0, 0.75 * share * hz)],
            voice: &[(0.0, 0.0), (0.2, 0.9), (0.9, 0.0)],
            air: &[(0.0, 0.0), (0.1, 0.5), (1.0, 0.0)],
            mouth: &[(0.0, EH), (1.0, UH)],
        };
        cry.add(
            at,
            db,
            &Throat {
                length: 1.1,
                ..CHILD
            }
            .utter(sob, dice),
        );
        at += sob.seconds + 0.07;
    }
    cry.with(at, -15.0, rattle(0.6, 19.0, dice))
}

/// One long cry, in which the great throat gives way to a small one. Rock cuts it off as it rises.
pub fn buried(dice: &mut Dice) -> Signal {
    const CUT: f32 = 4.2;
    let cry = |pitch| Utterance {
        seconds: CUT,
        pitch,
        voice: &[
            (0.0, 0.0),
            (0.04, 1.0),
            (0.5, 0.9),
            (0.58, 0.4),
            (0.68, 1.0),
        ],
        air: &[(0.0, 0.0), (0.03, 0.35), (0.6, 0.12)],
        mouth: &[
            (0.0, UH),
            (0.1, AH),
            (0.45, OH),
            (0.58, MM),
            (0.68, AH),
            (1.0, EH),
        ],
    };
    let high = cry(&[
        (0.0, 420.0),
        (0.1, 760.0),
        (0.4, 640.0),
        (0.6, 440.0),
        (1.0, 660.0),
    ]);
    let low = cry(&[(0.0, 165.0), (0.1, 270.0), (0.6, 180.0)]);
    let great = (STRAINED.utter(high, dice)).beside(
        -2.0,
        Throat {
            length: 1.6,
            ..STRAINED
        }
        .utter(low, dice),
    );
    let great = harsh(great, 66.0, dice).shaped(|t| rise(0.68 * CUT - t, 0.45 * CUT));
    let small = CHILD.utter(high, dice).shaped(|t| rise(t - 0.5, 2.0));
    let voice = great.beside(-6.0, small).damped(CUT, 0.015);
    Signal::new()
        .with(0.0, 0.0, voice)
        .with(CUT - 0.02, -2.0, thud(44.0, 0.5, dice))
        .with(CUT, -20.0, PEBBLE.shower(0.5, 25.0, (400.0, 2000.0), dice))
        .with(CUT + 0.1, -32.0, grit(1.0, dice))
}
