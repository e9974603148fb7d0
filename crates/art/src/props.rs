//! Things that are held, thrown or stand about the cave.

mod arms;
mod dressing;
mod pick;
mod shard;
mod stone;

pub use arms::{carrying_arms, pick_arm};
pub use dressing::dressing;
pub use pick::pick;
pub use shard::chip;
pub use stone::stone;
