//! The piece for after an escape: the lullaby, remembered wrongly.
//!
//! Its fifth has sunk to a tritone, the bass cannot leave D, and the phrases break off.

use super::{
    instruments::{BASS, FIDDLE, HARP, TREMOLO, VIOLINS, WARPED_PIANO},
    notation::{Section, Sheet},
};

pub const SHEET: Sheet = Sheet {
    title: "uneasy",
    hall_db: -1.0,
    intro: &[CATCHING_BREATH],
    body: &[QUESTION, ANSWER, LULL],
};

/// The hunt's pulse runs down.
#[rustfmt::skip]
const CATCHING_BREATH: Section = &[
    (WARPED_PIANO, -23.0, "D5+Eb6               | -"),
    (TREMOLO,      -37.0, "A5+Bb5               | A5 - ."),
    (BASS,         -21.0, "D2 - - D2 - - D2 -   | D2 - - - - D2 - -"),
];

#[rustfmt::skip]
const QUESTION: Section = &[
    (WARPED_PIANO, -20.0, "D5 - Ab5 | Bb5! - - Ab5 F5 - | G5 - F5  | Eb5      | D5 - Ab5 | B5! - - Bb5 - - | .      | ."),
    (HARP,         -30.0, ". A4 F5  | . D5 .            | . Bb4 .  | . D5 C#5 | . A4 .   | . E5 .          | .      | . . . . Ab4 A4"),
    (VIOLINS,      -41.0, ".        | .                 | D6       | -        | .        | D6+Eb6          | -      | ."),
    (BASS,         -23.0, "D2       | -                 | D2       | - - Eb2  | D2       | -               | D2 . . | ."),
];

/// It starts rightly and misses the top note, while the harp follows a bar late and a tritone away.
#[rustfmt::skip]
const ANSWER: Section = &[
    (WARPED_PIANO, -20.0, "D5 - A5 | Bb5! - - A5 F5 - | G5 - Bb5         | C#6!    | -      | Eb6! - - D6 Bb5 - | Ab5 G5 Eb5 | -"),
    (HARP,         -28.0, ".       | Ab4 - Eb5        | E5 - - Eb5 B4 -  | C#5 - E5 | G5    | .                 | .          | . . Ab4"),
    (VIOLINS,      -38.0, "A4      | -                | A4+Bb4           | -       | .      | Bb4+E5            | -          | ."),
    (BASS,         -23.0, "D2      | -                | D2               | - - Eb2 | D2     | -                 | Ab1        | -"),
];

/// The fiddle's phrase comes back in the minor, and only the sigh is left to answer it.
#[rustfmt::skip]
const LULL: Section = &[
    (FIDDLE,       -30.0, "B5 - F5 | E5 - - F5 - - | .  | .             | .   | .             | .         | ."),
    (WARPED_PIANO, -27.0, ".       | .             | .  | Bb6 - Ab6     | -   | . Bb6 Ab6     | -         | ."),
    (TREMOLO,      -44.0, ".       | .             | D5 | -             | .   | .             | C#5+D5    | -"),
    (BASS,         -24.0, "D2      | -             | .  | D2 - - D2 - - | -   | .             | Eb2       | -"),
];
