//! A horror game in generated caves where every rock can be dug.
//!
//! Code depends one way: `cli → client, bot → save → net → sim → protocol`.

pub mod bot;
pub mod cli;
pub mod client;
mod console;
pub mod crash;
pub mod net;
pub mod protocol;
pub mod save;
pub mod sim;
