//! The crew: each player does what it is told, as far as the rules allow.

mod air;
mod boarding;
mod bonds;
mod echo;
mod hands;
mod health;
mod keepsake;
mod lungs;
mod movement;
mod pick;
mod ping;
mod steering;
mod unstick;
mod voice;

use std::collections::VecDeque;

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

pub(crate) use self::{
    boarding::Board,
    bonds::way_out,
    hands::{Hands, Target},
    keepsake::{Absent, Belongings},
    movement::{Stride, Walking},
    steering::Puppet,
};
pub use self::{
    boarding::{LocalPlayer, OwnSeat},
    steering::Steering,
    unstick::Unstick,
};
pub(super) use self::{
    echo::{Kill, Recall},
    hands::Bearers,
    health::{Mauled, Overpower, Rallying, Recover, Wound},
    movement::gait,
};
use super::{Tick, is_host, terrain};
use crate::protocol::Order;

pub(super) fn plugin(app: &mut App) {
    let foreseeable = (
        movement::walk,
        pick::start_swings,
        pick::land_blows,
        pick::place_clay,
        hands::switch_lamps,
        voice::call,
        bonds::strain,
    );
    let decided = (terrain::commit, hands::handle, ping::point, echo::knock);
    app.add_plugins((
        air::plugin,
        boarding::plugin,
        bonds::plugin,
        echo::plugin,
        health::plugin,
        keepsake::plugin,
        lungs::plugin,
        movement::plugin,
        ping::plugin,
        steering::plugin,
        unstick::plugin,
    ))
    .add_systems(FixedUpdate, obey.in_set(Tick::Crew))
    .configure_sets(
        Obey,
        (Turn::Foreseeable, Turn::Decided.run_if(is_host)).chain(),
    )
    .add_systems(Obey, foreseeable.chain().in_set(Turn::Foreseeable))
    .add_systems(Obey, decided.chain().in_set(Turn::Decided))
    .edit_schedule(Obey, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
}

/// Carries out one [`Order`] for each player that has one.
///
/// A player advances by commands, not by ticks, so a guest that runs the same ones gets the same
/// result however they were delayed on the way.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Obey;

/// The parts of [`Obey`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Turn {
    /// What a guest also works out, for its own player.
    Foreseeable,
    /// What only the host can say.
    Decided,
}

/// The commands that a player is to obey in this tick.
#[derive(Component, Default, Deref, DerefMut)]
pub(crate) struct Due(VecDeque<Order>);

/// A player who has given a command, and so is past the loading screen.
#[derive(Component)]
pub(super) struct Awake;

fn obey(world: &mut World, players: &mut QueryState<(Entity, &mut Due)>) {
    loop {
        let round: Vec<_> = players
            .iter_mut(world)
            .filter_map(|(player, mut due)| Some((player, due.pop_front()?)))
            .collect();
        if round.is_empty() {
            return;
        }
        for &(player, command) in &round {
            world.entity_mut(player).insert((command, Awake));
        }
        world.run_schedule(Obey);
        for (player, _) in round {
            world.entity_mut(player).remove::<Order>();
        }
    }
}
