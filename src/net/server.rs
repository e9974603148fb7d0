//! A dedicated server: a host with no player of its own.

mod moles;

use std::time::{Duration, Instant};

use bevy::{app::Plugins, prelude::*};

use super::{Hosting, Parted, Parting, SetOut, TickTimes, run_live};
use crate::{
    protocol::{Descent, Lobby, Member, Tally},
    sim::{self, Terrain},
};

/// Shorter than a tick, because speech is passed on between them.
const PERIOD: Duration = Duration::from_millis(4);
/// The rules stop this long before the line does, so that the last edits reach everyone.
const LAST_WORDS: Duration = Duration::from_millis(1500);

pub(crate) struct Server(App);

/// Strokes of the pick in the descents before this one.
#[derive(Resource, Default)]
struct EarlierDigs(u32);

/// Takes the place of an exit, which would hang up at once.
#[derive(Resource)]
struct Closing;

impl Server {
    /// It listens once a [`Host`](super::Host) is opened in its world.
    pub fn new<M>(extra: impl Plugins<M>) -> Self {
        let mut app = sim::headless((super::unattended, extra));
        app.init_resource::<EarlierDigs>()
            .add_observer(remember_digs)
            .add_systems(PostUpdate, close_on_exit);
        Self(app)
    }

    /// Starts a descent without waiting for a crew, unless there is a cave already.
    pub fn descend(&mut self) {
        let world = self.0.world_mut();
        if world.query::<&Descent>().iter(world).next().is_none() {
            world.trigger(SetOut);
        }
        sim::await_cave(&mut self.0);
    }

    /// Makes camp, for a crew to gather at. A new campaign's land has the seed of its first cave.
    pub(crate) fn encamp(&mut self) {
        let world = self.0.world_mut();
        let seed = world
            .query::<&Lobby>()
            .iter(world)
            .next()
            .map(|lobby| lobby.seed.clone());
        world.trigger(sim::Encamp(seed.unwrap_or_else(sim::fresh_seed)));
        sim::await_cave(&mut self.0);
    }

    /// Tunnels through the cave as a crew would, to have a well-dug one to join.
    pub fn dig(&mut self, strokes: u32) {
        moles::dig(&mut self.0, strokes);
    }

    pub fn world_mut(&mut self) -> &mut World {
        self.0.world_mut()
    }

    /// Serves for `limit`, or until Ctrl-C.
    pub(crate) fn serve(&mut self, limit: Option<Duration>) -> TickTimes {
        let mut members = self.0.world_mut().query::<&Member>();
        let opened = Instant::now();
        let times = run_live(&mut self.0, PERIOD, |world| {
            let is_empty = members.iter(world).next().is_none();
            set_paused(world, is_empty);
            !world.contains_resource::<Closing>()
                && limit.is_none_or(|limit| opened.elapsed() < limit)
        });

        let closed = Instant::now();
        set_paused(self.0.world_mut(), true);
        run_live(&mut self.0, PERIOD, |world| {
            members.iter(world).next().is_some() && closed.elapsed() < LAST_WORDS
        });
        times
    }

    pub fn digs(&mut self) -> u32 {
        let world = self.0.world_mut();
        let now: u32 = world
            .query::<&Tally>()
            .iter(world)
            .map(|tally| tally.digs)
            .sum();
        now + world.resource::<EarlierDigs>().0
    }

    /// On the clock of the latest descent.
    pub fn game_seconds(&mut self) -> f32 {
        let world = self.0.world_mut();
        let mut tallies = world.query::<&Tally>();
        tallies.single(world).map_or(0.0, |tally| tally.seconds)
    }

    pub fn players_seen(&self) -> u32 {
        self.0.world().resource::<Hosting>().guests_seen()
    }

    /// `None` at the camp.
    pub fn terrain(&self) -> Option<&Terrain> {
        self.0
            .world()
            .get_resource()
            .filter(|_| !self.0.world().contains_resource::<sim::Surface>())
    }

    pub(crate) fn hang_up(&mut self) {
        self.0.world_mut().trigger(Parted(Parting::Left));
    }
}

fn set_paused(world: &mut World, paused: bool) {
    let mut time = world.resource_mut::<Time<Virtual>>();
    if paused { time.pause() } else { time.unpause() }
}

fn remember_digs(
    gone: On<Remove, Tally>,
    tallies: Query<&Tally>,
    mut earlier: ResMut<EarlierDigs>,
) -> Result {
    earlier.0 += tallies.get(gone.entity)?.digs;
    Ok(())
}

fn close_on_exit(mut exits: ResMut<Messages<AppExit>>, mut commands: Commands) {
    if exits.drain().count() > 0 {
        commands.insert_resource(Closing);
    }
}
