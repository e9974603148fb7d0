//! A guest's rock: the host's edits in order, under those of its own that are not yet confirmed.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use underhush_cave::{Change, Edit, Field};

use super::{
    Hearing,
    playback::{self, Confirmed},
    prediction::{self, Prediction},
};
use crate::{
    net::{Parted, Parting},
    protocol::{TerrainEdit, Trip},
    sim::{CaveState, Obey, Reshape, Surface, Terrain, TerrainChanged, audit},
};

/// So that catching up does not stall a frame.
const MOST_IN_A_FRAME: usize = 32;
/// More than eight diggers make in the minutes that a slow download may take.
const MOST_WAITING: usize = 20_000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Arrivals>()
        .add_observer(receive)
        .add_observer(forget)
        .add_systems(Obey, foresee.after(prediction::record))
        .add_systems(
            PreUpdate,
            (follow_host, follow_host_on_land)
                .after(playback::collect)
                .in_set(Hearing::Cave)
                .run_if(in_state(CaveState::Ready)),
        );
}

/// The host's edits that have yet to be applied, by trip and sequence number.
#[derive(Resource, Default)]
struct Arrivals(BTreeMap<(u32, u32), Edit>);

/// On the descent.
#[derive(Component)]
pub(super) struct Rock {
    /// The host's edits alone. The [`Terrain`] is this with the foreseen ones.
    confirmed: Field,
    foreseen: VecDeque<Foreseen>,
}

struct Foreseen {
    edit: Edit,
    change: Change,
    /// How many commands had been given when it was made.
    commands: u32,
    /// If the host made it at all, it is among this many of its edits.
    due: Option<u32>,
}

impl Rock {
    pub fn new(confirmed: Field) -> Self {
        Self {
            confirmed,
            foreseen: default(),
        }
    }
}

// An observer, since the host may retire an edit's entity within the frame that it arrives.
fn receive(
    add: On<Add, TerrainEdit>,
    edits: Query<&TerrainEdit, With<Remote>>,
    mut arrivals: ResMut<Arrivals>,
) {
    if let Ok(made) = edits.get(add.entity)
        && arrivals.0.len() <= MOST_WAITING
    {
        arrivals.0.insert((made.trip.0, made.sequence), made.edit);
    }
}

fn forget(
    _: On<Parted>,
    rock: Query<&Rock>,
    terrain: Option<ResMut<Terrain>>,
    mut arrivals: ResMut<Arrivals>,
) {
    arrivals.0.clear();
    if let (Ok(rock), Some(mut terrain)) = (rock.single(), terrain) {
        terrain.field = rock.confirmed.clone();
    }
}

fn foresee(
    descent: Single<(&mut Rock, &Prediction)>,
    mut wanted: ResMut<Messages<Reshape>>,
    mut terrain: ResMut<Terrain>,
    mut changes: MessageWriter<TerrainChanged>,
) {
    let (mut rock, prediction) = descent.into_inner();
    for Reshape(edit) in wanted.drain() {
        let change = terrain.field.apply(&edit);
        changes.write(TerrainChanged(change.clone()));
        rock.foreseen.push_back(Foreseen {
            edit,
            change,
            commands: prediction.commands_given(),
            due: None,
        });
    }
}

/// The land keeps each edit for good, so none is foreseen there.
fn follow_host_on_land(
    trip: Single<&Trip, With<Remote>>,
    mut surface: If<ResMut<Surface>>,
    mut wanted: ResMut<Messages<Reshape>>,
    mut arrivals: ResMut<Arrivals>,
    mut terrain: ResMut<Terrain>,
    mut changes: MessageWriter<TerrainChanged>,
    mut commands: Commands,
) {
    wanted.clear();
    if arrivals.0.len() > MOST_WAITING {
        return commands.trigger(Parted(Parting::Nonsense("too many edits".into())));
    }
    arrivals.0 = arrivals.0.split_off(&(trip.0, terrain.edits));
    for _ in 0..MOST_IN_A_FRAME {
        // Each that waits holds land of its own in memory.
        let next = (trip.0, terrain.edits);
        if surface.backlog() < MOST_IN_A_FRAME
            && let Some(edit) = arrivals.0.remove(&next)
        {
            terrain.edits += 1;
            changes.write_batch(surface.apply(&mut terrain.field, &edit).map(TerrainChanged));
        }
    }
}

fn follow_host(
    descent: Single<(&Trip, &mut Rock)>,
    mut arrivals: ResMut<Arrivals>,
    mut confirmed: MessageReader<Confirmed>,
    mut terrain: ResMut<Terrain>,
    mut changes: MessageWriter<TerrainChanged>,
    mut commands: Commands,
) {
    if arrivals.0.len() > MOST_WAITING {
        return commands.trigger(Parted(Parting::Nonsense("too many edits".into())));
    }
    let (trip, rock) = descent.into_inner();
    let Rock {
        confirmed: truth,
        foreseen,
    } = rock.into_inner();
    for receipt in confirmed.read() {
        for own in foreseen
            .iter_mut()
            .filter(|own| own.commands <= receipt.commands)
        {
            own.due.get_or_insert(receipt.edits);
        }
    }

    let mut stale = Vec::new();
    arrivals.0 = arrivals.0.split_off(&(trip.0, terrain.edits));
    while stale.len() < MOST_IN_A_FRAME
        && let Some(edit) = arrivals.0.remove(&(trip.0, terrain.edits))
    {
        terrain.edits += 1;
        let change = truth.apply(&edit);
        audit(*trip, terrain.edits, truth);
        // One that was foreseen exactly is in the terrain already.
        let is_shown = |own: &mut Foreseen| own.edit == edit && stale.is_empty();
        if foreseen.pop_front_if(is_shown).is_none() {
            stale.push(change);
        }
    }
    while let Some(mistaken) =
        foreseen.pop_front_if(|own| own.due.is_some_and(|due| due <= terrain.edits))
    {
        stale.push(mistaken.change);
    }
    if stale.is_empty() {
        return;
    }

    terrain.field = truth.clone();
    for own in foreseen {
        own.change.merge(&terrain.field.apply(&own.edit));
        stale.push(own.change.clone());
    }
    changes.write_batch(stale.into_iter().map(TerrainChanged));
}
