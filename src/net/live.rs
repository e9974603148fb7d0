//! Runs an app that has no window by the wall clock, and times its ticks.

use std::{
    collections::BTreeMap,
    thread,
    time::{Duration, Instant},
};

use super::QUIET_ABOUT_PEERS;
use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    ecs::error,
    log::{Level, LogPlugin},
    prelude::*,
    time::TimeUpdateStrategy,
};

/// For a process that plays with others and has no window.
pub(crate) fn unattended(app: &mut App) {
    let log = LogPlugin {
        level: Level::WARN,
        filter: QUIET_ABOUT_PEERS.into(),
        ..default()
    };
    app.set_error_handler(error::error).add_plugins((
        log,
        TerminalCtrlCHandlerPlugin,
        super::plugin,
    ));
}

/// Updates `app` once each `period`, until it exits or `goes_on` says no.
pub(crate) fn run_live(
    app: &mut App,
    period: Duration,
    mut goes_on: impl FnMut(&mut World) -> bool,
) -> TickTimes {
    app.insert_resource(TimeUpdateStrategy::Automatic);
    let game_time = |app: &App| app.world().resource::<Time<Fixed>>().elapsed();
    let mut times = TickTimes::default();
    while app.should_exit().is_none() && goes_on(app.world_mut()) {
        let (start, before) = (Instant::now(), game_time(app));
        app.update();
        let took = start.elapsed();
        if game_time(app) > before {
            times.record(took);
        }
        thread::sleep(period.saturating_sub(took));
    }
    times
}

/// How many ticks took how long. It does not grow with their number.
#[derive(Default)]
pub(crate) struct TickTimes {
    counts: BTreeMap<u128, u64>,
}

impl TickTimes {
    const STEP_MICROS: u128 = 10;

    pub fn record(&mut self, took: Duration) {
        let steps = took.as_micros().div_ceil(Self::STEP_MICROS);
        *self.counts.entry(steps).or_default() += 1;
    }

    pub fn count(&self) -> u64 {
        self.counts.values().sum()
    }

    pub(crate) fn p99_ms(&self) -> f64 {
        self.percentile_ms(99)
    }

    /// The hundredth is the slowest of all.
    pub(crate) fn percentile_ms(&self, percent: u64) -> f64 {
        let mut slower = self.count() * 100_u64.saturating_sub(percent) / 100;
        for (&steps, &count) in self.counts.iter().rev() {
            match slower.checked_sub(count) {
                Some(left) => slower = left,
                None => return (steps * Self::STEP_MICROS) as f64 / 1e3,
            }
        }
        0.0
    }
}
