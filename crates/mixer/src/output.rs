//! What the player listens on, as a delay and a filter for each ear in each direction.

mod ears;
mod grid;
mod head;
mod sofa;

use std::{
    f32::consts::{FRAC_PI_4, SQRT_2},
    sync::{Arc, LazyLock},
};

use glam::Vec3;

use self::ears::Response;
pub(crate) use self::{
    ears::{BINS, EAR_LEAD, Ears, Spectrum},
    grid::{POINTS, Share, directions, nearest, shares},
};
pub use sofa::{Hrtf, HrtfError};

/// The amplitude left of the treble, on speakers, of a sound straight behind.
const TREBLE_BEHIND: f32 = 0.5;

/// What the player listens on.
#[derive(Clone, Debug, Default)]
pub enum Output {
    /// Headphones, through the built-in model of a head.
    #[default]
    Headphones,
    /// Headphones, through a measured head.
    Sofa(Hrtf),
    /// Two loudspeakers: panned by level alone, and duller behind.
    Speakers,
    /// The same in both channels, and the same from every direction.
    Mono,
}

impl Output {
    pub(crate) fn ears(&self) -> Arc<Ears> {
        static HEAD: LazyLock<Arc<Ears>> = LazyLock::new(|| Ears::of_head(head::response).into());
        static SPEAKERS: LazyLock<Arc<Ears>> = LazyLock::new(|| Ears::new(speakers).into());
        static MONO: LazyLock<Arc<Ears>> = LazyLock::new(|| Ears::mono().into());
        match self {
            Self::Headphones => HEAD.clone(),
            Self::Sofa(hrtf) => hrtf.0.clone(),
            Self::Speakers => SPEAKERS.clone(),
            Self::Mono => MONO.clone(),
        }
    }
}

/// Constant-power panning. It stops short of the sides, so neither speaker falls silent.
fn speakers(direction: Vec3) -> Response {
    const WIDTH: f32 = 0.9;
    let behind = direction.z.max(0.0);
    Response::from_fn(0.0, |side, hz| {
        let level = SQRT_2 * (FRAC_PI_4 * (1.0 + WIDTH * side * direction.x)).sin();
        level * (1.0 - (1.0 - TREBLE_BEHIND) * behind * head::treble(hz))
    })
}
