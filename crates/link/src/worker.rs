//! A background thread that stops with its handle.

use std::{
    io,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

/// How long a drop waits for last words, such as closing a router's port before the game exits.
const FAREWELL: Duration = Duration::from_millis(100);

pub(crate) struct Worker {
    stop: Sender<()>,
    /// Disconnects when the thread ends. The mutex only makes the handle `Sync`.
    ended: Mutex<Receiver<()>>,
}

/// The thread's side of a [`Worker`].
pub(crate) struct Shift(Receiver<()>);

impl Worker {
    pub(crate) fn start(name: &str, work: impl FnOnce(Shift) + Send + 'static) -> io::Result<Self> {
        let (stop, stopped) = mpsc::channel();
        let (running, ended) = mpsc::channel();
        thread::Builder::new().name(name.into()).spawn(move || {
            work(Shift(stopped));
            drop(running);
        })?;
        Ok(Self {
            stop,
            ended: Mutex::new(ended),
        })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        if let Ok(ended) = self.ended.get_mut() {
            let _ = ended.recv_timeout(FAREWELL);
        }
    }
}

impl Shift {
    /// Sleeps, and says whether to carry on. Dropping the worker cuts the sleep short.
    pub(crate) fn rest(&self, time: Duration) -> bool {
        self.0.recv_timeout(time) == Err(RecvTimeoutError::Timeout)
    }
}

/// A value that both a worker and its handle use.
#[derive(Clone, Default)]
pub(crate) struct Shared<T>(Arc<Mutex<T>>);

impl<T> Shared<T> {
    pub(crate) fn new(value: T) -> Self {
        Self(Arc::new(Mutex::new(value)))
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
