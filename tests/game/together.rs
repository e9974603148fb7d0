//! Playing together, over real UDP on loopback.

mod admission;
mod camp;
mod leaving;
mod party;
mod processes;
mod rescue;
mod ruin;
mod sharing;
mod talking;
mod trust;
mod wire;
