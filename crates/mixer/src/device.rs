//! A kira backend that outlives its devices.
//!
//! kira's own backend blocks while a device opens, gives up if none is there at that moment, and
//! panics when a lost one cannot be reopened. Here one thread keeps a stream open whenever it can.
//! Another mixes in real time, unheard, whenever no stream does, so sounds still end on time.

mod buffer;
mod stream;

use std::{
    convert::Infallible,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use crossbeam_utils::atomic::AtomicCell;
use kira::backend::{Backend, Renderer};

use self::buffer::Buffer;
use crate::{devices::quietly, dsp::SAMPLE_RATE};

/// The wait before another try at opening a device.
const RETRY: Duration = Duration::from_secs(1);

/// How long a stream may ask for nothing before mixing goes on without it.
const PATIENCE: Duration = Duration::from_millis(300);

/// How much is mixed at a time while nobody listens.
const UNHEARD_STEP: Duration = Duration::from_millis(20);

/// What the game shares with the thread that keeps the device.
#[derive(Clone, Default)]
pub(crate) struct Socket {
    fault: Arc<Mutex<Option<String>>>,
    wanted: Arc<Mutex<Option<String>>>,
}

impl Socket {
    /// Why there is no sound.
    pub fn fault(&self) -> MutexGuard<'_, Option<String>> {
        self.fault.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The name of the device to play on.
    pub fn wanted(&self) -> MutexGuard<'_, Option<String>> {
        self.wanted.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
struct Shared {
    /// The renderer and its sample rate. Whoever mixes takes it, and then puts it back; a thread
    /// that finds it gone skips its turn, so none ever waits.
    renderer: AtomicCell<Option<Box<(Renderer, u32)>>>,
    /// How many times a stream has asked for sound.
    requests: AtomicU64,
    /// Set when a stream runs dry, and cleared by whoever notices.
    ran_dry: AtomicBool,
    closed: AtomicBool,
    socket: Socket,
}

impl Shared {
    fn render(&self, samples: &mut [f32], channels: u16, sample_rate: u32) {
        let Some(mut taken) = self.renderer.take() else {
            return samples.fill(0.0);
        };
        let (renderer, rate) = &mut *taken;
        if std::mem::replace(rate, sample_rate) != sample_rate {
            renderer.on_change_sample_rate(sample_rate);
        }
        renderer.on_start_processing();
        renderer.process(samples, channels);
        self.renderer.store(Some(taken));
    }
}

/// Notices when streams stop asking for sound.
struct Watch {
    requests: u64,
    since: Instant,
}

impl Watch {
    fn new(shared: &Shared) -> Self {
        Self {
            requests: shared.requests.load(Relaxed),
            since: Instant::now(),
        }
    }

    /// The time since a request was last noticed: zero if there was one since the last call.
    fn lull(&mut self, shared: &Shared) -> Duration {
        if shared.requests.load(Relaxed) == self.requests {
            return self.since.elapsed();
        }
        *self = Self::new(shared);
        Duration::ZERO
    }
}

/// The output device that is wanted, or the default, or none.
pub(crate) struct Device(Arc<Shared>);

impl Backend for Device {
    type Settings = Socket;
    type Error = Infallible;

    fn setup(socket: Socket, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((
            Self(Arc::new(Shared {
                socket,
                ..Shared::default()
            })),
            SAMPLE_RATE,
        ))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0
            .renderer
            .store(Some(Box::new((renderer, SAMPLE_RATE))));
        self.spawn("sound device", keep_a_stream_open);
        self.spawn("unheard sound", mix_unheard);
        Ok(())
    }
}

impl Device {
    fn spawn(&self, name: &str, work: fn(&Arc<Shared>)) {
        let shared = self.0.clone();
        if let Err(error) = thread::Builder::new()
            .name(name.into())
            .spawn(move || work(&shared))
        {
            *self.0.socket.fault() = Some(format!("cannot start a thread for sound: {error}"));
        }
    }
}

impl Drop for Device {
    // The threads are not joined: a driver that hangs must not keep the game from closing.
    fn drop(&mut self) {
        self.0.closed.store(true, Relaxed);
    }
}

fn keep_a_stream_open(shared: &Arc<Shared>) {
    let mut buffer = Buffer::default();
    while !shared.closed.load(Relaxed) {
        if let Err(error) = quietly(|| stream::play(shared, &mut buffer)) {
            *shared.socket.fault() = Some(error.to_string());
            thread::sleep(RETRY);
        }
    }
}

fn mix_unheard(shared: &Arc<Shared>) {
    let mut watch = Watch::new(shared);
    let mut unheard = Vec::new();
    let mut last = Instant::now();
    while !shared.closed.load(Relaxed) {
        thread::sleep(UNHEARD_STEP);
        let passed = std::mem::replace(&mut last, Instant::now())
            .elapsed()
            .min(PATIENCE);
        if watch.lull(shared) > PATIENCE {
            unheard.resize(crate::dsp::samples(passed.as_secs_f32()), 0.0);
            shared.render(&mut unheard, 1, SAMPLE_RATE);
        }
    }
}
