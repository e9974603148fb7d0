//! The hunted piece: D Phrygian, in eight quavers that limp three, three and two.
//!
//! The lullaby's sigh has become the ostinato, and its tune is stretched over that.

use super::{
    instruments::{BASS, KETTLEDRUM, PIANO, SPICCATO, TREMOLO},
    notation::{Section, Sheet},
};

pub const SHEET: Sheet = Sheet {
    title: "hunted",
    hall_db: -9.0,
    intro: &[ALARM],
    body: &[RUNNING, PURSUIT, CORNERED],
};

/// It opens at full force, because the player is already running.
#[rustfmt::skip]
const ALARM: Section = &[
    (PIANO,      -18.0, "D5+Eb5+Ab5+D6                | ."),
    (TREMOLO,    -23.0, "Ab5+D6+Eb6                   | A5+Eb6 - Bb5+E6 B5+F6"),
    (SPICCATO,   -20.0, "D5+Ab5! . . D5+Ab5 . . D5+Ab5 . | A4 A4 A4 A4 A4 A4 A4 A4 Bb4 Bb4 Bb4 Bb4 B4! B4! C#5! C#5!"),
    (KETTLEDRUM, -17.0, "D2! . . D2 . . D2 .          | D2 . . . D2 . . . A1 . A1 . A1 A1 A1! A1!"),
    (BASS,       -19.0, "D2                           | Eb2"),
];

#[rustfmt::skip]
const RUNNING: Section = &[
    (SPICCATO,   -20.0, "D5! . A4 A4 Bb4 A4 D5! . A4 A4 Bb4 A4 Eb5! . D5 A4 | % | % |
                         D5! . A4 A4 Bb4 A4 F5! . A4 A4 Bb4 A4 Eb5! D5 C5 Bb4 |
                         D5! . A4 A4 Bb4 A4 D5! . A4 A4 Bb4 A4 Eb5! . D5 A4 | % | % |
                         Eb5! . Bb4 Bb4 B4 Bb4 Eb5! . Bb4 Bb4 B4 Bb4 Ab5! G5 F5 Eb5"),
    (PIANO,      -18.0, ". | . | . | . | D6 - - - - - Ab6 - | - | . | Bb6 - - Ab6 - - Eb6 -"),
    (KETTLEDRUM, -17.0, "D2! . . D2 . . A1 . | % | % | D2! . . D2 . A1 A1 A1 | D2! . . D2 . . A1 . | % | % | Eb2! . . Eb2 . A1 A1 A1"),
    (BASS,       -21.0, "D2 - . D2 - . Eb2 - | % | % | D2 - . F2 - . Eb2 -   | D2 - . D2 - . Eb2 - | % | % | Eb2 - . Eb2 - . Ab1 -"),
];

/// The lullaby's answer, on its own bass line.
#[rustfmt::skip]
const PURSUIT: Section = &[
    (TREMOLO,    -19.0, "D5+D6 - - - - - A5+A6 - | Bb5+Bb6 - - A5+A6 - - F5+F6 - | G5+G6 - - - - - Bb5+Bb6 - | D6+A6 |
                         Eb6+Bb6 - - D6+A6 - - Bb5+F6 - | A5+A6 - - G5+G6 - - Eb5+Eb6 - | D5+D6 | Ab5+Eb6"),
    (SPICCATO,   -21.0, "D5! . A4 A4 Bb4 A4 D5! . A4 A4 Bb4 A4 Eb5! . D5 A4 | D5! . Bb4 Bb4 C5 Bb4 D5! . Bb4 Bb4 C5 Bb4 F5! . D5 Bb4 |
                         D5! . Bb4 Bb4 A4 Bb4 D5! . Bb4 Bb4 A4 Bb4 Eb5! . D5 Bb4 | D5! . A4 A4 Bb4 A4 D5! . A4 A4 Bb4 A4 F5! . D5 A4 |
                         Eb5! . Bb4 Bb4 C5 Bb4 Eb5! . Bb4 Bb4 C5 Bb4 G5! . Eb5 Bb4 | C#5! . A4 A4 Bb4 A4 C#5! . A4 A4 Bb4 A4 Eb5! . C#5 A4 |
                         D5! . A4 A4 Bb4 A4 D5! . A4 A4 Bb4 A4 Eb5! . D5 A4 | %"),
    (KETTLEDRUM, -17.0, "D2! . . D2 . . A1 A1 | Bb1! . . Bb1 . . D2 . | G1! . . G1 . . D2 D2 | D2! . . D2 . . A1 . |
                         Eb2! . . Eb2 . . Bb1 Bb1 | A1! . . A1 . . A1 . | D2! . . D2 . . A1 . | D2! . . D2 . A1 A1 A1"),
    (BASS,       -20.0, "D2 - . D2 - . D2 - | Bb1 - . Bb1 - . Bb1 - | G1 - . G1 - . G1 - | F2 - . F2 - . F2 - |
                         Eb2 - . Eb2 - . Eb2 - | A1 - . A1 - . A1 - | D2 - . D2 - . Eb2 - | %"),
];

/// It drops to a pulse, in which the Listener can be placed by ear, and climbs back by semitones.
#[rustfmt::skip]
const CORNERED: Section = &[
    (TREMOLO,    -27.0, "D6+Eb6 | - | . | . | A5+Eb6 | Bb5+E6 | B5+F6! | C6+F#6! C#6+G6!"),
    (PIANO,      -19.0, "D5+Ab5 | - | Bb5 - - Ab5 - - - - | - | . | . | . | ."),
    (SPICCATO,   -22.0, ". | . | A4 . . A4 . . Bb4 . | % | A4! A4 A4 A4! A4 A4 Bb4! A4 | Bb4! Bb4 Bb4 Bb4! Bb4 Bb4 B4! Bb4 |
                         B4! . B4 B4 C5 B4 B4! . B4 B4 C5 B4 F5! . B4 B4 | C5! C5 C5 C5 F#5! C5 C5 C5 C#5! C#5 G5! C#5 G5! C#5 A5! C#5"),
    (KETTLEDRUM, -18.0, "D2! . . . . . A1 . | D2 . . . . . A1 . | % | % | D2! . . D2 . . D2 . | % | D2! . D2 D2! . D2 D2! D2 |
                         A1! . A1 . A1! . A1 . A1! A1 A1 A1 A1! A1 A1! A1!"),
    (BASS,       -21.0, "D2 | - | D2 | - | Eb2 - . Eb2 - . Eb2 - | E2 - . E2 - . E2 - | F2 - . F2 - . F2 - | F#2 - . F#2 G2 - A2 -"),
];
