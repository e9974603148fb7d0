//! What the Listener keeps in its nest.

mod remains;
mod shroud;

pub use remains::remains;
pub use shroud::shroud;
