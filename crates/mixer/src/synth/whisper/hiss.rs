//! The noise made in the mouth itself: fricatives, and the bursts of stops.

use super::{
    colour::{Peak, coloured},
    phones::{Force, Manner, Place, SCHWA, Shape},
    phrase::{Phrase, Segment},
};
use crate::synth::{
    curve::{amplitude, decay, rise},
    dice::Dice,
    signal::Signal,
};

/// The share of an affricate for which the mouth is shut.
const AFFRICATE_CLOSURE: f32 = 0.42;

/// Mixes the phrase's fricatives and bursts into `words`, in which a stressed vowel has a level of 1.
pub fn add(words: &mut Signal, phrase: &Phrase, length: f32, dice: &mut Dice) {
    for [before, segment, after] in phrase.threes() {
        let (Some(place), Some(force)) = (segment.manner.place(), segment.manner.force()) else {
            continue;
        };
        let next = after.manner.shapes().map(|shapes| shapes.0);
        let vowel = next.or(before.manner.shapes().map(|shapes| shapes.1));
        let peaks = peaks(place, vowel.unwrap_or(SCHWA)).map(|(hz, width, db)| Peak {
            hz: hz / length,
            width,
            gain: amplitude(db),
        });
        let noise = |seconds, dice: &mut Dice| {
            let low = 0.7 * peaks[0].hz;
            coloured(seconds, |_| peaks, dice).band(low, 11_000.0)
        };
        let (at, db, sound) = match segment.manner {
            Manner::Stop(..) if is_held(place, after) => continue,
            Manner::Stop(..) => {
                let (db, seconds) = burst(place, force, after);
                let sound =
                    noise(seconds, dice).shaped(|t| rise(t, 0.001) * decay(t, 2.0 * seconds));
                let early = f32::min(0.25 * seconds, 0.3 * segment.seconds);
                (
                    segment.end() - early,
                    db,
                    sound.damped(seconds, 0.4 * seconds),
                )
            }
            Manner::Affricate(_) => {
                let shut = AFFRICATE_CLOSURE * segment.seconds;
                let seconds = segment.seconds - shut + 0.015;
                let sound = noise(seconds, dice).shaped(|t| rise(t, 0.008));
                let db = friction_db(place, force);
                (
                    segment.start + shut,
                    db,
                    sound.damped(seconds, 0.6 * seconds),
                )
            }
            _ => {
                let seconds = segment.seconds + 0.02;
                let sound = noise(seconds, dice).shaped(|t| rise(t, 0.35 * seconds));
                let db = friction_db(place, force);
                (
                    segment.start - 0.01,
                    db,
                    sound.damped(seconds, 0.3 * seconds),
                )
            }
        };
        words.add(at, db + segment.db + 20.0 * sound.peak().log10(), &sound);
    }
}

/// A stop does not burst if the next sound keeps the mouth shut in the same place.
fn is_held(place: Place, after: &Segment) -> bool {
    match after.manner {
        Manner::Stop(next, _) | Manner::Nasal(next) => next == place,
        Manner::Fricative(next, _) => next == Place::Teeth && place == Place::Ridge,
        _ => false,
    }
}

/// The frequency, width and level of each resonance of what lies in front of `place`.
fn peaks(place: Place, vowel: Shape) -> [(f32, f32, f32); 3] {
    let [_, f2, f3] = place.edge(vowel);
    match place {
        Place::Lips => [(f2, 900.0, 0.0), (f3, 1500.0, -5.0), (7000.0, 6000.0, -8.0)],
        Place::Teeth => [
            (f2, 500.0, -4.0),
            (4200.0, 2500.0, -4.0),
            (7500.0, 4000.0, 0.0),
        ],
        Place::Ridge => [
            (4400.0, 700.0, -3.0),
            (5800.0, 1300.0, 0.0),
            (8000.0, 2500.0, -4.0),
        ],
        Place::Palate => [
            (2700.0, 450.0, 0.0),
            (3600.0, 800.0, 0.0),
            (5200.0, 2200.0, -6.0),
        ],
        Place::Velum => [
            (1.05 * f2, 220.0, 0.0),
            (f3, 400.0, -9.0),
            (4400.0, 900.0, -14.0),
        ],
    }
}

fn friction_db(place: Place, force: Force) -> f32 {
    let strong = match place {
        Place::Ridge | Place::Palate => 1.0,
        Place::Teeth => -9.0,
        _ => -11.0,
    };
    strong - if force == Force::Weak { 4.0 } else { 0.0 }
}

/// The level and the seconds of a stop's burst.
fn burst(place: Place, force: Force, after: &Segment) -> (f32, f32) {
    let (db, seconds) = match place {
        Place::Lips => (1.0, 0.018),
        Place::Velum => (6.0, 0.04),
        _ => (5.0, 0.03),
    };
    let (db, seconds) = match force {
        Force::Strong => (db, 2.0 * seconds),
        Force::Weak => (db - 3.0, 0.7 * seconds),
    };
    match after.manner {
        Manner::Pause => (db - 5.0, 1.6 * seconds),
        // At the end of a word it is barely let go.
        _ if after.starts_word => (db - 8.0, 0.6 * seconds),
        _ => (db, seconds),
    }
}
