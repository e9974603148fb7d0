//! Checks the models, textures and animation through the crate's public API.

mod actions;
mod animation;
mod crew;
mod figure;
mod models;
mod shells;
mod textures;
