//! The rules, with no window. Solo play, a host and `playtest` all run this on a fixed tick.

mod camp;
mod campaign;
mod caption;
mod chart;
mod crystal;
mod debrief;
mod descent;
mod door;
mod fixtures;
mod flesh;
mod headless;
mod husk;
mod journal;
mod keep;
mod lift;
mod listener;
mod nest;
mod noise;
mod ore;
mod physics;
mod player;
mod relic;
mod rockfall;
mod roost;
mod stone;
mod suspend;
mod terrain;
mod tools;
mod tuning;
mod tutorial;
mod water;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use bevy_replicon::prelude::*;

pub use self::{
    camp::{Buy, Diggings, Encamp, GoHome, Surface},
    campaign::MoveOn,
    caption::{Caption, Subject},
    descent::Descend,
    headless::{await_cave, headless},
    keep::Restorable,
    listener::Rouse,
    physics::loose_body,
    player::{LocalPlayer, OwnSeat, Steering, Unstick},
    suspend::{Still, Suspended},
    terrain::{Cave, Generated, Reshape, Terrain},
    tools::geophone_ear,
    tuning::{Price, Tuning},
    tutorial::{Lesson, Teach, Tutorial},
};
pub(crate) use self::{
    camp::{Pitch, Streamed},
    descent::{IsUnderway, fresh_seed},
    fixtures::{Cages, Fixtures},
    keep::{Copied, Keepers, Written},
    listener::{Caught, Quarry, Striving},
    player::{
        Absent, Belongings, Board, Due, Hands, Obey, Puppet, Stride, Target, Turn, Walking, way_out,
    },
    suspend::is_setting_out,
    terrain::{CaveState, Generating, Survey, TerrainChanged, Wayfinding, audit},
    water::Tide,
};
use self::{keep::Keep, suspend::Populate};
use crate::{
    crash,
    protocol::{self, Outcome},
};

pub(crate) fn plugin(app: &mut App) {
    use Tick::*;

    app.add_plugins((protocol::plugin, crash::plugin))
        .init_resource::<Tuning>()
        .init_resource::<protocol::Pack>()
        .add_plugins((keep::plugin, suspend::plugin, campaign::plugin))
        .add_plugins((camp::plugin, crystal::plugin, journal::plugin, nest::plugin))
        .add_plugins((ore::plugin, rockfall::plugin, water::plugin))
        .add_plugins((chart::plugin, tutorial::plugin))
        .add_plugins((
            debrief::plugin,
            door::plugin,
            relic::plugin,
            husk::plugin,
            roost::plugin,
            tools::plugin,
            descent::plugin,
            lift::plugin,
            listener::plugin,
            noise::plugin,
            physics::plugin,
            player::plugin,
            stone::plugin,
            terrain::plugin,
        ))
        .configure_sets(
            FixedUpdate,
            (
                Input, Lift, Crew, Bodies, Stones, Creatures, Rock, Verdict, Tell,
            )
                .chain()
                .run_if(in_state(CaveState::Ready)),
        )
        .configure_sets(
            FixedUpdate,
            (Input, Lift, Crew, Stones, Creatures, Verdict)
                .run_if(not(any_with_component::<Outcome>)),
        )
        .configure_sets(
            FixedUpdate,
            (Lift, Rock, Stones, Creatures, Verdict).run_if(is_host),
        )
        // One thread is quicker for systems this small, and plays a seed out the same every time.
        .edit_schedule(FixedUpdate, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
}

/// The parts of a tick, in order. A guest runs `Input` and `Crew` for its own player, `Bodies`
/// for its own debris, and `Tell`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tick {
    Input,
    Lift,
    Crew,
    Bodies,
    Stones,
    Creatures,
    Rock,
    Verdict,
    Tell,
}

/// Solo play is a host with no guests.
pub(crate) fn is_host(state: Res<State<ClientState>>) -> bool {
    *state == ClientState::Disconnected
}
