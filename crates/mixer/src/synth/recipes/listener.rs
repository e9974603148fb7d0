//! The Listener: a person's vowels and a person's pitch, from a throat far too long for them.
//!
//! Until it hunts, its pulses come at under 30 or over 150 a second. The rates between are what the
//! ear takes for alarm, and only [`harsh`] brings them in.

use super::feet::grit;
use crate::synth::{
    curve::{Wander, hump, sine},
    dice::Dice,
    friction::{scrape, stick_slip, whoosh},
    impact::{WOOD, burst, squelch, thud},
    signal::Signal,
    throat::{AH, EE, EH, MM, OH, OO, Throat, UH, Utterance, Vowel},
};

const SLACK: Throat = Throat {
    length: 1.35,
    effort: 0.35,
    jitter: 0.012,
    tearing: 0.0,
    tremor: 0.012,
};
const STRAINED: Throat = Throat {
    length: 1.12,
    effort: 0.9,
    jitter: 0.018,
    tearing: 0.7,
    tremor: 0.02,
};

/// Chops a voice at about `hz`, as a scream does.
fn harsh(voice: Signal, hz: f32, dice: &mut Dice) -> Signal {
    // An even chop sounds like a machine, so both its rate and its depth stumble.
    let [slip, stumble, depth] =
        [7.0, 45.0, 25.0].map(|rate| Wander::new(voice.seconds(), rate, dice));
    voice.saturated(2.2).shaped(|t| {
        let turns = hz * t + slip.at(t) + 0.25 * stumble.at(t);
        (1.0 + (0.7 + 0.25 * depth.at(t)) * sine(turns)).powi(2) * stumble.gain(t, 2.0)
    })
}

/// Phlegm flapping in the airway at about `rate` a second.
fn rattle(seconds: f32, rate: f32, dice: &mut Dice) -> Signal {
    let cavities = [290.0, 560.0, 930.0, 1750.0, 2500.0].map(|hz| dice.around(hz, 0.1));
    stick_slip(
        seconds,
        &[(0.0, 0.7 * rate), (0.3, rate), (1.0, 0.45 * rate)],
        0.2,
        dice,
    )
    .resonated(cavities, 14.0)
    .lowpass(2200.0)
}

pub fn step(dice: &mut Dice) -> Signal {
    let mut step = Signal::new()
        .with(0.0, 0.0, thud(68.0, 0.22, dice))
        .with(0.002, -3.0, burst(0.05, 450.0, 2600.0, dice))
        .with(0.01, -14.0, squelch(0.08, 900.0, dice))
        .with(dice.between(0.2, 0.27), -18.0, squelch(0.12, 1400.0, dice));
    // Long nails come down one after another, and drag.
    let mut at = dice.between(0.04, 0.07);
    for _ in 0..4 {
        step.add(
            at,
            dice.between(-15.0, -7.0),
            &WOOD.ringing(1.5).struck(dice.octaves(1700.0, 2900.0), dice),
        );
        at += dice.between(0.018, 0.045);
    }
    step.with(at, dice.between(-26.0, -17.0), scrape(0.14, 3400.0, dice))
}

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

pub fn shriek(dice: &mut Dice) -> Signal {
    let seconds = dice.around(1.75, 0.1);
    let top = dice.by_take(&[880.0, 1040.0, 760.0]);
    let crack = dice.between(0.35, 0.55);
    let mut voices = Signal::new();
    // Two sets of folds a tritone apart, over a roar.
    for (ratio, length, db) in [(1.0, 0.85, 0.0), (0.71, 1.1, -3.0), (0.21, 1.5, -5.0)] {
        let hz = top * ratio;
        let scream = Utterance {
            seconds,
            pitch: &[
                (0.0, 0.45 * hz),
                (0.09, hz),
                (crack, 1.06 * hz),
                (crack + 0.02, 1.28 * hz),
                (0.72, 1.17 * hz),
                (1.0, 0.55 * hz),
            ],
            voice: &[(0.0, 0.0), (0.04, 1.0), (0.7, 0.9), (0.97, 0.0)],
            air: &[(0.0, 0.0), (0.03, 0.25), (0.8, 0.35), (1.0, 0.0)],
            mouth: &[(0.0, UH), (0.1, AH), (crack, AH), (0.7, EH), (1.0, OH)],
        };
        voices.add(0.0, db, &Throat { length, ..STRAINED }.utter(scream, dice));
    }
    Signal::new()
        .with(0.0, -11.0, STRAINED.breathe(0.2, 0.8, [OH, EE], dice))
        .with(0.19, 0.0, harsh(voices, dice.between(62.0, 88.0), dice))
}

pub fn pant(dice: &mut Dice) -> Signal {
    let throat = Throat {
        length: 1.4,
        ..STRAINED
    };
    let hz = dice.around(170.0, 0.15);
    let seconds = dice.around(0.36, 0.15);
    let snarl = Utterance {
        seconds,
        pitch: &[(0.0, hz), (0.25, 1.2 * hz), (1.0, 0.7 * hz)],
        voice: &[(0.0, 0.0), (0.15, 0.8), (0.5, 0.5), (0.9, 0.0)],
        air: &[(0.0, 0.0), (0.08, 0.7), (0.5, 0.45), (1.0, 0.0)],
        mouth: &[(0.0, dice.by_take(&[AH, EH])), (1.0, UH)],
    };
    let gasp = Utterance {
        seconds: dice.around(0.26, 0.15),
        pitch: &[(0.0, 2.8 * hz), (1.0, 4.0 * hz)],
        voice: &[(0.2, 0.0), (0.7, 0.3), (1.0, 0.0)],
        air: &[(0.0, 0.0), (0.7, 1.0), (1.0, 0.0)],
        mouth: &[(0.0, UH), (1.0, EE)],
    };
    let both = Signal::new()
        .with(0.0, 0.0, throat.utter(snarl, dice))
        .with(seconds, -7.0, throat.utter(gasp, dice));
    harsh(both, dice.between(42.0, 60.0), dice).with(
        seconds - 0.06,
        -15.0,
        squelch(0.1, 1000.0, dice),
    )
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

pub fn strike(dice: &mut Dice) -> Signal {
    let hit = dice.between(0.09, 0.12);
    let hz = dice.around(520.0, 0.2);
    let bark = Utterance {
        seconds: 0.55,
        pitch: &[(0.0, 0.7 * hz), (0.2, hz), (1.0, 0.4 * hz)],
        voice: &[(0.0, 0.0), (0.08, 1.0), (0.45, 0.7), (0.95, 0.0)],
        air: &[(0.0, 0.0), (0.05, 0.9), (1.0, 0.0)],
        mouth: &[(0.0, EH), (0.3, AH), (1.0, UH)],
    };
    Signal::new()
        .with(0.0, -6.0, whoosh(1.4 * hit, 1100.0, dice))
        .with(0.0, -4.0, harsh(STRAINED.utter(bark, dice), 70.0, dice))
        .with(hit, 2.0, thud(58.0, 0.4, dice))
        .with(hit, 0.0, burst(0.07, 400.0, 5000.0, dice))
        // Bone, cloth and what is under it.
        .with(
            hit + 0.01,
            -3.0,
            WOOD.shower(0.09, 14.0, (700.0, 2400.0), dice),
        )
        .with(hit + 0.02, -8.0, scrape(0.24, 2600.0, dice))
        .with(hit + 0.05, -9.0, squelch(0.3, 600.0, dice))
        .with(hit + 0.2, -22.0, grit(0.3, dice))
        .saturated(1.8)
}
