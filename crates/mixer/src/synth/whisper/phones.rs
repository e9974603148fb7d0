//! The sounds of American English, as a man makes them.

use self::{Force::*, Manner::*, Place::*};

/// The first three formants, in hertz.
pub type Shape = [f32; 3];

/// Where a consonant narrows or shuts the mouth.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Lips,
    Teeth,
    Ridge,
    Palate,
    Velum,
}

/// A whisper has no voicing, so only strength and timing tell P from B, or S from Z.
#[derive(Clone, Copy, PartialEq)]
pub enum Force {
    Strong,
    Weak,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// From one shape to another.
    Vowel(Shape, Shape),
    Glide(Shape),
    /// H, which takes the shape of what follows it.
    Aspirate,
    Nasal(Place),
    Fricative(Place, Force),
    Stop(Place, Force),
    Affricate(Force),
    Pause,
}

/// An L that ends a syllable, with the back of the tongue raised.
pub const DARK_L: Manner = Glide([450.0, 850.0, 2650.0]);
/// An R that ends a syllable, which is nearly the vowel of "hurt".
pub const OPEN_R: Manner = Glide([460.0, 1280.0, 1640.0]);
/// What a vowel without stress sinks toward.
pub const SCHWA: Shape = [480.0, 1450.0, 2450.0];

const fn steady(shape: Shape) -> Manner {
    Vowel(shape, shape)
}

/// Each sound's name, its milliseconds when stressed, and how it is made. The steady vowels are
/// Peterson and Barney's (1952) means for men.
#[rustfmt::skip]
const PHONES: [(&str, f32, Manner); 39] = [
    ("IY", 170.0, steady([270.0, 2290.0, 3010.0])),
    ("IH", 130.0, steady([390.0, 1990.0, 2550.0])),
    ("EH", 145.0, steady([530.0, 1840.0, 2480.0])),
    ("AE", 220.0, steady([660.0, 1720.0, 2410.0])),
    ("AA", 210.0, steady([730.0, 1090.0, 2440.0])),
    ("AO", 210.0, steady([570.0, 840.0, 2410.0])),
    ("UH", 140.0, steady([440.0, 1020.0, 2240.0])),
    ("UW", 190.0, steady([300.0, 870.0, 2240.0])),
    ("AH", 135.0, steady([640.0, 1190.0, 2390.0])),
    ("ER", 190.0, steady([490.0, 1350.0, 1690.0])),
    ("EY", 200.0, Vowel([500.0, 1880.0, 2520.0], [320.0, 2250.0, 2800.0])),
    ("AY", 240.0, Vowel([730.0, 1200.0, 2500.0], [420.0, 2000.0, 2600.0])),
    ("OY", 270.0, Vowel([520.0, 820.0, 2450.0], [380.0, 1950.0, 2550.0])),
    ("AW", 260.0, Vowel([730.0, 1520.0, 2450.0], [520.0, 950.0, 2400.0])),
    ("OW", 210.0, Vowel([550.0, 1080.0, 2400.0], [390.0, 800.0, 2350.0])),
    ("W",   85.0, Glide([290.0, 620.0, 2200.0])),
    ("Y",   85.0, Glide([250.0, 2250.0, 3050.0])),
    ("R",   80.0, Glide([320.0, 1050.0, 1400.0])),
    ("L",   80.0, Glide([320.0, 1100.0, 2850.0])),
    ("HH", 110.0, Aspirate),
    ("M",   90.0, Nasal(Lips)),
    ("N",   78.0, Nasal(Ridge)),
    ("NG",  85.0, Nasal(Velum)),
    ("F",  115.0, Fricative(Lips, Strong)),
    ("V",   65.0, Fricative(Lips, Weak)),
    ("TH", 110.0, Fricative(Teeth, Strong)),
    ("DH",  65.0, Fricative(Teeth, Weak)),
    ("S",  125.0, Fricative(Ridge, Strong)),
    ("Z",   80.0, Fricative(Ridge, Weak)),
    ("SH", 125.0, Fricative(Palate, Strong)),
    ("ZH",  80.0, Fricative(Palate, Weak)),
    ("P",   90.0, Stop(Lips, Strong)),
    ("B",   70.0, Stop(Lips, Weak)),
    ("T",   70.0, Stop(Ridge, Strong)),
    ("D",   55.0, Stop(Ridge, Weak)),
    ("K",   80.0, Stop(Velum, Strong)),
    ("G",   65.0, Stop(Velum, Weak)),
    ("CH", 160.0, Affricate(Strong)),
    ("JH", 115.0, Affricate(Weak)),
];

/// The seconds and the manner of the sound of this name, in any letter case.
pub fn named(name: &str) -> Option<(f32, Manner)> {
    let phone = PHONES.iter().find(|p| p.0.eq_ignore_ascii_case(name));
    phone.map(|&(_, ms, manner)| (ms / 1000.0, manner))
}

pub fn blend(from: Shape, to: Shape, share: f32) -> Shape {
    [0, 1, 2].map(|i| from[i] + (to[i] - from[i]) * share)
}

impl Manner {
    pub fn is_vowel(self) -> bool {
        matches!(self, Vowel(..))
    }

    pub fn is_nasal(self) -> bool {
        matches!(self, Nasal(_))
    }

    /// The shapes at the start and the end, of a sound that leaves the mouth open.
    pub fn shapes(self) -> Option<(Shape, Shape)> {
        match self {
            Vowel(from, to) => Some((from, to)),
            Glide(shape) => Some((shape, shape)),
            _ => None,
        }
    }

    pub fn place(self) -> Option<Place> {
        match self {
            Nasal(place) | Fricative(place, _) | Stop(place, _) => Some(place),
            Affricate(_) => Some(Palate),
            _ => None,
        }
    }

    pub fn force(self) -> Option<Force> {
        match self {
            Fricative(_, force) | Stop(_, force) | Affricate(force) => Some(force),
            _ => None,
        }
    }
}

impl Place {
    /// The shape as the mouth opens from here toward `vowel`, which the tongue has half made already.
    pub fn edge(self, [f1, f2, f3]: Shape) -> Shape {
        let (second, third) = match self {
            Lips => (230.0 + 0.68 * f2, 2050.0),
            Teeth => (850.0 + 0.42 * f2, 2750.0),
            Ridge => (1130.0 + 0.38 * f2, 2800.0),
            Palate => (1450.0 + 0.3 * f2, 2750.0),
            // The tongue meets the roof further forward for a front vowel.
            Velum if f2 > 1500.0 => (1750.0 + 0.27 * f2, 2750.0),
            Velum => (350.0 + 1.05 * f2, 2000.0),
        };
        let third = 0.6 * third + 0.4 * f3;
        [190.0 + 0.25 * f1, second, third.max(second + 300.0)]
    }
}
