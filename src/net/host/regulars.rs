//! What the host remembers of those who have been here.

use std::collections::VecDeque;

use crate::protocol::{Seat, Token};

const REMEMBERED: usize = 256;

#[derive(Default)]
pub(super) struct Regulars {
    /// The latest to arrive is last.
    known: VecDeque<Regular>,
    pub seen: u32,
}

pub(super) struct Regular {
    token: Token,
    seat: Seat,
    pub banned: bool,
}

impl Regulars {
    pub fn find(&mut self, token: Token) -> Option<&mut Regular> {
        self.known.iter_mut().find(|known| known.token == token)
    }

    /// Their old seat if it is free, or else the one that has been empty for longest.
    pub fn seat(&mut self, token: Token, is_free: impl Fn(&Seat) -> bool) -> Option<Seat> {
        let index = self.known.iter().position(|known| known.token == token);
        let last_taken = |seat: &Seat| self.known.iter().rposition(|known| known.seat == *seat);
        let old = index.map(|index| self.known[index].seat).filter(&is_free);
        let seat = old.or_else(|| Seat::all().filter(is_free).min_by_key(last_taken))?;

        let before = index.and_then(|index| self.known.remove(index));
        self.seen += u32::from(before.is_none());
        if self.known.len() == REMEMBERED {
            let oldest = self.known.iter().position(|known| !known.banned);
            self.known.remove(oldest.unwrap_or(0));
        }
        self.known.push_back(Regular {
            token,
            seat,
            banned: false,
        });
        Some(seat)
    }
}
