//! Finds and reaches other players: addresses, LAN games, routers, passwords and Steam.
//!
//! The game speaks over one UDP socket, from [`bind`] or [`bind_for`]. Everything else here
//! either says where that socket is, or carries datagrams to it.

mod address;
mod error;
mod interfaces;
mod invitation;
pub mod lan;
mod listing;
pub mod password;
pub mod relay;
pub mod router;
mod socket;
pub mod steam;
mod text;
mod worker;

pub use address::{Address, AddressError, DEFAULT_PORT};
pub use error::Error;
pub use invitation::invitation;
pub use listing::Listing;
pub use socket::{bind, bind_for};
pub use text::plain;
