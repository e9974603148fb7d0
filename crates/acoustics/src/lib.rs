//! How sound travels through a cave.

mod bands;
mod room;
mod sounding;

pub use bands::{BAND_HZ, Bands, SPEED_OF_SOUND};
pub use room::Room;
pub use sounding::{Arrival, ArrivalKind, MAX_ARRIVALS, Sounding};
