//! The player's own voice and body.

use super::feet;
use crate::synth::{
    curve::{Wander, hump},
    dice::Dice,
    friction::rustle,
    impact::{STEEL, thud},
    signal::Signal,
    throat::{AH, EE, EH, MM, OH, OO, Throat, UH, Utterance},
};

pub const CALM: Throat = Throat {
    length: 0.96,
    effort: 0.15,
    jitter: 0.006,
    tearing: 0.0,
    tremor: 0.004,
};
const RAISED: Throat = Throat {
    effort: 0.65,
    tremor: 0.007,
    ..CALM
};
pub const IN_PAIN: Throat = Throat {
    effort: 0.8,
    jitter: 0.02,
    tearing: 0.35,
    tremor: 0.015,
    ..CALM
};

/// Two notes a falling minor third apart, as people call across a distance.
pub fn call(dice: &mut Dice) -> Signal {
    let hz = dice.by_take(&[277.0, 300.0, 262.0, 288.0]);
    let [first, glide, second] =
        dice.by_take(&[[EH, EE, OH], [OH, OO, OH], [AH, OO, OH], [EH, EH, EE]]);
    let turn = dice.between(0.36, 0.5);
    let hail = Utterance {
        seconds: dice.around(0.95, 0.12),
        pitch: &[
            (0.04, 0.72 * hz),
            (0.17, hz),
            (turn - 0.05, 1.02 * hz),
            (turn + 0.07, 0.85 * hz),
            (0.78, 0.83 * hz),
            (1.0, 0.66 * hz),
        ],
        voice: &[
            (0.04, 0.0),
            (0.13, 1.0),
            (turn - 0.08, 0.9),
            (turn, 0.55),
            (turn + 0.1, 0.9),
            (0.74, 0.65),
            (0.96, 0.0),
        ],
        air: &[
            (0.0, 0.0),
            (0.05, 0.3),
            (0.14, 0.09),
            (0.75, 0.07),
            (0.9, 0.13),
            (1.0, 0.0),
        ],
        mouth: &[
            (0.0, UH),
            (0.12, first),
            (turn - 0.12, first),
            (turn, glide),
            (turn + 0.12, second),
            (0.75, second),
            (1.0, OO),
        ],
    };
    RAISED.utter(hail, dice)
}

pub fn breath(dice: &mut Dice) -> Signal {
    let drawn = dice.around(0.8, 0.15);
    Signal::new()
        .with(
            0.0,
            -6.0,
            CALM.breathe(drawn, 0.65, [EH, EE], dice).highpass(700.0),
        )
        .with(
            drawn + 0.06,
            0.0,
            CALM.breathe(dice.around(1.15, 0.15), 0.2, [UH, OO], dice)
                .lowpass(2600.0),
        )
}

pub fn breath_hard(dice: &mut Dice) -> Signal {
    let drawn = dice.around(0.32, 0.15);
    let hz = dice.around(185.0, 0.08);
    let huff = Utterance {
        seconds: dice.around(0.42, 0.12),
        pitch: &[(0.0, hz), (0.6, 0.85 * hz)],
        voice: &[
            (0.05, 0.0),
            (0.18, dice.by_take(&[0.1, 0.02, 0.16, 0.05])),
            (0.55, 0.0),
        ],
        air: &[(0.0, 0.0), (0.12, 1.0), (0.4, 0.55), (1.0, 0.0)],
        mouth: &[(0.0, AH), (1.0, dice.by_take(&[UH, OH, OO]))],
    };
    let winded = Throat {
        effort: 0.4,
        jitter: 0.03,
        ..CALM
    };
    Signal::new()
        .with(
            0.0,
            -5.0,
            winded.breathe(drawn, 0.7, [UH, EH], dice).highpass(600.0),
        )
        .with(drawn + 0.02, 0.0, winded.utter(huff, dice))
}

pub fn heartbeat(dice: &mut Dice) -> Signal {
    let dub = dice.around(0.24, 0.07);
    let eddies = Wander::new(dub, 40.0, dice);
    let blood = Signal::noise(dub, dice)
        .band(60.0, 240.0)
        .shaped(|t| hump(t, 0.3 * dub, dub) * eddies.gain(t, 4.0));
    Signal::new()
        .with(0.0, 0.0, thud(46.0, 0.26, dice))
        .with(0.022, -7.0, thud(60.0, 0.15, dice))
        .with(0.03, -22.0, blood)
        .with(dub, -3.0, thud(66.0, 0.17, dice))
        .lowpass(170.0)
        // Harmonics let small speakers suggest what they cannot play.
        .saturated(2.0)
        .lowpass(420.0)
}

pub fn hurt(dice: &mut Dice) -> Signal {
    let hz = dice.by_take(&[235.0, 290.0, 210.0, 260.0]);
    let cry = Utterance {
        seconds: dice.around(0.45, 0.2),
        pitch: &[
            (0.0, 0.8 * hz),
            (0.12, hz),
            (0.4, 0.88 * hz),
            (0.75, 0.55 * hz),
        ],
        voice: &[(0.0, 0.0), (0.04, 1.0), (0.35, 0.75), (0.7, 0.0)],
        air: &[
            (0.0, 0.0),
            (0.03, 0.25),
            (0.45, 0.15),
            (0.65, 0.22),
            (1.0, 0.0),
        ],
        mouth: &[
            (0.0, UH),
            (0.15, dice.by_take(&[UH, AH, OH, EH])),
            (0.8, dice.by_take(&[MM, UH, OO])),
        ],
    };
    Signal::new()
        .with(0.0, -4.0, thud(85.0, 0.15, dice))
        .with(0.0, -17.0, rustle(0.25, dice))
        .with(0.025, 0.0, IN_PAIN.utter(cry, dice))
}

pub fn death(dice: &mut Dice) -> Signal {
    let hz = dice.by_take(&[390.0, 340.0]);
    let cut = dice.between(0.26, 0.36);
    let cry = Utterance {
        seconds: 2.3,
        pitch: &[
            (0.0, 0.6 * hz),
            (0.05, hz),
            (cut - 0.1, 0.92 * hz),
            (cut + 0.06, 0.5 * hz),
            (cut + 0.14, 28.0),
            (0.9, 13.0),
        ],
        voice: &[
            (0.0, 0.0),
            (0.02, 1.0),
            (cut - 0.06, 0.8),
            (cut + 0.05, 0.15),
            (0.62, 0.6),
            (0.92, 0.0),
        ],
        air: &[
            (0.0, 0.0),
            (0.02, 0.2),
            (cut, 0.25),
            (cut + 0.12, 0.05),
            (0.65, 0.12),
            (1.0, 0.0),
        ],
        mouth: &[(0.0, EH), (0.08, AH), (cut, AH), (0.6, UH), (1.0, OH)],
    };
    let fall = dice.between(0.9, 1.05);
    Signal::new()
        .with(0.0, 0.0, IN_PAIN.utter(cry, dice))
        .with(fall - 0.25, -10.0, feet::scramble(dice))
        .with(fall, -1.0, thud(55.0, 0.45, dice))
        .with(fall + 0.13, -7.0, thud(95.0, 0.2, dice))
        .with(fall + 0.2, -14.0, STEEL.bouncing(1130.0, 0.15, dice))
}
