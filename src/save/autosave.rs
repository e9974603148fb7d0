//! Keeps the open save a few seconds behind play, and up to date when play ends.

use std::time::Duration;

use anyhow::{Context, Result};
use bevy::prelude::*;
use underhush_save::Name;

use super::scribe::{Draft, Scribe};
use crate::{
    net::Parted,
    protocol::{Campaign, Outcome},
    sim::{CaveState, Diggings, Still, Suspended, is_setting_out},
};

/// Even the copy before the newest is then less than ten seconds old.
const PERIOD: Duration = Duration::from_secs(4);

pub fn plugin(app: &mut App) {
    app.add_plugins(super::copy::plugin)
        .add_message::<SaveFault>()
        .add_observer(submit_on_parting)
        .add_observer(|_: On<Add, Outcome>, autosave: If<ResMut<Autosave>>| hasten(autosave))
        .add_systems(OnEnter(CaveState::Ready), hasten)
        .add_systems(
            Last,
            (submit_when_due, report)
                .chain()
                .run_if(resource_exists::<Autosave>),
        );
}

/// Something that the person at this machine should know about their save. Play goes on.
#[derive(Message, Deref)]
pub(crate) struct SaveFault(pub(super) String);

#[derive(Resource)]
pub(super) struct Autosave {
    name: Name,
    scribe: Scribe,
    /// The real time and the game time of the last draft. `None` if another is due at once.
    drafted: Option<(Duration, Duration)>,
    is_failing: bool,
}

impl Autosave {
    pub fn new(name: Name, scribe: Scribe) -> Self {
        Self {
            name,
            scribe,
            drafted: None,
            is_failing: false,
        }
    }

    pub fn name(&self) -> &Name {
        &self.name
    }
}

fn hasten(mut autosave: If<ResMut<Autosave>>) {
    autosave.drafted = None;
}

/// Says whether it did. Half a descent must not take the place of a whole one.
fn submit(world: &World) -> bool {
    let autosave = world.get_resource::<Autosave>();
    let autosave = autosave.filter(|_| !is_setting_out(world));
    autosave
        .inspect(|autosave| {
            autosave.scribe.submit(Draft {
                campaign: world.resource::<Campaign>().clone(),
                diggings: world.resource::<Diggings>().clone(),
                descent: Still::of(world),
            });
        })
        .is_some()
}

fn submit_when_due(world: &mut World) {
    let real = world.resource::<Time<Real>>().elapsed();
    let game = world.resource::<Time<Fixed>>().elapsed();
    let autosave = world.resource::<Autosave>();
    let is_due = autosave.drafted.is_none_or(|(real_then, game_then)| {
        real >= real_then + PERIOD && (game > game_then || autosave.is_failing)
    });
    if is_due && submit(world) {
        world.resource_mut::<Autosave>().drafted = Some((real, game));
    }
}

fn report(mut autosave: ResMut<Autosave>, mut faults: MessageWriter<SaveFault>) {
    let Some(outcome) = autosave.scribe.outcome() else {
        return;
    };
    let name = &autosave.name;
    match (&outcome, autosave.is_failing) {
        (Err(cause), false) => faults.write(SaveFault(format!(
            "The game is not being saved: {cause:#}. Play goes on, and saving is tried again."
        ))),
        (Ok(()), true) => faults.write(SaveFault(format!("\"{name}\" is being saved again."))),
        _ => return,
    };
    autosave.is_failing = outcome.is_err();
}

// The draft is made here, since the other observers' commands take the descent apart.
fn submit_on_parting(_: On<Parted>, world: &World, mut commands: Commands) {
    submit(world);
    commands.queue(|world: &mut World| {
        if let Err(cause) = finish(world) {
            world.write_message(SaveFault(format!("{cause:#}")));
        }
    });
}

/// Brings the open save up to date, if there is one, and waits until that is on the disk.
pub fn close(world: &mut World) -> Result<()> {
    submit(world);
    finish(world)
}

fn finish(world: &mut World) -> Result<()> {
    world.remove_resource::<Suspended>();
    world.insert_resource(Campaign::default());
    world.insert_resource(Diggings::default());
    let Some(Autosave { name, scribe, .. }) = world.remove_resource() else {
        return Ok(());
    };
    scribe
        .finish()
        .with_context(|| format!("the save \"{name}\" could not be brought up to date"))
}
