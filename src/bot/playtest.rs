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
    sim::{self, Descend, MoveOn, Terrain},
};

/// A frame has work of its own, which only a tick in every so many need pay for.
const TICKS_IN_A_FRAME: u32 = 10;

/// A descent that bots are playing. The last depth's goes on into the nest.
pub struct Playtest {
    pub(super) app: App,
    /// Of the cave above, once they are in the nest.
    above: Option<Report>,
}

#[derive(Resource)]
struct Stopwatch {
    started: Instant,
    ticks: TickTimes,
}

impl Playtest {
    /// Generates the cave, and puts a crew of bots in the lift.
    pub fn start(descent: Descent, players: usize, style: Style) -> Self {
        Self::within(sim::headless((style, chronicle::plugin)), descent, players)
    }

    pub(super) fn within(mut app: App, descent: Descent, players: usize) -> Self {
        app.world_mut().trigger(Descend {
            descent,
            crew: players,
            aboard: Seat::all().take(players).collect(),
        });
        app.world_mut().flush();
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
        Self { app, above: None }
    }

    /// Plays until the descent ends, or its clock reaches `seconds`.
    pub fn play(&mut self, seconds: f32) -> Report {
        let (start, before) = (Instant::now(), self.report().game_seconds);
        loop {
            let spent = self.above.as_ref().map_or(0.0, |above| above.game_seconds);
            self.play_until(seconds - spent, |_| false);
            let world = self.app.world_mut();
            let mut over = world.query::<(&Descent, &Outcome)>();
            if !over
                .iter(world)
                .any(|(descent, &outcome)| descent.sequel(outcome).is_some())
            {
                break;
            }
            self.above = Some(Report::of(world));
            world.trigger(MoveOn);
            world.flush();
            sim::await_cave(&mut self.app);
        }
        let report = self.report();
        Report {
            speed: f64::from(report.game_seconds - before)
                / start.elapsed().as_secs_f64().max(1e-9),
            ..report
        }
    }

    /// In this cave alone, and only for as long as it is not `done`.
    pub(super) fn play_until(&mut self, seconds: f32, mut done: impl FnMut(&World) -> bool) {
        let mut underway = self
            .app
            .world_mut()
            .query_filtered::<&Tally, Without<Outcome>>();
        while let Some(left) = underway
            .iter(self.app.world())
            .map(|tally| seconds - tally.seconds)
            .find(|&left| left > 0.0 && !done(self.app.world()))
        {
            let ticks = ((f64::from(left) * TICK_HZ) as u32).clamp(1, TICKS_IN_A_FRAME);
            self.app
                .insert_resource(TimeUpdateStrategy::FixedTimesteps(ticks))
                .update();
        }
    }

    pub(super) fn report(&mut self) -> Report {
        let own = Report::of(self.app.world_mut());
        let own = own.timed(&self.app.world().resource::<Stopwatch>().ticks);
        self.above.iter().fold(own, Report::after)
    }

    /// `None` until the descent has ended.
    pub(crate) fn debrief(&mut self) -> Option<(Debrief, Tally)> {
        let world = self.app.world_mut();
        let (debrief, tally) = world.query::<(&Debrief, &Tally)>().single(world).ok()?;
        Some((debrief.clone(), *tally))
    }

    /// What has happened so far.
    pub(crate) fn chronicle(&self) -> &[Entry] {
        self.app.world().resource::<Chronicle>()
    }

    /// The cave as the bots have left it.
    pub fn terrain(&self) -> &Terrain {
        self.app.world().resource()
    }
}
