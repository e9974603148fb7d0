//! A roost: a clutch of pale creatures that hang from the roof, wrapped in their wings.

mod clutch;
mod flight;
mod hanger;
mod skeleton;
mod wing;

pub use clutch::{Clutch, HANGERS, figure};
pub use flight::FLIGHT_SECONDS;
pub use hanger::hanger;

pub use crate::rig::{Figure, Joint};
