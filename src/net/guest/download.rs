//! Brings the cave that a guest has generated to the host's, and checks the result.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use bevy_replicon::prelude::*;
use underhush_cave::{Field, transfer::Parcel};

use super::{Hearing, Visit, playback::Playback, prediction::Prediction, rock::Rock};
use crate::{
    net::{Parted, Parting},
    protocol::{Camp, CaveMade, Delivery, Farewell, Pack, Part, Request, Trip},
    sim::{CaveState, Generated, Survey, Terrain},
};

/// More than a whole cave of noise would take.
pub(super) const MOST_BYTES: usize = 96 << 20;
/// Each parcel counts as at least this much, which bounds their number too.
pub(super) const LEAST_BYTES: usize = 4096;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (ask, collect.run_if(not(any_with_component::<Camp>)), finish)
            .chain()
            .in_set(Hearing::Cave),
    )
    .add_systems(OnEnter(CaveState::Ready), enter);
}

/// On the descent.
#[derive(Component)]
enum Download {
    Collecting {
        parcels: Vec<Parcel>,
        bytes: usize,
    },
    Unpacking {
        task: Task<Option<Field>>,
        edits: u32,
    },
    Done,
}

fn ask(
    visit: If<Res<Visit>>,
    descent: Single<(Entity, &Trip, &Generated), (With<Remote>, Without<Download>)>,
    mut commands: Commands,
) {
    let (entity, &trip, generated) = *descent;
    if visit.is_seated() {
        let fingerprint = Some(generated.field.fingerprint());
        commands.write_message(CaveMade { trip, fingerprint });
        commands.entity(entity).insert(Download::Collecting {
            parcels: Vec::new(),
            bytes: 0,
        });
    }
}

fn collect(
    mut deliveries: ResMut<Messages<Delivery>>,
    mut descents: Query<(&Trip, &Generated, &mut Download)>,
    mut commands: Commands,
) {
    for Delivery { trip, part } in deliveries.drain() {
        let Some((_, generated, mut download)) =
            descents.iter_mut().find(|(own, ..)| **own == trip)
        else {
            continue;
        };
        let Download::Collecting { parcels, bytes } = &mut *download else {
            continue;
        };
        match part {
            Part::Chunk(_) if *bytes > MOST_BYTES => {
                return commands.trigger(Parted(Parting::Nonsense("too much cave".into())));
            }
            Part::Chunk(parcel) => {
                *bytes += parcel.bytes().max(LEAST_BYTES);
                parcels.push(parcel);
            }
            Part::End { edits, digest } => {
                let (mut field, parcels) = (generated.field.clone(), std::mem::take(parcels));
                let task = AsyncComputeTaskPool::get().spawn(async move {
                    field.receive(&parcels).ok()?;
                    (field.fingerprint().digest() == digest).then_some(field)
                });
                *download = Download::Unpacking { task, edits };
            }
            Part::Patch(_) | Part::Patched { .. } => {}
        }
    }
}

fn finish(descent: Single<(Entity, &mut Download)>, mut commands: Commands) {
    let (descent, mut download) = descent.into_inner();
    if let Download::Unpacking { task, edits } = &mut *download
        && let Some(field) = check_ready(task)
    {
        let edits = *edits;
        match field {
            Some(field) => commands.trigger(Survey {
                descent,
                field,
                edits,
            }),
            None => commands.trigger(Parted(Parting::Refused(Farewell::Cave))),
        }
        *download = Download::Done;
    }
}

fn enter(
    terrain: Res<Terrain>,
    pack: Res<Pack>,
    descent: Single<(Entity, &Trip, Has<Camp>), With<Remote>>,
    mut commands: Commands,
) {
    let (entity, &trip, is_camp) = *descent;
    commands
        .entity(entity)
        .insert((Playback::default(), Prediction::default()))
        .insert_if(Rock::new(terrain.field.clone()), || !is_camp);
    commands.write_message(Request::Enter(trip, *pack));
}
