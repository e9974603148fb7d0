//! Brings the ways for feet and for sound up to date with the rock, off the main thread.
//!
//! One stroke of a pick costs them several ticks' time, and neither needs to know of it at once.

use std::{
    panic,
    thread::{self, JoinHandle},
};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use underhush_acoustics::Acoustics;
use underhush_cave::{Change, Field, navigation::Navigation, walk::Obstacle};

use super::{CaveState, Terrain, TerrainChanged};
use crate::sim::{Surface, Tick};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Rerouted>()
        .add_plugins((keep::<Acoustics>, keep::<Navigation>));
}

fn keep<C: Chart>(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        revise::<C>
            .run_if(not(resource_exists::<Surface>))
            .in_set(Tick::Tell),
    )
    .add_systems(OnEnter(CaveState::Ready), |mut commands: Commands| {
        commands.insert_resource(Revision::<C> {
            unseen: Vec::new(),
            doors: Vec::new(),
            job: None,
            ticks_left: 0,
        });
    });
}

/// The navigation graph has changed, so a route that was found before may no longer be the best.
#[derive(Message)]
pub(crate) struct Rerouted;

trait Chart: Clone + Send + Sync + 'static {
    /// How many ticks a revision is given.
    const TICKS: u32;

    fn of(terrain: &Terrain) -> &Self;
    /// The doors that it has to know of.
    fn doors(terrain: &Terrain) -> &[Obstacle];
    fn follow(&mut self, field: &Field, changes: &[Change], doors: &[Obstacle]);
    fn publish(self, terrain: &mut Terrain, commands: &mut Commands);
}

impl Chart for Acoustics {
    const TICKS: u32 = 10;

    fn of(terrain: &Terrain) -> &Self {
        &terrain.acoustics
    }

    fn doors(terrain: &Terrain) -> &[Obstacle] {
        &terrain.doors
    }

    fn follow(&mut self, field: &Field, changes: &[Change], doors: &[Obstacle]) {
        changes.iter().for_each(|change| self.update(field, change));
        self.set_doors(field, doors);
    }

    fn publish(mut self, terrain: &mut Terrain, _: &mut Commands) {
        self.set_waters(&terrain.waters);
        terrain.acoustics = self;
    }
}

impl Chart for Navigation {
    const TICKS: u32 = 75;

    fn of(terrain: &Terrain) -> &Self {
        &terrain.navigation
    }

    // Whatever walks can open one.
    fn doors(_: &Terrain) -> &[Obstacle] {
        &[]
    }

    fn follow(&mut self, field: &Field, changes: &[Change], _: &[Obstacle]) {
        changes.iter().for_each(|change| self.update(field, change));
    }

    fn publish(self, terrain: &mut Terrain, commands: &mut Commands) {
        terrain.navigation = self;
        commands.write_message(Rerouted);
    }
}

#[derive(Resource)]
struct Revision<C> {
    /// Made since the running job took its snapshot.
    unseen: Vec<Change>,
    /// As the latest job was told of them.
    doors: Vec<Obstacle>,
    job: Option<JoinHandle<C>>,
    ticks_left: u32,
}

fn revise<C: Chart>(
    clock: Res<TimeUpdateStrategy>,
    mut terrain: ResMut<Terrain>,
    mut revision: ResMut<Revision<C>>,
    mut changes: MessageReader<TerrainChanged>,
    mut commands: Commands,
) {
    for change in changes.read() {
        change.add_to(&mut revision.unseen);
    }
    revision.ticks_left = revision.ticks_left.saturating_sub(1);
    if revision.ticks_left > 0 {
        return;
    }

    // A game that is stepped by hand waits, so that a seed always plays out the same.
    let waits = matches!(*clock, TimeUpdateStrategy::FixedTimesteps(_));
    if let Some(job) = revision.job.take_if(|job| waits || job.is_finished()) {
        let chart = job
            .join()
            .unwrap_or_else(|cause| panic::resume_unwind(cause));
        chart.publish(&mut terrain, &mut commands);
    }
    let is_outdated = !revision.unseen.is_empty() || revision.doors != C::doors(&terrain);
    if revision.job.is_none() && is_outdated {
        let (mut chart, field) = (C::of(&terrain).clone(), terrain.field.clone());
        let unseen = std::mem::take(&mut revision.unseen);
        let doors = C::doors(&terrain).to_vec();
        (revision.doors, revision.ticks_left) = (doors.clone(), C::TICKS);
        // Not in Bevy's pool, which may have one thread, and where meshes would wait behind it.
        revision.job = Some(thread::spawn(move || {
            chart.follow(&field, &unseen, &doors);
            chart
        }));
    }
}
