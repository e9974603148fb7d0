//! The size and decay of the space around an ear.

use crate::Bands;

/// The space around an ear.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Room {
    /// Cubic metres of air.
    pub volume: f32,
    /// The mean distance that sound flies between two reflections.
    pub mean_free_path: f32,
    /// Metres from the ear up to the rock.
    pub ceiling: f32,
    /// The share of sound that leaves and never returns: 0 when enclosed, 1 in the open.
    pub openness: f32,
    /// Seconds for the late field to fall by 60 dB.
    pub rt60: Bands,
}
