//! The text in which the pieces are written.
//!
//! `|` parts the bars, and the words of a bar share its time equally. A word is a note such as `Bb4`,
//! a chord such as `D5+A5`, `-` to hold the last one on, or `.` for a rest. `!` after it accents it.
//! A bar of just `%` repeats the bar before.

use super::{Score, instruments::Instrument};

const ACCENT_DB: f32 = 4.0;

/// How much lighter a note is for being off the downbeat.
const OFFBEAT_DB: f32 = -1.5;

/// An instrument, the peak of its notes in dBFS, and its bars.
pub type Part = (Instrument, f32, &'static str);

/// Parts that sound together, and have the same number of bars.
pub type Section = &'static [Part];

pub struct Sheet {
    /// Seeds the unevenness of the performance.
    pub title: &'static str,
    pub hall_db: f32,
    pub intro: &'static [Section],
    pub body: &'static [Section],
}

pub struct Note {
    pub instrument: Instrument,
    /// Seconds after its bar line.
    pub at: f32,
    pub seconds: f32,
    pub midi: u8,
    pub db: f32,
}

/// The notes that start in each bar of `sections`.
pub fn read(sections: &[Section]) -> Vec<Vec<Note>> {
    let mut all = Vec::new();
    for section in sections {
        let mut parts = section.iter().map(read_part);
        let mut bars = parts.next().expect("a section has a part");
        for part in parts {
            assert_eq!(part.len(), bars.len(), "a section's parts are equally long");
            bars.iter_mut()
                .zip(part)
                .for_each(|(bar, notes)| bar.extend(notes));
        }
        all.extend(bars);
    }
    all
}

fn read_part(&(instrument, db, text): &Part) -> Vec<Vec<Note>> {
    let mut bars: Vec<Vec<Note>> = Vec::new();
    // The bar of the last chord, and the index there of its first note.
    let mut held = (0, 0);
    let mut words = Vec::new();
    for (number, bar) in text.split('|').enumerate() {
        if bar.trim() != "%" {
            words = bar.split_whitespace().collect();
        }
        bars.push(Vec::new());
        let step = Score::BAR_SECONDS as f32 / words.len() as f32;
        for (beat, &word) in words.iter().enumerate() {
            match word {
                "." => {}
                "-" => bars[held.0][held.1..]
                    .iter_mut()
                    .for_each(|note| note.seconds += step),
                _ => {
                    let chord = word.trim_end_matches('!');
                    let accent = if chord == word { 0.0 } else { ACCENT_DB };
                    let stress = if beat == 0 { 0.0 } else { OFFBEAT_DB };
                    held = (number, bars[number].len());
                    bars[number].extend(chord.split('+').map(|name| Note {
                        instrument,
                        at: beat as f32 * step,
                        seconds: step,
                        midi: midi(name),
                        db: db + accent + stress,
                    }));
                }
            }
        }
    }
    bars
}

/// The MIDI number of a note's name: `C4` is 60.
fn midi(name: &str) -> u8 {
    let (letter, sign, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => panic!("{name} is not a note"),
    };
    let semitone = [9, 11, 0, 2, 4, 5, 7][usize::from(letter - b'A')];
    (12 * (octave - b'0' + 1) + semitone).saturating_add_signed(sign)
}
