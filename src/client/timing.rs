//! How long frames take in play, and how much of that is the main thread's.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use serde::Serialize;

use super::{renderer::Pipelines, screen::Screen};
use crate::net::TickTimes;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Timings>()
        .add_systems(First, start)
        .add_systems(Last, stop.in_set(Timed));
}

/// Whatever comes after this is no part of a frame's work.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Timed;

#[derive(Resource, Default)]
pub(super) struct Timings {
    started: Option<Instant>,
    /// The last frame's.
    pub main: Duration,
    frames: TickTimes,
    mains: TickTimes,
    /// How many there were when play began, and how many there are.
    pipelines: Option<(usize, usize)>,
}

/// All the frames of play so far.
#[derive(Serialize)]
pub(crate) struct FrameReport {
    frames: u64,
    frame_ms: Spread,
    /// Every system before drawing: the game's own, and Bevy's.
    main_ms: Spread,
    /// Those that were first asked for after the loading screen.
    late_pipelines: usize,
}

#[derive(Serialize)]
struct Spread {
    median: f64,
    p99: f64,
    worst: f64,
}

impl Timings {
    pub fn report(&self) -> FrameReport {
        let spread = |times: &TickTimes| Spread {
            median: times.percentile_ms(50),
            p99: times.percentile_ms(99),
            worst: times.percentile_ms(100),
        };
        FrameReport {
            frames: self.frames.count(),
            frame_ms: spread(&self.frames),
            main_ms: spread(&self.mains),
            late_pipelines: self.pipelines.map_or(0, |(then, now)| now - then),
        }
    }
}

fn start(mut timings: ResMut<Timings>) {
    timings.started = Some(Instant::now());
}

fn stop(
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    pipelines: Res<Pipelines>,
    mut timings: ResMut<Timings>,
) {
    let main = timings
        .started
        .map_or_else(default, |start| start.elapsed());
    timings.main = main;
    if *screen == Screen::Playing {
        timings.frames.record(time.delta());
        timings.mains.record(main);
        timings.pipelines.get_or_insert((pipelines.count, 0)).1 = pipelines.count;
    }
}
