//! The game's side of the microphone, which never waits for a device.
//!
//! The device's callback only copies samples. One thread keeps a stream open whenever it can, and
//! another encodes what that stream gives.

mod capture;
mod stream;

use std::{
    collections::VecDeque,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
    thread,
};

use crate::{Gate, Packet, SILENCE_DB};

/// The most packets that wait for the game: half a second. Beyond that the oldest are dropped.
const QUEUE: usize = 25;

struct Shared {
    /// Goes up by one as the gate opens and as it shuts, so it is odd while samples are wanted.
    /// It changes only while `state` is locked.
    turn: AtomicU32,
    /// How many times a stream has offered samples.
    offers: AtomicU32,
    closed: AtomicBool,
    /// The device's callback never touches this, and nobody holds it for long.
    state: Mutex<State>,
}

struct State {
    gate: Gate,
    packets: VecDeque<Packet>,
    level_db: f32,
    is_live: bool,
    fault: Option<String>,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn fall_silent(&mut self) {
        (self.level_db, self.is_live) = (SILENCE_DB, false);
    }
}

/// Makes packets of what an input device hears. Dropping it closes the device.
pub struct Microphone(Arc<Shared>);

impl Microphone {
    /// Starts to open one of the [`Microphones`](underhush_mixer::devices::Devices::Microphones), or the default, and returns without waiting.
    ///
    /// While there is no device it keeps looking for one. While the named one is missing, it uses
    /// the default. [`Self::fault`] tells of both. The gate starts shut.
    pub fn open(device: Option<String>) -> Self {
        let microphone = Self::unconnected();
        let shared = microphone.0.clone();
        if let Err(error) = thread::Builder::new()
            .name("microphone".into())
            .spawn(move || stream::keep_open(&shared, device.as_deref()))
        {
            microphone.0.state().fault = Some(stream::StreamError::Thread(error).to_string());
        }
        microphone
    }

    fn unconnected() -> Self {
        Self(Arc::new(Shared {
            turn: AtomicU32::new(0),
            offers: AtomicU32::new(0),
            closed: AtomicBool::new(false),
            state: Mutex::new(State {
                gate: Gate::Shut,
                packets: VecDeque::new(),
                level_db: SILENCE_DB,
                is_live: false,
                fault: None,
            }),
        }))
    }

    /// Says when to send. It is cheap to call every frame.
    ///
    /// While the gate is shut, the device's callback drops its samples. Packets that were made
    /// before it shut can still be taken, until it opens again.
    pub fn set_gate(&mut self, gate: Gate) {
        let mut state = self.0.state();
        let was_shut = std::mem::replace(&mut state.gate, gate) == Gate::Shut;
        if was_shut != (gate == Gate::Shut) {
            self.0.turn.fetch_add(1, Relaxed);
            state.fall_silent();
            if was_shut {
                state.packets.clear();
            }
        }
    }

    /// The level for a meter: dBFS after noise suppression, as [`Gate::Above`] measures it.
    ///
    /// It is [`SILENCE_DB`] while the gate is shut. `Gate::Above(0.0)` meters and sends nothing.
    pub fn level_db(&self) -> f32 {
        self.0.state().level_db
    }

    /// Whether packets are being made.
    pub fn is_live(&self) -> bool {
        self.0.state().is_live
    }

    /// Why the chosen device is not being heard, if it is not.
    pub fn fault(&self) -> Option<String> {
        self.0.state().fault.clone()
    }

    /// Takes the packets made since the last call, of which the last half second is kept.
    pub fn packets(&mut self) -> impl Iterator<Item = Packet> + '_ {
        std::mem::take(&mut self.0.state().packets).into_iter()
    }
}

impl Drop for Microphone {
    // The threads are not joined: a driver that hangs must not keep the game from closing.
    fn drop(&mut self) {
        self.set_gate(Gate::Shut);
        self.0.closed.store(true, Relaxed);
    }
}
