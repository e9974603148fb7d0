//! How far generation has come, for another thread to show.

use std::{
    fmt,
    sync::atomic::{AtomicUsize, Ordering},
    time::Instant,
};

/// A step of generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Laying out halls and passages, and making the noise volumes.
    Plan,
    /// The density function and the random fill.
    Density,
    /// The cellular automaton, and reopening the passages.
    Automaton,
    /// Ledges, floors, landmarks, lake beds, ore and the route's clearance, and the ruin's layout.
    Carving,
    /// Building the ruin into the rock.
    Ruin,
    /// The flood fill.
    Regions,
    /// Storing the field.
    Chunks,
    /// Stalactites, rubble, crystals and the water.
    Dressing,
}

impl Stage {
    /// Every stage, in order.
    pub const ALL: [Self; 8] = [
        Self::Plan,
        Self::Density,
        Self::Automaton,
        Self::Carving,
        Self::Ruin,
        Self::Regions,
        Self::Chunks,
        Self::Dressing,
    ];

    /// Its name as a JSON key.
    pub fn key(self) -> &'static str {
        self.describe().0
    }

    /// Its key, its words, and its usual percentage of the time.
    fn describe(self) -> (&'static str, &'static str, u8) {
        match self {
            Self::Plan => ("plan", "Surveying the halls", 5),
            Self::Density => ("density", "Laying down the rock", 25),
            Self::Automaton => ("automaton", "Letting the water in", 10),
            Self::Carving => ("carving", "Wearing ledges and floors", 35),
            Self::Ruin => ("ruin", "Burying the ruin", 5),
            Self::Regions => ("regions", "Sealing the stones in", 5),
            Self::Chunks => ("chunks", "Settling the rock", 10),
            Self::Dressing => ("dressing", "Growing stalactites", 5),
        }
    }
}

/// Words for a loading screen.
impl fmt::Display for Stage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.describe().1)
    }
}

/// Shared between the thread that generates and any that watch.
#[derive(Debug, Default)]
pub struct Progress {
    finished: AtomicUsize,
}

impl Progress {
    /// The share of the work that is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        let finished = &Stage::ALL[..self.finished.load(Ordering::Relaxed)];
        let percent: u8 = finished.iter().map(|stage| stage.describe().2).sum();
        f32::from(percent) / 100.0
    }

    /// The stage under way, or the last one when all are done.
    pub fn stage(&self) -> Stage {
        let finished = self.finished.load(Ordering::Relaxed);
        Stage::ALL[finished.min(Stage::ALL.len() - 1)]
    }
}

/// Times the stages, and tells a [`Progress`] of each.
pub(super) struct Stopwatch<'a> {
    progress: &'a Progress,
    seconds: Vec<(Stage, f64)>,
}

impl<'a> Stopwatch<'a> {
    pub fn new(progress: &'a Progress) -> Self {
        progress.finished.store(0, Ordering::Relaxed);
        Self {
            progress,
            seconds: Vec::new(),
        }
    }

    pub fn time<T>(&mut self, stage: Stage, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.seconds.push((stage, start.elapsed().as_secs_f64()));
        let finished = &self.progress.finished;
        finished.store(self.seconds.len(), Ordering::Relaxed);
        result
    }

    pub fn finish(self) -> Vec<(Stage, f64)> {
        self.seconds
    }
}
