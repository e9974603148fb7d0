//! How a clip is to be played, and the handle to it while it plays.

use underhush_acoustics::Sounding;

/// How to play a clip.
#[derive(Clone, Copy, Debug)]
pub struct Play {
    /// The source's level. At 0 dB, the clip is heard at its own level from 1 m.
    pub gain_db: f32,
    /// Playback speed, from 1/16 to 16: 2 is an octave up.
    pub pitch: f32,
    /// Whether the clip repeats until it is stopped.
    pub looping: bool,
    /// The volume control that it obeys, besides [`Bus::Master`].
    pub bus: Bus,
    /// How it reaches the ear. With `None` it plays in the head, dry, and in stereo if it is.
    pub sounding: Option<Sounding>,
}

impl Default for Play {
    fn default() -> Self {
        Self {
            gain_db: 0.0,
            pitch: 1.0,
            looping: false,
            bus: Bus::Effects,
            sounding: None,
        }
    }
}

/// A volume control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bus {
    /// Everything.
    Master,
    /// The world.
    Effects,
    /// Other players' speech.
    Voice,
    /// The score.
    Music,
    /// Menus, which keep sounding in a pause.
    Interface,
}

impl Bus {
    pub(crate) const COUNT: usize = Self::Interface as usize + 1;
}

/// One playing of a clip. Once that is over, using the handle does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Voice(pub(crate) u64);
