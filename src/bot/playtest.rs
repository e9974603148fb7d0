//! Bots play one descent as fast as the machine allows.

use std::time::Instant;

use bevy::prelude::*;

use super::{Report, Style};
use crate::{
    net::TickTimes,
    protocol::{Descent, Outcome, Seat, Tally},
    sim::{self, Descend, Terrain},
};

/// A descent that bots are playing.
pub struct Playtest {
    app: App,
    ticks: TickTimes,
}

impl Playtest {
    /// Generates the cave, and puts a crew of bots in the lift.
    pub fn start(descent: Descent, players: usize, style: Style) -> Self {
        let mut app = sim::headless(style);
        app.world_mut().trigger(Descend {
            descent,
            crew: players,
            aboard: Seat::all().take(players).collect(),
        });
        sim::await_cave(&mut app);
        Self {
            app,
            ticks: default(),
        }
    }

    /// Plays until the descent ends, or its clock reaches `seconds`.
    pub fn play(&mut self, seconds: f32) -> Report {
        let mut underway = self
            .app
            .world_mut()
            .query_filtered::<&Tally, Without<Outcome>>();
        while underway
            .iter(self.app.world())
            .any(|tally| tally.seconds < seconds)
        {
            let start = Instant::now();
            self.app.update();
            self.ticks.record(start.elapsed());
        }
        let report = Report::of(self.app.world_mut()).timed(&self.ticks);
        Report {
            speed: f64::from(report.game_seconds) / self.ticks.total().as_secs_f64().max(1e-9),
            ..report
        }
    }

    /// The cave as the bots have left it.
    pub fn terrain(&self) -> &Terrain {
        self.app.world().resource()
    }
}
