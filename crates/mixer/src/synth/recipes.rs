//! How each clip is put together.
//!
//! Most read as a score: `.with(start in seconds, peak in decibels, layer)`.

pub mod ambience;
pub mod camp;
pub mod clockwork;
pub mod dawn;
pub mod digging;
pub mod feet;
pub mod gun;
pub mod husk;
pub mod interface;
pub mod kit;
pub mod lift;
pub mod listener;
pub mod nest;
pub mod person;
pub mod plight;
pub mod rockfall;
pub mod roost;
pub mod ruin;
pub mod stones;
pub mod strata;
pub mod swimming;
pub mod torrent;
