//! The calm piece: a lullaby in D minor, in three-four.
//!
//! Its motif, which the other pieces borrow, rises a fifth and then sighs from the semitone above.

use super::{
    instruments::{BASS, FIDDLE, HARP, PIANO, VIOLINS},
    notation::{Section, Sheet},
};

pub const SHEET: Sheet = Sheet {
    title: "calm",
    hall_db: -3.0,
    intro: &[OPENING],
    body: &[QUESTION, ANSWER, DAYLIGHT, LULL],
};

#[rustfmt::skip]
const OPENING: Section = &[
    (HARP,    -25.0, "D5 A5 E6 - - - | . . F6 E6 A5 - | D5 A5 E6 - - - | . . D5 - C#5 -"),
    (VIOLINS, -37.0, "A4             | -              | Bb4            | A4"),
    (BASS,    -22.0, "D2             | -              | Bb1            | A1"),
];

/// The tune, almost alone. It stops on the dominant.
#[rustfmt::skip]
const QUESTION: Section = &[
    (PIANO, -19.0, "D5 - A5 | Bb5! - - A5 F5 - | G5 - F5  | E5       | D5 - A5 | C6! - - Bb5 G5 - | A5 - F5 | E5"),
    (HARP,  -29.0, ". A4 F5 | . D5 Bb4         | . Bb4 D5 | . D5 C#5 | . A4 F5 | . E5 C5          | . C5 A4 | . A4 C#5"),
    (BASS,  -22.0, "D2      | Bb1              | G1       | A1       | D2      | C2               | F2      | A1"),
];

/// The tune again, climbing to a flattened second before it comes home.
#[rustfmt::skip]
const ANSWER: Section = &[
    (PIANO,   -18.0, "D5 - A5         | Bb5! - - A5 F5 - | G5 - Bb5         | D6!             | Eb6! - - D6 Bb5 - | A5 G5 E5         | D5              | -"),
    (HARP,    -29.0, ". A4 D5 F5 . .  | . Bb4 D5 F5 . .  | . Bb4 D5 G5 . .  | . A4 D5 F5 A5 . | . Bb4 Eb5 G5 . .  | . A4 C#5 . . .   | . A4 E5 F5 A5 . | D6 - -"),
    (VIOLINS, -35.0, "A4              | D5               | Bb4+D5           | A4+F5           | Bb4+G5            | A4+C#5           | A4+F5           | -"),
    (BASS,    -21.0, "D2              | Bb1              | G1               | F2              | Eb2               | A1               | D2              | -"),
];

/// The fiddle turns the motif upside down in the relative major, until G major clouds to minor.
#[rustfmt::skip]
const DAYLIGHT: Section = &[
    (FIDDLE,  -24.0, "C6 - F5        | E5 - - F5 G5 - | A5 - D5        | C5 - - D5 E5 - | F5 - D6         | B5 - - A5 G5 - | Bb5 - G5        | A5"),
    (HARP,    -29.0, "A4 C5 F5 . . . | C5 G5 C6 . . . | A4 D5 F5 . . . | A4 E5 A5 . . . | Bb4 D5 F5 . . . | B4 D5 G5 . . . | Bb4 D5 E5 . . . | A4 C#5 E5 A5 C#6 E6"),
    (VIOLINS, -37.0, "A4             | C5             | A4             | -              | Bb4             | B4+D5          | Bb4+D5          | A4+C#5"),
    (BASS,    -21.0, "F2             | E2             | D2             | A1             | Bb1             | G1             | -               | A1"),
];

/// Scraps of the motif, far apart, so that the cave can be heard.
#[rustfmt::skip]
const LULL: Section = &[
    (PIANO,   -26.0, "D6 - A6 | -  | .          | .  | Bb6 - A6 | -  | .         | ."),
    (HARP,    -28.0, ".       | .  | Bb4 F5 A5  | -  | .        | .  | A4 E5 D5  | C#5"),
    (VIOLINS, -40.0, "A4      | -  | .          | .  | D5       | -  | .         | ."),
    (BASS,    -24.0, "D2      | -  | Bb1        | -  | G1       | -  | A1        | -"),
];
