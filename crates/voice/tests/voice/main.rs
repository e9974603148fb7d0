//! Tests of the voice crate, a module per topic.

mod delay;
mod encoding;
mod line;
mod microphone;
mod playing;
mod speech;
mod trust;
