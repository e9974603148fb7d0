//! The Listener's voice while it sleeps, searches and withdraws.

use super::{SLACK, rattle};
use crate::synth::{
    curve::hump,
    dice::Dice,
    impact::squelch,
    signal::Signal,
    throat::{AH, EE, EH, MM, OH, OO, Throat, UH, Utterance, Vowel},
};

pub fn breath(dice: &mut Dice) -> Signal {
    let drawn = dice.around(1.25, 0.1);
    let whistle = dice.around(940.0, 0.15);
    let wheeze = Utterance {
        seconds: drawn,
        pitch: &[(0.2, 0.8 * whistle), (0.9, whistle)],
        voice: &[(0.35, 0.0), (0.75, 0.45), (0.95, 0.0)],
        air: &[
            (0.0, 0.0),
            (0.3, 0.6),
            (0.42, 0.2),
            (0.55, 0.8),
            (0.85, 1.0),
            (1.0, 0.0),
        ],
        mouth: &[(0.0, OH), (1.0, EE)],
    };
    let out = drawn + dice.between(0.25, 0.4);
    Signal::new()
        .with(0.0, -9.0, SLACK.utter(wheeze, dice))
        .with(out - 0.1, -17.0, squelch(0.1, 1100.0, dice))
        .with(
            out,
            -8.0,
            Throat {
                length: 1.6,
                effort: 0.0,
                ..SLACK
            }
            .breathe(1.7, 0.2, [AH, OO], dice),
        )
        .with(out + 0.1, 0.0, rattle(1.5, 21.0, dice))
}

/// One syllable of something that remembers speech: a consonant, then a vowel that is half whispered.
fn syllable(seconds: f32, [from, to]: [f32; 2], vowel: Vowel, dice: &mut Dice) -> Signal {
    let voiced = dice.one_of(&[0.0, 0.35, 0.6, 0.8]);
    let sound = Utterance {
        seconds,
        pitch: &[(0.0, from), (1.0, to)],
        voice: &[(0.0, 0.0), (0.25, voiced), (0.6, 0.8 * voiced), (1.0, 0.0)],
        air: &[(0.0, 0.0), (0.15, 0.3), (0.7, 0.22), (1.0, 0.0)],
        mouth: &[
            (0.0, dice.one_of(&[MM, EE, OO])),
            (0.35, vowel),
            (0.65, vowel),
            (1.0, dice.one_of(&[MM, UH, EE])),
        ],
    };
    let (length, hz, db) = dice.one_of(&[
        (0.09, 4600.0, -17.0),
        (0.08, 2300.0, -15.0),
        (0.02, 1400.0, -9.0),
        (0.015, 3300.0, -11.0),
    ]);
    let consonant = Signal::noise(length, dice)
        .swept(3.0, |_| hz)
        .lowpass(1.6 * hz)
        .shaped(|t| hump(t, 0.4 * length, length));
    Signal::new().with(0.0, db, consonant).with(
        0.75 * length,
        8.0 * (voiced - 0.8),
        SLACK.utter(sound, dice),
    )
}

pub fn mutter(dice: &mut Dice) -> Signal {
    let top = dice.between(215.0, 270.0);
    let mut phrase = Signal::new();
    let mut at = 0.0;
    while at < 1.15 {
        let seconds = dice.between(0.12, 0.24);
        let hz = top * dice.around(1.0 - 0.15 * at, 0.08);
        let sound = syllable(
            seconds,
            [hz, 0.92 * hz],
            dice.one_of(&[AH, EH, EE, OH, UH]),
            dice,
        );
        // It sticks on a syllable, and repeats it more exactly than a person could.
        for repeat in 0..dice.one_of(&[1u8, 1, 1, 3]) {
            phrase.add(
                at,
                20.0 * sound.peak().log10() - 2.0 * f32::from(repeat),
                &sound,
            );
            at += 0.9 * sound.seconds();
        }
        at += dice.one_of(&[0.0, 0.0, 0.12]);
    }
    // It ends on a question.
    let question = syllable(
        0.42,
        [0.8 * top, 1.5 * top],
        dice.by_take(&[OH, EH, OO, AH]),
        dice,
    );
    phrase
        .with(at, -2.0, question)
        .with(at + 0.25, -13.0, rattle(0.35, 24.0, dice))
}

/// A long falling sob, with a second voice that slides out of tune with the first.
pub fn moan(dice: &mut Dice) -> Signal {
    let seconds = dice.around(2.7, 0.1);
    let hz = dice.by_take(&[290.0, 335.0]);
    let sob = dice.between(0.4, 0.55);
    let mut voices = Signal::new();
    for (length, end, db) in [(1.25, 0.58, 0.0), (1.6, 0.54, -7.0)] {
        let lament = Utterance {
            seconds,
            pitch: &[
                (0.0, 0.75 * hz),
                (0.16, hz),
                (sob, 0.8 * hz),
                (sob + 0.06, 0.93 * hz),
                (0.95, end * hz),
            ],
            voice: &[
                (0.0, 0.0),
                (0.15, 1.0),
                (sob - 0.08, 0.7),
                (sob, 0.15),
                (sob + 0.07, 0.85),
                (0.95, 0.0),
            ],
            air: &[
                (0.0, 0.0),
                (0.1, 0.15),
                (sob, 0.25),
                (0.85, 0.15),
                (1.0, 0.0),
            ],
            mouth: &[(0.0, MM), (0.2, OH), (sob, OO), (sob + 0.12, AH), (0.9, OO)],
        };
        voices.add(
            0.0,
            db,
            &Throat {
                length,
                tremor: 0.022,
                ..SLACK
            }
            .utter(lament, dice),
        );
    }
    voices.with(0.75 * seconds, -14.0, rattle(0.9, 17.0, dice))
}
