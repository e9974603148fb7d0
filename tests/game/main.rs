//! The one test binary that links Bevy, with a module for each topic.

mod answers;
mod camp;
mod campaign;
mod caught;
mod commands;
mod crash;
mod descent;
mod elements;
mod layers;
mod listener;
mod nest;
mod photo;
mod physics;
mod playtest;
mod profile;
mod program;
mod remesh;
mod ruin;
mod saves;
mod settings;
mod solo;
mod threats;
mod together;
mod tools;
mod tutorial;
mod wayfaring;
