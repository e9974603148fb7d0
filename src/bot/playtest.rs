//! Bots play one descent as fast as the machine allows.

use std::time::Instant;

use bevy::{prelude::*, time::TimeUpdateStrategy};

use super::{
    Entry, Report, Style,
    chronicle::{self, Chronicle},
};
use crate::{
    net::TickTimes,
    protocol::{Debrief, Descent, Outcome, Seat, TICK_HZ, Tally},
    sim::{self, Descend, Terrain},
};

/// A frame has work of its own, which only a tick in every so many need pay for.
const TICKS_IN_A_FRAME: u32 = 10;

/// A descent that bots are playing.
pub struct Playtest {
    app: App,
}

#[derive(Resource)]
struct Stopwatch {
    started: Instant,
    ticks: TickTimes,
}

impl Playtest {
    /// Generates the cave, and puts a crew of bots in the lift.
    pub fn start(descent: Descent, players: usize, style: Style) -> Self {
        let mut app = sim::headless((style, chronicle::plugin));
        app.world_mut().trigger(Descend {
            descent,
            crew: players,
            aboard: Seat::all().take(players).collect(),
        });
        sim::await_cave(&mut app);
        app.insert_resource(Stopwatch {
            started: Instant::now(),
            ticks: default(),
        })
        .add_systems(FixedFirst, |mut watch: ResMut<Stopwatch>| {
            watch.started = Instant::now()
        })
        .add_systems(FixedLast, |mut watch: ResMut<Stopwatch>| {
            let took = watch.started.elapsed();
            watch.ticks.record(took);
        });
        Self { app }
    }

    /// Plays until the descent ends, or its clock reaches `seconds`.
    pub fn play(&mut self, seconds: f32) -> Report {
        let (start, before) = (
            Instant::now(),
            Report::of(self.app.world_mut()).game_seconds,
        );
        let mut underway = self
            .app
            .world_mut()
            .query_filtered::<&Tally, Without<Outcome>>();
        while let Some(left) = underway
            .iter(self.app.world())
            .map(|tally| seconds - tally.seconds)
            .find(|&left| left > 0.0)
        {
            let ticks = ((f64::from(left) * TICK_HZ) as u32).clamp(1, TICKS_IN_A_FRAME);
            self.app
                .insert_resource(TimeUpdateStrategy::FixedTimesteps(ticks))
                .update();
        }
        let report =
            Report::of(self.app.world_mut()).timed(&self.app.world().resource::<Stopwatch>().ticks);
        Report {
            speed: f64::from(report.game_seconds - before)
                / start.elapsed().as_secs_f64().max(1e-9),
            ..report
        }
    }

    /// `None` until the descent has ended.
    pub fn debrief(&mut self) -> Option<Debrief> {
        let world = self.app.world_mut();
        world.query::<&Debrief>().iter(world).next().cloned()
    }

    /// What has happened so far.
    pub fn chronicle(&self) -> &[Entry] {
        self.app.world().resource::<Chronicle>()
    }

    /// The cave as the bots have left it.
    pub fn terrain(&self) -> &Terrain {
        self.app.world().resource()
    }
}
