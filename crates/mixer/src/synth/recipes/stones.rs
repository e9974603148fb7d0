//! The singing stones: struck like bowls, and then sustained like voices.

use crate::synth::{
    curve::{Wander, decay, hump, note, rise, sine},
    dice::Dice,
    friction::{rustle, scrape},
    impact::{BEDROCK, PEBBLE, PLATE, STEEL, burst, thud},
    signal::Signal,
};

/// The modes of a thick bowl, against its lowest.
const BOWL: [f32; 7] = [1.0, 2.76, 5.18, 8.2, 11.7, 15.7, 20.1];
/// The highest partial that a stone sings.
const TOP_HZ: f32 = 6500.0;
const ANSWER_SECONDS: f32 = 3.2;

/// One stone's answer. Notes are MIDI numbers.
struct Song {
    /// When each note that passes through rock enters. No two stones share a note or a rhythm.
    low: [(f32, u8); 3],
    /// The notes that colour the chord once the wall is thin.
    high: [u8; 2],
    /// Throbs a second. Each is a new onset for the ear to place.
    throb: f32,
}

const SONGS: [Song; 5] = [
    // E minor ninth, rising evenly.
    Song {
        low: [(0.0, 52), (0.3, 59), (0.6, 66)],
        high: [74, 79],
        throb: 3.3,
    },
    // F Lydian, falling slowly.
    Song {
        low: [(0.0, 64), (0.48, 60), (0.96, 53)],
        high: [71, 81],
        throb: 2.1,
    },
    // G minor with a major seventh: a quick pair, and a late root.
    Song {
        low: [(0.0, 58), (0.14, 62), (0.85, 55)],
        high: [69, 78],
        throb: 5.4,
    },
    // A flat major thirteenth: a long note, and a quick pair.
    Song {
        low: [(0.0, 56), (0.7, 67), (0.86, 63)],
        high: [72, 77],
        throb: 4.2,
    },
    // Whole tones, with no home: down a tritone, and far up.
    Song {
        low: [(0.0, 57), (0.22, 51), (1.15, 61)],
        high: [67, 77],
        throb: 6.6,
    },
];

/// A bowl struck once. Each mode is a close pair, as in any body that is not quite round, and beats.
pub fn chime(hz: f32, ring: f32, dice: &mut Dice) -> Signal {
    let mut bowl = Signal::new();
    for ratio in BOWL {
        let (gain, ring) = (
            dice.around(1.0, 0.3) * ratio.powf(-0.65),
            ring * ratio.powf(-0.35),
        );
        let beat = dice.between(1.2, 2.6) * ratio.sqrt();
        bowl.mode(0.0, hz * ratio, gain, ring);
        bowl.mode(0.0, hz * ratio + beat, 0.5 * gain, ring);
    }
    bowl
}

/// A held note that slides up into tune, while a narrow formant climbs its overtones and sinks back.
pub fn sung(hz: f32, seconds: f32, envelope: impl Fn(f32) -> f32, dice: &mut Dice) -> Signal {
    const HARMONICS: [f32; 12] = [
        1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 12.0, 16.0, 20.0, 24.0,
    ];
    let vibrato = dice.between(4.2, 5.4);
    let crest = dice.between(0.35, 0.55) * seconds;
    let reach = dice.between(2600.0, 4200.0);
    let mut voice = Signal::new();
    for n in HARMONICS.into_iter().filter(|n| n * hz < TOP_HZ) {
        let (plain, picked_out) = (n.powf(-1.7), 0.4 * n.powf(-0.45));
        voice.partial(0.0, seconds, |t| {
            let tuning =
                1.0 - 0.03 * (1.0 - rise(t, 0.16)) + 0.004 * rise(t, 1.2) * sine(vibrato * t);
            let distance = 4.0 * (n * hz / (500.0 + reach * hump(t, crest, 1.2 * seconds)) - 1.0);
            (
                n * hz * tuning,
                envelope(t) * (plain + picked_out / (1.0 + distance * distance)),
            )
        });
    }
    voice
}

/// Tiny chimes on the high octaves of `notes`, scattered over `seconds`.
pub fn glints(notes: &[u8], seconds: f32, dice: &mut Dice) -> Signal {
    const MOST: f32 = 18.0;
    let mut glints = Signal::new();
    for at in dice.events(seconds, MOST, |t| MOST * hump(t, 0.25 * seconds, seconds)) {
        let root = note(dice.one_of(notes));
        let hz = root * (dice.octaves(2400.0, TOP_HZ) / root).log2().floor().exp2();
        let (gain, ring) = (dice.between(0.3, 1.0), dice.between(0.5, 1.0));
        glints.partial(at, ring, |t| (hz, gain * rise(t, 0.006) * decay(t, ring)));
    }
    glints
}

