//! A bad line on loopback, for tests and benchmarks: it delays, reorders and loses datagrams.

mod post;

use std::{
    collections::HashMap,
    io,
    net::{Ipv4Addr, SocketAddr, UdpSocket},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc::{self, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::{Error, bind, bind_for, socket::reachable};
use post::Parcel;

/// How soon a thread that waits on a socket notices that the relay is gone.
const WAKE: Duration = Duration::from_millis(100);
/// Each client costs a thread and a socket for as long as the relay lives.
const MOST_CLIENTS: usize = 256;

/// What happens to datagrams, in each direction alike.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Line {
    /// One way.
    pub delay: Duration,
    /// Each delay is drawn evenly from within this much of `delay`, either side.
    pub jitter: Duration,
    /// The share that never arrives, from 0 to 1.
    pub loss: f32,
}

impl Line {
    /// The worst that the game is meant to play well over.
    pub const POOR: Self = Self {
        delay: Duration::from_millis(75),
        jitter: Duration::from_millis(15),
        loss: 0.05,
    };
}

/// Stands between a host and its clients, who each reach the host from a port of their own.
pub struct Relay {
    address: SocketAddr,
    state: Arc<State>,
}

struct State {
    line: Line,
    seed: u64,
    stopped: AtomicBool,
    to_host: AtomicU64,
    to_clients: AtomicU64,
}

/// One direction of one client's line, with dice that no other traffic disturbs.
struct Lane {
    dice: Pcg32,
    exit: Arc<UdpSocket>,
    to: SocketAddr,
    post: Sender<Parcel>,
}

impl Relay {
    /// With one seed, the nth datagram of the nth client to appear always meets the same fate.
    pub fn start(host: SocketAddr, line: Line, seed: u64) -> Result<Self, Error> {
        if !(0.0..=1.0).contains(&line.loss) {
            return Err(Error::Loss(line.loss));
        }
        let host = reachable(host);
        // Fails here, not silently later, if the host's address family is missing.
        bind_for(host)?;
        let front = Arc::new(bind(Some(
            &SocketAddr::from((Ipv4Addr::LOCALHOST, 0)).into(),
        ))?);
        front.set_read_timeout(Some(WAKE))?;
        let address = front.local_addr()?;
        let state = Arc::new(State {
            line,
            seed,
            stopped: false.into(),
            to_host: 0.into(),
            to_clients: 0.into(),
        });
        let (post, parcels) = mpsc::channel();
        spawn(&state, move |state| post::deliver(&parcels, &state.stopped))?;
        spawn(&state, move |state| serve(state, &front, host, &post))?;
        Ok(Self { address, state })
    }

    /// What clients connect to in place of the host.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The UDP payload that the host has sent to all clients, lost datagrams included.
    pub fn bytes_to_clients(&self) -> u64 {
        self.state.to_clients.load(Relaxed)
    }

    /// The UDP payload that all clients have sent, lost datagrams included.
    pub fn bytes_to_host(&self) -> u64 {
        self.state.to_host.load(Relaxed)
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.state.stopped.store(true, Relaxed);
    }
}

fn serve(state: &Arc<State>, front: &Arc<UdpSocket>, host: SocketAddr, post: &Sender<Parcel>) {
    let lane = |stream: usize, exit: &Arc<UdpSocket>, to| Lane {
        dice: Pcg32::seed_from_u64(state.seed ^ (stream as u64).reverse_bits()),
        exit: exit.clone(),
        to,
        post: post.clone(),
    };
    let admit = |client, number: usize| -> Result<Lane, Error> {
        let back = Arc::new(bind_for(host)?);
        back.set_read_timeout(Some(WAKE))?;
        let (up, mut down) = (
            lane(2 * number, &back, host),
            lane(2 * number + 1, front, client),
        );
        spawn(state, move |state| {
            state.listen(&back, |datagram, from| {
                if from.port() == host.port() {
                    down.carry(datagram, state.line, &state.to_clients);
                }
            });
        })?;
        Ok(up)
    };
    let mut lanes = HashMap::new();
    state.listen(front, |datagram, client| {
        if !lanes.contains_key(&client)
            && lanes.len() < MOST_CLIENTS
            && let Ok(lane) = admit(client, lanes.len())
        {
            lanes.insert(client, lane);
        }
        if let Some(lane) = lanes.get_mut(&client) {
            lane.carry(datagram, state.line, &state.to_host);
        }
    });
}

fn spawn(state: &Arc<State>, work: impl FnOnce(&Arc<State>) + Send + 'static) -> io::Result<()> {
    let state = state.clone();
    thread::Builder::new()
        .name("relay".into())
        .spawn(move || work(&state))?;
    Ok(())
}

impl State {
    fn listen(&self, socket: &UdpSocket, mut take: impl FnMut(&[u8], SocketAddr)) {
        let mut buffer = vec![0; 1 << 16];
        while !self.stopped.load(Relaxed) {
            if let Ok((length, from)) = socket.recv_from(&mut buffer) {
                take(&buffer[..length], from);
            }
        }
    }
}

impl Lane {
    fn carry(&mut self, datagram: &[u8], line: Line, count: &AtomicU64) {
        count.fetch_add(datagram.len() as u64, Relaxed);
        let (luck, spread): (f32, f64) = self.dice.random();
        if luck < line.loss {
            return;
        }
        let delay = (line.delay + line.jitter.mul_f64(2.0 * spread)).saturating_sub(line.jitter);
        let _ = self.post.send(Parcel {
            due: Instant::now() + delay,
            exit: self.exit.clone(),
            to: self.to,
            datagram: datagram.to_vec(),
        });
    }
}
