//! One bot joins a host as an ordinary guest, and plays in real time.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use serde::Serialize;

use super::{Bot, Report, Style, chatter};
use crate::{
    net::{self, Corrected, Join, Parted, Parting, Visit},
    protocol::{Request, TICK_HZ, Trip},
    sim::{self, IsUnderway, Terrain},
};

/// A larger move is being brought back from the dead.
const REVIVAL: f32 = 5.0;
/// However short its play is to be, it waits this long in a lobby for a descent.
const LOBBY_PATIENCE: Duration = Duration::from_secs(30);

pub(crate) struct Visitor(App);

/// How a visit went. The tally is the whole crew's.
#[derive(Serialize)]
pub(crate) struct Visited {
    #[serde(flatten)]
    pub report: Report,
    /// From the first packet to standing in the cave. `None` if it never did.
    pub join_seconds: Option<f32>,
    /// The farthest that the host's word moved it at once, in metres.
    pub worst_correction_m: f32,
}

#[derive(Resource, Default)]
struct Log {
    parting: Option<Parting>,
    worst_correction: f32,
}

impl Visitor {
    pub fn start(join: Join, style: Style, talks: bool) -> Self {
        let voice = move |app: &mut App| {
            if talks {
                chatter::plugin(app);
            }
        };
        let mut app = sim::headless((net::unattended, style, voice));
        app.init_resource::<Log>()
            .add_observer(|parted: On<Parted>, mut log: ResMut<Log>| {
                log.parting.get_or_insert(parted.0.clone());
            })
            .add_systems(Update, log_corrections)
            .world_mut()
            .trigger(join);
        Self(app)
    }

    /// Plays for `limit` or to the descent's end, stands still for `linger`, and leaves.
    pub fn play(&mut self, limit: Duration, linger: Duration) -> Result<Visited, Parting> {
        let period = Duration::from_secs_f64(TICK_HZ.recip());
        let world = self.0.world_mut();
        let mut bots = world.query::<&mut Bot>();
        let mut underway = world.query_filtered::<(), IsUnderway>();
        let mut report = Report::of(world);
        let (called, mut boarded, mut stopped) = (Instant::now(), None, None);
        let mut trips = world.query::<&Trip>();
        // The host forgets who is ready whenever the crew moves on.
        let mut ready_for = None;

        let ticks = net::run_live(&mut self.0, period, |world| {
            let Some(is_seated) = world.get_resource::<Visit>().map(Visit::is_seated) else {
                return false;
            };
            let trip = Some(trips.iter(world).next().copied());
            if is_seated && boarded.is_none() && ready_for != trip {
                world.write_message(Request::Ready(true));
                ready_for = trip;
            }
            let is_playing = bots.iter(world).next().is_some();
            if is_playing {
                boarded.get_or_insert_with(Instant::now);
                report = Report::of(world);
            }
            let is_underway = underway.iter(world).next().is_some();
            let is_done = match boarded {
                Some(boarded) => boarded.elapsed() >= limit || !is_underway || !is_playing,
                None => !is_underway && called.elapsed() >= limit.max(LOBBY_PATIENCE),
            };
            if is_done {
                stopped.get_or_insert_with(Instant::now);
                bots.iter_mut(world).for_each(|mut bot| bot.brain = None);
            }
            stopped.is_none_or(|stopped| stopped.elapsed() < linger)
        });

        let world = self.0.world_mut();
        world.trigger(Parted(Parting::Left));
        let log = world.resource::<Log>();
        match log.parting.clone() {
            None | Some(Parting::Left) => {}
            Some(Parting::HostClosed | Parting::Lost) if boarded.is_some() => {}
            Some(parting) => return Err(parting),
        }
        Ok(Visited {
            report: report.timed(&ticks),
            join_seconds: boarded.map(|boarded| (boarded - called).as_secs_f32()),
            worst_correction_m: log.worst_correction,
        })
    }

    /// The cave as it held it when it left, if it got as far as that.
    pub fn terrain(&self) -> Option<&Terrain> {
        self.0
            .world()
            .get_resource()
            .filter(|_| !self.0.world().contains_resource::<sim::Surface>())
    }
}

fn log_corrections(mut corrections: MessageReader<Corrected>, mut log: ResMut<Log>) {
    let lengths = corrections.read().map(|by| by.length());
    log.worst_correction = lengths
        .filter(|&length| length < REVIVAL)
        .fold(log.worst_correction, f32::max);
}
