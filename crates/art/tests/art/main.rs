//! Checks the models, textures and animation through the crate's public API.

mod actions;
mod animation;
mod camp;
mod crew;
mod figure;
mod husk;
mod models;
mod nest;
mod poses;
mod roost;
mod ruin;
mod shells;
mod textures;
