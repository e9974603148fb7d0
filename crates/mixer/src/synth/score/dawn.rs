//! The ending's piece: the lullaby in D major, where it at last comes to rest.

use super::{
    instruments::{BASS, FIDDLE, HARP, PIANO, VIOLINS},
    notation::{Section, Sheet},
};

pub const SHEET: Sheet = Sheet {
    title: "dawn",
    hall_db: -4.0,
    intro: &[OPENING],
    body: &[QUESTION, ANSWER, DAYLIGHT, HOME],
};

/// The old sigh once more, and then the semitone opens to a tone.
#[rustfmt::skip]
const OPENING: Section = &[
    (HARP,    -25.0, "D5 A5 E6 - - - | . . F6 E6 A5 - | D5 G5 B5 - - - | . . E5 A5 C#6 E6"),
    (VIOLINS, -36.0, "A4             | Bb4            | B4+D5          | A4+C#5"),
    (BASS,    -22.0, "D2             | Bb1            | G1             | A1"),
];

/// The lullaby's tune, now in the major.
#[rustfmt::skip]
const QUESTION: Section = &[
    (PIANO,   -19.0, "D5 - A5  | B5! - - A5 F#5 - | G5 - F#5 | E5       | D5 - A5  | D6! - - B5 G5 - | A5 - F#5 | E5"),
    (HARP,    -29.0, ". A4 F#5 | . D5 B4          | . B4 D5  | . D5 C#5 | . A4 F#5 | . D5 B4         | . D5 A4  | . A4 C#5"),
    (VIOLINS, -38.0, "A4       | B4               | -        | A4       | -        | B4              | A4       | -"),
    (BASS,    -22.0, "D2       | B1               | G1       | A1       | F#2      | G2              | D2       | A1"),
];

/// The fiddle answers, with the piano a sixth or a third below, and the second is no longer flat.
#[rustfmt::skip]
const ANSWER: Section = &[
    (FIDDLE,  -23.0, "D5 - A5         | B5 - - A5 F#5 - | G5 - B5        | D6               | E6 - - D6 B5 -  | A5 G5 E5       | D5               | -"),
    (PIANO,   -24.0, "A4 - F#5        | D5 - - C#5 D5 - | B4 - G5        | F#5              | G5 - - F#5 G5 - | F#5 E5 C#5     | A4+F#5           | -"),
    (HARP,    -29.0, ". A4 D5 F#5 . . | . B4 D5 F#5 . . | . B4 D5 G5 . . | . A4 D5 F#5 A5 . | . B4 E5 G5 . .  | . A4 C#5 . . . | . A4 E5 F#5 A5 . | D6 - -"),
    (VIOLINS, -36.0, "A4              | B4              | B4+D5          | A4+D5            | B4+E5           | A4             | A4+F#5           | -"),
    (BASS,    -21.0, "D2              | B1              | G1             | F#2              | E2              | A1             | D2               | -"),
];

/// The lullaby's glimpse of daylight, a tone higher, and this time no cloud comes over.
#[rustfmt::skip]
const DAYLIGHT: Section = &[
    (FIDDLE,  -23.0, "D6 - G5         | F#5 - - G5 A5 - | B5 - E5         | D5 - - E5 F#5 -  | G5 - E6         | C#6 - - B5 A5 -  | D6 - B5         | C#6"),
    (HARP,    -28.0, "B4 D5 G5 B5 . . | A4 D5 A5 D6 . . | B4 E5 G5 B5 . . | B4 F#5 B5 D6 . . | C5 E5 G5 C6 . . | A4 C#5 E5 A5 . . | B4 D5 G5 B5 . . | A4 C#5 E5 A5 C#6 E6"),
    (VIOLINS, -35.0, "B4+D5           | A4+D5           | B4+G5           | B4+F#5           | C5+E5           | C#5+E5           | D5+G5           | E5+G5"),
    (BASS,    -21.0, "G2              | F#2             | E2              | B1               | C2              | A1               | E2              | A1"),
];

/// The sigh as it first was, which now climbs by whole tones to the major, and stays there.
#[rustfmt::skip]
const HOME: Section = &[
    (PIANO,   -19.0, "D5 - A5  | Bb5! - - A5 F5 - | G5 - C6        | F#5+A5+D6!          | B5 - D6        | A5 G5 E5 | D5+F#5           | -"),
    (HARP,    -28.0, ". A4 F#5 | . Bb4 D5 F5 . .  | . C5 E5 G5 . . | A4 D5 F#5 A5 D6 F#6 | . B4 D5 G5 . . | . A4 C#5 | . A4 D5 F#5 A5 . | D6 - -"),
    (VIOLINS, -35.0, "A4+F#5   | Bb4+F5           | C5+E5          | D5+F#5              | B4+G5          | A4+E5    | A4+D5            | -"),
    (BASS,    -21.0, "D2       | Bb1              | C2             | D2                  | G1             | A1       | D2               | -"),
];
