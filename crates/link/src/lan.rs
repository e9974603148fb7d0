//! Games on the local network: a host's [`Beacon`] announces, and every [`Browser`] listens.

mod announcement;
mod beacon;
mod browser;

pub use beacon::Beacon;
pub use browser::Browser;

/// The UDP port that announcements go to.
pub const PORT: u16 = 24816;
