//! The instruments: strings and a drum. Bowls, bells and voices are left to the stones and the creatures.

mod bowed;
mod struck;

use self::{
    bowed::{Bowed, MUTED},
    struck::{FELTED, GUT, Strung, WOUND, kettledrum},
};
use crate::synth::{dice::Dice, signal::Signal};

#[derive(Clone, Copy)]
pub struct Instrument {
    pub name: &'static str,
    /// Plays a frequency, held for so many seconds.
    pub sound: fn(f32, f32, &mut Dice) -> Signal,
    /// From -1, left, to 1.
    pub pan: f32,
    /// How far to either side of `pan` its notes are scattered.
    pub width: f32,
}

/// A piano with felt over its hammers.
pub const PIANO: Instrument = Instrument {
    name: "piano",
    sound: |hz, held, dice| FELTED.play(hz, held, dice),
    pan: -0.15,
    width: 0.1,
};
/// The same piano after years underground.
pub const WARPED_PIANO: Instrument = Instrument {
    name: "warped piano",
    sound: |hz, held, dice| {
        Strung {
            unison: 0.011,
            warp: 0.012,
            ..FELTED
        }
        .play(hz, held, dice)
    },
    ..PIANO
};
pub const HARP: Instrument = Instrument {
    name: "harp",
    sound: |hz, held, dice| GUT.play(hz, held, dice),
    pan: 0.45,
    width: 0.25,
};
/// A plucked double bass.
pub const BASS: Instrument = Instrument {
    name: "bass",
    sound: |hz, held, dice| WOUND.play(hz, held, dice),
    pan: 0.0,
    width: 0.0,
};
/// One violin, close.
pub const FIDDLE: Instrument = Instrument {
    name: "fiddle",
    sound: |hz, held, dice| {
        Bowed {
            players: 1,
            attack: 0.14,
            release: 0.22,
            top_hz: 3400.0,
            ..MUTED
        }
        .play(hz, held, dice)
    },
    pan: -0.3,
    width: 0.0,
};
/// Muted violins, which swell slowly.
pub const VIOLINS: Instrument = Instrument {
    name: "violins",
    sound: |hz, held, dice| MUTED.play(hz, held, dice),
    pan: 0.0,
    width: 0.75,
};
/// Violins shuddering near the bridge.
pub const TREMOLO: Instrument = Instrument {
    name: "tremolo",
    sound: |hz, held, dice| {
        Bowed {
            attack: 0.07,
            release: 0.25,
            top_hz: 4500.0,
            shudder: 0.55,
            ..MUTED
        }
        .play(hz, held, dice)
    },
    pan: 0.25,
    width: 0.45,
};
/// Violins with the bow bounced.
pub const SPICCATO: Instrument = Instrument {
    name: "spiccato",
    sound: |hz, held, dice| {
        let bounced = Bowed {
            attack: 0.008,
            release: 0.09,
            top_hz: 4200.0,
            ..MUTED
        };
        bounced.play(hz, 0.4 * held, dice)
    },
    pan: -0.4,
    width: 0.2,
};
pub const KETTLEDRUM: Instrument = Instrument {
    name: "kettledrum",
    sound: kettledrum,
    pan: 0.1,
    width: 0.25,
};
