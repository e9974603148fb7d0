//! Whispered speech: noise through moving formants, from a throat a little too long.
//!
//! `phrase` reads and times the `phones`, `tract` blows air through their shapes, and `hiss` adds
//! the noise that tongue, teeth and lips make.

mod colour;
mod hiss;
mod phones;
mod phrase;
mod tract;

use kira::sound::static_sound::StaticSoundData;

use self::phrase::Phrase;
use super::{
    clip::levelled,
    dice::Dice,
    impact::squelch,
    recipes::listener::{SLACK, rattle},
    signal::Signal,
    throat::{EH, OO},
};

/// The length of the tract against a man's. Much longer, and the words are lost.
const LENGTH: f32 = 1.06;

/// When the words start, in seconds.
const BREATH: f32 = 0.85;

/// A word of a phonetic spelling that is not ARPAbet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not an ARPAbet sound")]
pub struct UnknownSound(pub String);

/// A wet breath in, and then `sounds` whispered, in the form of [`Clip::synthesize`](super::Clip::synthesize).
///
/// `sounds` is ARPAbet, parted by spaces. A vowel may end in a stress of 0, 1 or 2. `/` parts
/// words, `,` is a pause, and `?` ends a question. Each `variation` is the same every time.
pub fn whisper(sounds: &str, variation: u32) -> Result<StaticSoundData, UnknownSound> {
    let dice = &mut Dice::new(sounds, variation);
    let phrase = Phrase::read(sounds, dice)?;
    let length = dice.around(LENGTH, 0.015);
    let mut words = tract::air(&phrase, length, dice);
    hiss::add(&mut words, &phrase, length, dice);
    let whole = Signal::new()
        .with(0.0, -12.0, wet_breath(dice))
        .with(BREATH, 0.0, words);
    Ok(levelled(&whole.topped_and_tailed()))
}

/// The lips come unstuck, and air is drawn in over phlegm.
fn wet_breath(dice: &mut Dice) -> Signal {
    let drawn = dice.around(0.55, 0.08);
    Signal::new()
        .with(0.0, -2.0, squelch(0.09, 1200.0, dice))
        .with(0.06, 0.0, SLACK.breathe(drawn, 0.7, [OO, EH], dice))
        .with(0.2, -4.0, rattle(0.4, 24.0, dice))
        .with(drawn, -7.0, squelch(0.08, 900.0, dice))
}
