//! A poor line between one guest and the host. It keeps time in ticks, so no test waits on a clock.

use std::net::{SocketAddr, UdpSocket};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// With the tick that each end takes to notice, a round trip of 150 ms and more.
const DELAY_TICKS: std::ops::RangeInclusive<u32> = 3..=5;
const LOSS: f64 = 0.05;

pub struct Wire {
    socket: UdpSocket,
    host: SocketAddr,
    guest: Option<SocketAddr>,
    random: Pcg32,
    /// Each with the ticks that it has left to travel.
    in_flight: Vec<(u32, SocketAddr, Vec<u8>)>,
    pub is_cut: bool,
    pub bytes_to_guest: usize,
}

impl Wire {
    pub fn to(host: SocketAddr, seed: u64) -> Self {
        let socket = UdpSocket::bind((host.ip(), 0)).unwrap();
        socket.set_nonblocking(true).unwrap();
        Self {
            socket,
            host,
            guest: None,
            random: Pcg32::seed_from_u64(seed),
            in_flight: Vec::new(),
            is_cut: false,
            bytes_to_guest: 0,
        }
    }

    /// The host does not know of this address, just as it does not know of a forwarded port's.
    pub fn address(&self) -> SocketAddr {
        self.socket.local_addr().unwrap()
    }

    pub fn tick(&mut self) {
        let mut buffer = [0; 2048];
        while let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
            let to = if from == self.host {
                self.bytes_to_guest += length;
                self.guest
            } else {
                self.guest = Some(from);
                Some(self.host)
            };
            if let Some(to) = to.filter(|_| !self.is_cut && !self.random.random_bool(LOSS)) {
                let ticks = self.random.random_range(DELAY_TICKS);
                self.in_flight.push((ticks, to, buffer[..length].to_vec()));
            }
        }
        for (_, to, bytes) in self.in_flight.extract_if(.., |(ticks, ..)| *ticks == 0) {
            self.socket.send_to(&bytes, to).unwrap();
        }
        self.in_flight
            .iter_mut()
            .for_each(|(ticks, ..)| *ticks -= 1);
    }
}
