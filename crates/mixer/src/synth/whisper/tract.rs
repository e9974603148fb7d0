//! Air from an open glottis, through a mouth that moves from one sound to the next.

use super::{
    colour::{Peak, coloured},
    phones::{Force, Manner, Place, SCHWA, Shape, blend},
    phrase::{Phrase, Segment},
};
use crate::synth::{
    curve::{amplitude, rise, through},
    dice::Dice,
    signal::Signal,
};

/// Formants that hardly move with the mouth.
const UPPER_FORMANTS: [f32; 3] = [3500.0, 4500.0, 5500.0];
const BANDWIDTHS: [f32; 6] = [80.0, 80.0, 130.0, 220.0, 320.0, 450.0];
/// An open glottis stiffens the tract, which raises a low first formant most.
const GLOTTIS_HZ: f32 = 260.0;
/// With no pitch, a question can only rise by its formants.
const QUESTION_RISE: f32 = 0.05;

/// All of the phrase that is made at the glottis, for a tract of `length` against a man's.
pub fn air(phrase: &Phrase, length: f32, dice: &mut Dice) -> Signal {
    let (shapes, levels, nasality) = (shapes(phrase), levels(phrase), nasality(phrase));
    let last_vowel = phrase.segments.iter().rfind(|x| x.manner.is_vowel());
    let asking = last_vowel.filter(|_| phrase.asks);
    let peaks = |t| {
        let lift = asking.map_or(0.0, |vowel| rise(t - vowel.start, vowel.seconds));
        let stretch = (1.0 + QUESTION_RISE * lift) / length;
        formants(shape_at(&shapes, t), through(&nasality, t)).map(|peak| Peak {
            hz: peak.hz * stretch,
            ..peak
        })
    };
    coloured(phrase.seconds(), peaks, dice)
        .lowpass(7000.0)
        .shaped(|t| through(&levels, t))
}

/// The peaks of a tube with these resonances, whose heights follow from how they lie.
fn formants([f1, f2, f3]: Shape, nasality: f32) -> [Peak; 6] {
    let [f4, f5, f6] = UPPER_FORMANTS;
    let all = [f1.hypot(GLOTTIS_HZ), f2, f3, f4.max(f3 + 550.0), f5, f6];
    std::array::from_fn(|own| {
        let hz = all[own];
        let width = BANDWIDTHS[own] * (1.0 + nasality);
        let others = (0..all.len()).filter(|&other| other != own).map(|other| {
            let ratio = hz / all[other];
            (1.0 - ratio * ratio).hypot(ratio * BANDWIDTHS[other] / all[other])
        });
        // The resonances above the sixth, which a real tube has.
        let higher = (hz / 2400.0).powi(2).exp();
        // The turbulence is strongest from about 700 Hz to 3.5 kHz.
        let source = hz / hz.hypot(700.0) / (1.0 + (hz / 3600.0).powi(2));
        // The nose passes little but the lowest.
        let nose = if own == 0 { 1.0 + 0.8 * nasality } else { 1.0 };
        let gain = hz / width / others.product::<f32>() * higher * source * nose;
        Peak { hz, width, gain }
    })
}

/// In straight lines between keys: easing would hide the quick start of a move, which names a stop.
fn shape_at(keys: &[(f32, Shape)], t: f32) -> Shape {
    let next = keys.partition_point(|key| key.0 <= t);
    let (from, to) = (keys[next.saturating_sub(1)], keys[next.min(keys.len() - 1)]);
    let share = (t - from.0) / (to.0 - from.0).max(f32::EPSILON);
    blend(from.1, to.1, share.clamp(0.0, 1.0))
}

fn shapes(phrase: &Phrase) -> Vec<(f32, Shape)> {
    let mut keys = vec![(0.0, SCHWA)];
    for [before, segment, after] in phrase.threes() {
        let (start, end) = (segment.start, segment.end());
        let last = before.manner.shapes().map(|shapes| shapes.1);
        let next = after.manner.shapes().map(|shapes| shapes.0);
        let [last, next] = [last.or(next), next.or(last)].map(|shape| shape.unwrap_or(SCHWA));
        match (segment.manner, segment.manner.place()) {
            (Manner::Vowel(from, to), _) => keys.extend(open([before, segment, after], from, to)),
            (Manner::Glide(shape), _) => keys.extend(open([before, segment, after], shape, shape)),
            (Manner::Nasal(place), _) => {
                keys.extend([(start + 0.008, murmur(place)), (end - 0.008, murmur(place))]);
            }
            (_, Some(place)) => keys.extend([(start, place.edge(last)), (end, place.edge(next))]),
            _ => keys.extend([(start + 0.3 * segment.seconds, next), (end, next)]),
        }
    }
    keys
}

