//! Asks the home router, through UPnP, to pass a port on to this computer.

mod mapping;

use std::{
    net::{Ipv4Addr, SocketAddr},
    time::Duration,
};

use crate::worker::{Shared, Shift, Worker};
use mapping::{Mapping, Refusal};

/// How far the request has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Asking,
    /// Friends on the internet can join at this address.
    Open(SocketAddr),
    /// Why not, and what to try.
    Failed(String),
}

/// Where to look for the router, and what to ask of it.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// Where the SSDP search goes.
    pub search: SocketAddr,
    /// How long the search waits for an answer.
    pub patience: Duration,
    /// How long the port stays open if the game dies. It is renewed at each third of this.
    pub lease: Duration,
}

impl Terms {
    const HOME: Self = Self {
        search: SocketAddr::new(
            std::net::IpAddr::V4(Ipv4Addr::new(239, 255, 255, 250)),
            1900,
        ),
        patience: Duration::from_secs(5),
        lease: Duration::from_secs(600),
    };
}

/// Keeps a UDP port forwarded until it is dropped.
pub struct Forward {
    status: Shared<Status>,
    _worker: Option<Worker>,
}

impl Forward {
    /// Searches the local network for a router. Call it only when the player asks.
    pub fn ask(port: u16) -> Self {
        Self::ask_on(port, Terms::HOME)
    }

    /// Asks whichever router answers at `terms.search`.
    pub fn ask_on(port: u16, terms: Terms) -> Self {
        let status = Shared::new(Status::Asking);
        let report = status.clone();
        let worker = Worker::start("router", move |shift| {
            if let Err(refusal) = keep_open(port, terms, &shift, &report) {
                *report.lock() = Status::Failed(refusal.to_string());
            }
        });
        if let Err(error) = &worker {
            *status.lock() = Status::Failed(format!("The router could not be asked: {error}."));
        }
        Self {
            status,
            _worker: worker.ok(),
        }
    }

    pub fn status(&self) -> Status {
        self.status.lock().clone()
    }
}

fn keep_open(
    port: u16,
    terms: Terms,
    shift: &Shift,
    status: &Shared<Status>,
) -> Result<(), Refusal> {
    let mut mapping = Mapping::find_router(port, terms)?;
    if !shift.rest(Duration::ZERO) {
        return Ok(());
    }
    let public = mapping.open()?;
    *status.lock() = Status::Open(public);
    // A router that restarts misses one renewal and takes the next, so a failure ends nothing.
    while shift.rest(terms.lease / 3) {
        let renewed = mapping.open();
        *status.lock() =
            renewed.map_or_else(|refusal| Status::Failed(refusal.to_string()), Status::Open);
    }
    Ok(())
}
