//! How each clip is put together.
//!
//! Most read as a score: `.with(start in seconds, peak in decibels, layer)`.

pub mod ambience;
pub mod digging;
pub mod feet;
pub mod interface;
pub mod lift;
pub mod listener;
pub mod person;
pub mod stones;
