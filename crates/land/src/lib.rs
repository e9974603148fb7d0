//! The karst above the caves: generated from a seed, streamed round the players, and diggable.
//!
//! One seed gives one land on every processor and thread count. So nothing that shapes it uses
//! fused multiply-add, trigonometry, glam's SIMD types or a hash map's order.

mod block;
mod camp;
mod curves;
mod land;
mod noise;
mod relics;
mod shape;
mod store;
mod streamer;
mod tile;

pub use camp::{Camp, Place};
pub use land::Land;
pub use relics::Relic;
pub use store::{EditedChunk, Store};
pub use streamer::{Piece, Streamer, Update};
pub use tile::Tile;
