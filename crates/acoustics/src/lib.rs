//! How sound travels through a cave.
//!
//! [`Acoustics`] finds the way of least loss between two points, across air, rock and water.
//! An [`Ear`] finds those ways from one point to everywhere, adds echoes and reverberation, and
//! describes each source as a [`Sounding`] for a mixer to render.

mod bands;
mod barrier;
mod chart;
mod door;
mod ear;
mod graph;
mod masking;
mod model;
mod room;
mod search;
mod sounding;
mod spot;
mod surfaces;
mod water;
mod way;

pub use bands::{BAND_HZ, Bands, SPEED_OF_SOUND};
pub use barrier::ROCK_METRE;
pub use chart::Chart;
pub use ear::Ear;
pub use model::{Acoustics, Heard};
pub use room::Room;
pub use sounding::{Arrival, ArrivalKind, MAX_ARRIVALS, Sounding};
pub use surfaces::Surfaces;