/// A vowel or a glide: in from one neighbour, from `from` to `to`, and out to the other.
fn open([before, segment, after]: [&Segment; 3], from: Shape, to: Shape) -> [(f32, Shape); 4] {
    let (first, entry) = joint(segment, from, before, before.manner.shapes().map(|x| x.1));
    let (last, exit) = joint(segment, to, after, after.manner.shapes().map(|x| x.0));
    // A diphthong needs most of its time for its own move.
    let room = segment.seconds * if from == to { 0.9 } else { 0.5 };
    let haste = (room / (entry + exit)).min(1.0);
    let dwell = if from == to {
        0.0
    } else {
        0.1 * segment.seconds
    };
    [
        (segment.start, first),
        (segment.start + haste * entry + dwell, from),
        (segment.end() - haste * exit, to),
        (segment.end(), last),
    ]
}

/// The shape where `segment`, aiming for `own`, meets `other`, and the seconds that it takes to
/// move between the two.
fn joint(segment: &Segment, own: Shape, other: &Segment, theirs: Option<Shape>) -> (Shape, f32) {
    match (other.manner.place(), theirs) {
        // If the lips part any slower, M is heard as W.
        (Some(Place::Lips), _) if other.start < segment.start => (Place::Lips.edge(own), 0.022),
        (Some(place), _) => (place.edge(own), 0.06),
        // Most of the move between a glide and a vowel falls in the vowel.
        (_, Some(theirs)) => match (segment.manner.is_vowel(), other.manner.is_vowel()) {
            (true, false) => (blend(own, theirs, 0.7), 0.07),
            (false, true) => (blend(own, theirs, 0.3), 0.03),
            _ => (blend(own, theirs, 0.5), 0.045),
        },
        _ => (own, 0.01),
    }
}

/// The resonances of the nose, with the mouth shut at `place`.
fn murmur(place: Place) -> Shape {
    match place {
        Place::Lips => [200.0, 1100.0, 2200.0],
        Place::Velum => [200.0, 2050.0, 2700.0],
        _ => [200.0, 1550.0, 2650.0],
    }
}

fn levels(phrase: &Phrase) -> Vec<(f32, f32)> {
    let mut keys = vec![(0.0, 0.0)];
    for [before, segment, after] in phrase.threes() {
        let level = match segment.manner {
            // An open mouth lets more out.
            Manner::Vowel([f1, ..], _) => amplitude(segment.db + (f1 - 700.0) / 130.0),
            Manner::Glide([f1, ..]) => amplitude(-4.0 + (f1 - 450.0) / 40.0),
            Manner::Aspirate => amplitude(-8.0),
            Manner::Nasal(_) => amplitude(-15.0),
            Manner::Fricative(..) => amplitude(-24.0),
            Manner::Stop(..) | Manner::Affricate(_) | Manner::Pause => 0.0,
        };
        let ramp = |other: &Segment, beside_a_pause: f32| {
            let seconds = match other.manner {
                _ if level == 0.0 => 0.006,
                Manner::Pause => beside_a_pause,
                Manner::Vowel(..) | Manner::Glide(_) if segment.manner.shapes().is_some() => 0.03,
                // The puff after a strong stop is fainter than the vowel that it turns into.
                Manner::Stop(_, Force::Strong) if other.start < segment.start => 0.05,
                _ if segment.manner.is_nasal() || other.manner.is_nasal() => 0.003,
                _ => 0.012,
            };
            seconds.min(0.45 * segment.seconds)
        };
        keys.push((segment.start + ramp(before, 0.04), level));
        keys.push((segment.end() - ramp(after, 0.15), level));
        for (is_edge, at) in [(before, segment.start), (after, segment.end())] {
            if is_edge.manner == Manner::Pause {
                keys.push((at, 0.0));
            }
        }
    }
    keys.sort_by(|a, b| a.0.total_cmp(&b.0));
    keys
}

/// How far the nose is open. It opens well ahead of a nasal, and shuts sooner after it.
fn nasality(phrase: &Phrase) -> Vec<(f32, f32)> {
    let mut keys = vec![(0.0, 0.0)];
    for [before, segment, after] in phrase.threes() {
        let open =
            |other: &Segment, share| match (segment.manner.is_nasal(), other.manner.is_nasal()) {
                (true, _) => 1.0,
                (_, true) => share,
                _ => 0.0,
            };
        keys.push((segment.start + 0.005, open(before, 0.3)));
        keys.push((segment.end() - 0.005, open(after, 0.6)));
    }
    keys
}