pub fn answer<const STONE: usize>(dice: &mut Dice) -> Signal {
    let Song { low, high, throb } = SONGS[STONE];
    let mut chord = Signal::new();
    for (at, midi) in low {
        let (hz, seconds) = (note(midi), ANSWER_SECONDS - at);
        let envelope = |t| {
            let pulse = 1.0 + 0.45 * rise(t, 0.7) * sine(throb * (at + t));
            rise(t, 0.012) * (0.5 + 0.5 * decay(t, 1.2)) * rise(seconds - t, 1.7) * pulse
        };
        chord.add(at, 0.0, &sung(hz, seconds, envelope, dice));
        // An octave up, the bowl's fundamental cannot cancel the voice's.
        chord.add(
            at,
            -7.0,
            &chime(2.0 * hz, 2.6, dice).shaped(|t| rise(t, 0.004)),
        );
        // A pure tone is hard to place, so each note starts with a knock that fills the low band.
        chord.add(at, -6.0, &burst(0.16, 170.0, 480.0, dice));
    }
    for (at, midi) in [0.45, 0.9].into_iter().zip(high) {
        let seconds = ANSWER_SECONDS - at;
        chord.add(
            at,
            -10.0,
            &sung(note(midi), seconds, |t| hump(t, 0.7, seconds), dice),
        );
    }
    let notes = [low[0].1, low[1].1, low[2].1, high[0], high[1]];
    chord
        .with(0.1, -14.0, glints(&notes, 2.4, dice))
        .damped(ANSWER_SECONDS, 0.5)
}

/// Harmonics of `hz` that swell and fade independently, in a loop of `period` seconds.
pub fn drone(hz: f32, harmonics: &[f32], period: f32, dice: &mut Dice) -> Signal {
    let mut voices = Signal::new();
    for &n in harmonics {
        // Each is a pair that beats. Whole numbers of cycles make the ends meet.
        for (detune, share) in [(0.0, 1.0), (dice.between(0.3, 1.1) * n.sqrt(), 0.45)] {
            let hz = ((n * hz + detune) * period).round() / period;
            let swell = Wander::new(period, 0.7, dice);
            let gain = share * n.powf(-1.35);
            let start = dice.between(0.0, period);
            voices.partial(start, period, |t| {
                (hz, gain * swell.gain(t, 2.0 + 3.0 * n.ln()))
            });
        }
    }
    voices.wrapped(period)
}

pub fn hum(dice: &mut Dice) -> Signal {
    const PERIOD: f32 = 6.0;
    // The root lies under the answers' notes, and the overtones over them.
    Signal::new()
        .with(
            0.0,
            0.0,
            drone(note(45), &[1.0, 4.0, 5.18, 6.0, 8.2, 12.0], PERIOD, dice),
        )
        .with(
            0.0,
            -3.0,
            drone(note(76), &[1.0, 1.5, 2.0, 2.76, 4.0, 5.18], PERIOD, dice),
        )
}

pub fn ring(dice: &mut Dice) -> Signal {
    let hz = note(dice.by_take(&[69, 71, 66]));
    Signal::new()
        .with(0.0, -3.0, BEDROCK.struck(240.0, dice))
        .with(0.0, -6.0, PEBBLE.struck(900.0, dice))
        .with(0.0, 0.0, chime(hz, 2.8, dice))
        .with(0.0, -5.0, chime(0.5 * hz, 2.2, dice))
        // A semitone's clash makes it a complaint.
        .with(0.0, -8.0, chime(1.06 * hz, 2.0, dice))
        .damped(1.8, 0.8)
}

pub fn take(dice: &mut Dice) -> Signal {
    let notes = dice.by_take(&[[57, 64, 71], [57, 66, 73]]);
    let mut waking = Signal::new()
        .with(0.0, -4.0, scrape(0.3, 650.0, dice))
        .with(0.0, -8.0, PEBBLE.shower(0.3, 25.0, (600.0, 3000.0), dice))
        .with(0.1, -15.0, rustle(0.4, dice))
        .with(0.25, -17.0, glints(&notes, 0.9, dice));
    for (at, midi) in [0.08, 0.2, 0.32].into_iter().zip(notes) {
        waking.add(
            at,
            -5.0,
            &sung(note(midi), 1.4, |t| hump(t, 0.35, 1.4), dice),
        );
    }
    waking
}

/// Stone on iron, and the only plain major chord that a stone sings.
pub fn bank(dice: &mut Dice) -> Signal {
    let notes = dice.by_take(&[[57, 64, 69, 73], [57, 61, 64, 76]]);
    let mut rest = Signal::new()
        .with(0.0, 0.0, thud(75.0, 0.25, dice))
        .with(0.0, -1.0, PLATE.struck(130.0, dice).lowpass(2500.0))
        .with(0.07, -10.0, STEEL.ringing(0.4).bouncing(900.0, 0.06, dice))
        .with(0.3, -19.0, glints(&notes, 1.2, dice));
    for (at, midi) in [0.12, 0.23, 0.34, 0.48].into_iter().zip(notes) {
        rest.add(
            at,
            -7.0,
            &sung(note(midi), 1.9, |t| hump(t, 0.03, 1.9).powi(2), dice),
        );
    }
    rest
}
