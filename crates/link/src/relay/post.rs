//! Holds datagrams until they are due, asleep in between.

use std::{
    collections::VecDeque,
    net::{SocketAddr, UdpSocket},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

pub(super) struct Parcel {
    pub(super) due: Instant,
    pub(super) exit: Arc<UdpSocket>,
    pub(super) to: SocketAddr,
    pub(super) datagram: Vec<u8>,
}

pub(super) fn deliver(parcels: &Receiver<Parcel>, stopped: &AtomicBool) {
    let mut waiting = VecDeque::<Parcel>::new();
    while !stopped.load(Relaxed) {
        let now = Instant::now();
        while let Some(parcel) = waiting.pop_front_if(|parcel| parcel.due <= now) {
            let _ = parcel.exit.send_to(&parcel.datagram, parcel.to);
        }
        let idle = waiting.front().map_or(Duration::MAX, |next| next.due - now);
        match parcels.recv_timeout(idle) {
            Ok(parcel) => {
                let place = waiting.partition_point(|other| other.due <= parcel.due);
                waiting.insert(place, parcel);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
