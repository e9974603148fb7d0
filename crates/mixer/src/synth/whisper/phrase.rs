//! Reads a phonetic spelling, and gives each sound its time and strength.

use super::{
    UnknownSound,
    phones::{self, DARK_L, Force, Manner, OPEN_R, Place, SCHWA, blend},
};
use crate::synth::dice::Dice;

/// Against the times of ordinary speech. It takes care over its words.
const SLOWNESS: f32 = 1.12;
const PAUSE: f32 = 0.3;
/// The puff between a strong stop and the stressed vowel that it opens into.
const ASPIRATION: f32 = 0.05;

#[derive(Clone, Copy, PartialEq)]
enum Stress {
    None,
    Light,
    Full,
}

#[derive(Clone, Copy)]
pub struct Segment {
    pub manner: Manner,
    pub start: f32,
    pub seconds: f32,
    /// What stress adds to the level.
    pub db: f32,
    pub starts_word: bool,
    stress: Stress,
}

impl Segment {
    pub fn end(&self) -> f32 {
        self.start + self.seconds
    }

    fn new(seconds: f32, manner: Manner, stress: Stress, starts_word: bool) -> Self {
        Self {
            manner,
            start: 0.0,
            seconds,
            db: 0.0,
            starts_word,
            stress,
        }
    }

    fn pause(seconds: f32) -> Self {
        Self::new(seconds, Manner::Pause, Stress::Full, true)
    }
}

pub struct Phrase {
    /// The first and the last are pauses, so every sound has two neighbours.
    pub segments: Vec<Segment>,
    pub asks: bool,
}

impl Phrase {
    pub fn read(sounds: &str, dice: &mut Dice) -> Result<Self, UnknownSound> {
        let written = spelt(sounds)?;
        let pace = dice.around(SLOWNESS, 0.06);
        let mut segments = written.clone();
        for index in 1..written.len() {
            let mut segment = in_context(written[index - 1], &written[index..]);
            segment.start = segments[index - 1].end();
            segment.seconds *= dice.around(pace, 0.05);
            segments[index] = segment;
        }
        let asks = sounds.trim_end().ends_with('?');
        Ok(Self { segments, asks })
    }

    pub fn seconds(&self) -> f32 {
        self.segments.last().map_or(0.0, Segment::end)
    }

    /// Each segment but the outer pauses, between its neighbours.
    pub fn threes(&self) -> impl Iterator<Item = [&Segment; 3]> {
        self.segments.windows(3).map(|x| [&x[0], &x[1], &x[2]])
    }
}

fn spelt(sounds: &str) -> Result<Vec<Segment>, UnknownSound> {
    let mut segments = vec![Segment::pause(0.02)];
    let mut starts_word = true;
    let spaced = (sounds.replace('/', " / ").replace(',', " , ")).replace('?', " ? ");
    for word in spaced.split_whitespace() {
        match word {
            "/" | "?" => {}
            "," => segments.push(Segment::pause(PAUSE)),
            _ => segments.push(sound(word, starts_word).ok_or_else(|| UnknownSound(word.into()))?),
        }
        starts_word = matches!(word, "/" | "?" | ",");
    }
    segments.push(Segment::pause(0.2));
    Ok(segments)
}

fn sound(word: &str, starts_word: bool) -> Option<Segment> {
    let name = word.strip_suffix(['0', '1', '2']).unwrap_or(word);
    let (seconds, manner) = phones::named(name)?;
    let stress = match &word[name.len()..] {
        "" => Stress::Full,
        _ if !manner.is_vowel() => return None,
        "0" => Stress::None,
        "2" => Stress::Light,
        _ => Stress::Full,
    };
    Some(Segment::new(seconds, manner, stress, starts_word))
}

/// The first of `rest`, as the sounds round it change it.
fn in_context(before: Segment, rest: &[Segment]) -> Segment {
    let [mut segment, after, ..] = *rest else {
        return rest[0];
    };
    let is_last = (rest[1..].iter())
        .take_while(|later| later.manner != Manner::Pause)
        .all(|later| !later.manner.is_vowel());
    if segment.manner.is_vowel() {
        fit_vowel(&mut segment, after, is_last);
    } else if segment.manner != Manner::Pause {
        fit_consonant(&mut segment, before, after, is_last);
    }
    if matches!(before.manner, Manner::Stop(_, Force::Strong))
        && segment.manner.shapes().is_some()
        && !segment.starts_word
    {
        let stressed = segment.stress != Stress::None;
        segment.seconds += ASPIRATION * if stressed { 1.0 } else { 0.4 };
    }
    segment
}

fn fit_vowel(vowel: &mut Segment, after: Segment, is_last: bool) {
    let (share, db, laxness) = match vowel.stress {
        Stress::Full => (1.0, 0.0, 0.0),
        Stress::Light => (0.8, -2.0, 0.0),
        Stress::None => (0.66, -3.0, 0.15),
    };
    // A vowel's length is most of what tells "wait" from "wade".
    let closing = match after.manner.force() {
        _ if after.starts_word => 1.0,
        Some(Force::Strong) => 0.75,
        Some(Force::Weak) => 1.1,
        None => 0.85,
    };
    vowel.seconds *= share * closing * if is_last { 1.35 } else { 0.9 };
    vowel.db = db;
    if let Manner::Vowel(from, to) = vowel.manner {
        // ARPAbet writes the schwa as AH without stress.
        let is_schwa = laxness > 0.0 && phones::named("AH").is_some_and(|ah| ah.1 == vowel.manner);
        let laxness = if is_schwa { 0.8 } else { laxness };
        vowel.manner = Manner::Vowel(blend(from, SCHWA, laxness), blend(to, SCHWA, laxness));
    }
}

fn fit_consonant(consonant: &mut Segment, before: Segment, after: Segment, is_last: bool) {
    let in_cluster = [before, after].iter().any(|x| x.manner.place().is_some());
    let leads_weak_vowel = after.stress == Stress::None && !consonant.starts_word;
    for (applies, factor) in [(in_cluster, 0.8), (leads_weak_vowel, 0.8), (is_last, 1.35)] {
        consonant.seconds *= if applies { factor } else { 1.0 };
    }
    if before.manner.is_vowel() && (after.starts_word || !after.manner.is_vowel()) {
        for (name, closing) in [("L", DARK_L), ("R", OPEN_R)] {
            if !consonant.starts_word
                && phones::named(name).is_some_and(|p| p.1 == consonant.manner)
            {
                consonant.manner = closing;
                consonant.seconds *= 1.2;
            }
        }
    }
    // The T of "water" is only a tap.
    if let Manner::Stop(Place::Ridge, _) = consonant.manner
        && before.manner.is_vowel()
        && after.manner.is_vowel()
        && leads_weak_vowel
    {
        consonant.manner = Manner::Stop(Place::Ridge, Force::Weak);
        consonant.seconds = 0.03;
        consonant.db = -6.0;
    }
}
