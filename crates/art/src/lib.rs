//! Models, textures and animation, all made by code.

pub mod lift;
pub mod listener;
pub mod props;
pub mod textures;

mod finish;
mod grain;
mod loft;
mod model;
mod sculpt;

pub use model::Model;
