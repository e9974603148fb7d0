//! The Listener's voice in a hunt, which alone is harsh.

use super::{SLACK, rattle};
use crate::synth::{
    curve::{Wander, sine},
    dice::Dice,
    friction::{scrape, whoosh},
    impact::{WOOD, burst, squelch, thud},
    recipes::feet::grit,
    signal::Signal,
    throat::{AH, EE, EH, OH, OO, Throat, UH, Utterance},
};

pub(super) const STRAINED: Throat = Throat {
    length: 1.12,
    effort: 0.9,
    jitter: 0.018,
    tearing: 0.7,
    tremor: 0.02,
};

/// Chops a voice at about `hz`, as a scream does.
pub(super) fn harsh(voice: Signal, hz: f32, dice: &mut Dice) -> Signal {
    // An even chop sounds like a machine, so both its rate and its depth stumble.
    let [slip, stumble, depth] =
        [7.0, 45.0, 25.0].map(|rate| Wander::new(voice.seconds(), rate, dice));
    voice.saturated(2.2).shaped(|t| {
        let turns = hz * t + slip.at(t) + 0.25 * stumble.at(t);
        (1.0 + (0.7 + 0.25 * depth.at(t)) * sine(turns)).powi(2) * stumble.gain(t, 2.0)
    })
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

/// A yelp that loses its harshness and sinks to a whine, over two stumbling steps.
pub fn recoil(dice: &mut Dice) -> Signal {
    let hz = dice.by_take(&[760.0, 900.0, 680.0]);
    let yelp = Utterance {
        seconds: 0.24,
        pitch: &[(0.0, 0.6 * hz), (0.3, 1.3 * hz), (1.0, hz)],
        voice: &[(0.0, 0.0), (0.08, 1.0), (0.6, 0.8), (1.0, 0.0)],
        air: &[(0.0, 0.0), (0.05, 0.5), (1.0, 0.0)],
        mouth: &[(0.0, EE), (0.5, AH)],
    };
    let whine = Utterance {
        seconds: dice.around(0.85, 0.1),
        pitch: &[
            (0.0, hz),
            (0.3, 0.7 * hz),
            (0.42, 0.85 * hz),
            (1.0, 0.4 * hz),
        ],
        voice: &[
            (0.0, 0.0),
            (0.1, 1.0),
            (0.33, 0.2),
            (0.45, 0.7),
            (0.95, 0.0),
        ],
        air: &[(0.0, 0.0), (0.1, 0.2), (0.7, 0.3), (1.0, 0.0)],
        mouth: &[(0.0, EH), (0.5, EE), (1.0, OO)],
    };
    let winded = Throat {
        effort: 0.5,
        tearing: 0.2,
        tremor: 0.05,
        ..STRAINED
    };
    Signal::new()
        .with(0.0, 0.0, harsh(STRAINED.utter(yelp, dice), 80.0, dice))
        .with(0.17, -6.0, winded.utter(whine, dice))
        .with(dice.between(0.22, 0.28), -6.0, super::step(dice))
        .with(0.35, -14.0, scrape(0.3, 1200.0, dice))
        .with(dice.between(0.5, 0.6), -8.0, super::step(dice))
        .with(0.85, -16.0, rattle(0.45, 20.0, dice))
}

/// A snort, a gasp, and then a roar that climbs, far below the shriek that starts a hunt.
pub fn fury(dice: &mut Dice) -> Signal {
    const STARTS: f32 = 0.62;
    let seconds = dice.around(2.2, 0.08);
    let root = dice.by_take(&[160.0, 178.0]);
    let mut voices = Signal::new();
    for (ratio, length, db) in [(1.0, 1.8, 0.0), (1.41, 1.45, -2.0), (3.1, 1.1, -7.0)] {
        let hz = root * ratio;
        let roar = Utterance {
            seconds,
            pitch: &[(0.0, 0.7 * hz), (0.2, hz), (0.8, 1.5 * hz), (1.0, 0.9 * hz)],
            voice: &[(0.0, 0.0), (0.08, 0.7), (0.75, 1.0), (0.98, 0.0)],
            air: &[(0.0, 0.0), (0.05, 0.5), (0.85, 0.45), (1.0, 0.0)],
            mouth: &[(0.0, OH), (0.35, AH), (0.8, EH), (1.0, UH)],
        };
        voices.add(0.0, db, &Throat { length, ..STRAINED }.utter(roar, dice));
    }
    Signal::new()
        .with(0.0, -10.0, SLACK.breathe(0.2, 0.2, [AH, UH], dice))
        .with(0.27, -8.0, SLACK.breathe(0.32, 0.8, [OH, EE], dice))
        .with(STARTS, 0.0, harsh(voices, dice.between(44.0, 54.0), dice))
        .with(STARTS + 0.9 * seconds, -12.0, rattle(0.5, 26.0, dice))
}
