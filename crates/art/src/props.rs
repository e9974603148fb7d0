//! Things that are held, thrown or stand about the cave.

mod arms;
mod bolt;
mod bolt_gun;
mod charge;
mod decoy;
mod dressing;
mod geophone;
mod glove;
mod pick;
mod pocket;
mod rope;
mod shard;
mod stock;
mod stone;

pub use arms::{bolt_gun_arm, carrying_arms, pick_arm};
pub use bolt::bolt;
pub use bolt_gun::{MUZZLE, SIGHTS, bolt_gun};
pub use charge::charge;
pub use decoy::{DECOY_KEY, decoy, decoy_key};
pub use dressing::dressing;
pub use geophone::geophone;
pub use pick::pick;
pub use pocket::{FLARE_TIP, chalk, flare, pebble};
pub use rope::{bonds, piton, rope};
pub use shard::chip;
pub use stone::stone;
