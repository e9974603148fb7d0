//! Models, textures and animation, all made by code.

pub mod camp;
pub mod crew;
pub mod husk;
pub mod lift;
pub mod listener;
pub mod nest;
pub mod props;
pub mod roost;
pub mod ruin;
pub mod textures;

mod finish;
mod grain;
mod loft;
mod model;
mod rig;
mod sculpt;

pub use model::Model;
