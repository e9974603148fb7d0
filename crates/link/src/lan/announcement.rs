//! The datagram that a beacon sends.

use serde::{Deserialize, Serialize};

use crate::Listing;

/// Ends in the version of this format, not the game's: other versions' games are listed too.
const MAGIC: &[u8] = b"underhush lan 1";

/// The host's IP address is the datagram's source, so it is not repeated inside.
#[derive(Serialize, Deserialize)]
pub(super) struct Announcement {
    /// The same on each of a host's networks, so that its game is listed once.
    pub(super) beacon: u64,
    pub(super) port: u16,
    /// `None` when the host stops.
    pub(super) listing: Option<Listing>,
}

impl Announcement {
    pub(super) fn encode(&self) -> Vec<u8> {
        postcard::to_extend(self, MAGIC.to_vec()).expect("numbers and text always serialise")
    }

    pub(super) fn decode(datagram: &[u8]) -> Option<Self> {
        let heard: Self = postcard::from_bytes(datagram.strip_prefix(MAGIC)?).ok()?;
        (heard.port != 0).then(|| Self {
            listing: heard.listing.map(Listing::made_plain),
            ..heard
        })
    }
}
