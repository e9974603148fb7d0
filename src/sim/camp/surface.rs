//! Streams the land round the players, and keeps what they dig.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use underhush_acoustics::{Acoustics, Surfaces};
use underhush_cave::{Change, Edit, Field, mesh::ChunkMesh, walk::Obstacle};
use underhush_land::{Land, Piece, Place, Store, Streamer};

use crate::{
    protocol::{Camp, Motion, Player, Seat},
    sim::{CaveState, Terrain, TerrainChanged},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Diggings>()
        .add_systems(
            First,
            stream.run_if(in_state(CaveState::Ready).and_then(resource_exists::<Surface>)),
        )
        .add_systems(OnExit(CaveState::Ready), |mut commands: Commands| {
            commands.remove_resource::<Surface>();
        });
}

/// Present while the [`Terrain`] is the land's, and not a cave's.
#[derive(Resource)]
pub struct Surface {
    pub land: Land,
    /// Where it is seen from. With none, nothing is meshed.
    pub(crate) eye: Option<Vec3>,
    streamer: Streamer,
    /// There has been an edit since the [`Diggings`] were brought up to date.
    is_dug: bool,
}

/// All that has been dug and built on a campaign's land.
#[derive(Resource, Clone, Default, Deref)]
pub struct Diggings(pub Store);

/// Meshes of the land to take away, and others to show in the same frame.
#[derive(Event)]
pub(crate) struct Streamed {
    pub hide: Vec<Piece>,
    pub show: Vec<(Piece, ChunkMesh)>,
}

impl Surface {
    pub(super) fn new(land: Land, streamer: Streamer) -> Self {
        Self {
            land,
            eye: None,
            streamer,
            is_dug: true,
        }
    }

    /// Where something of the camp's stands, with its front toward -z.
    pub fn pose(place: Place) -> Transform {
        Transform::from_translation(place.at).looking_to(place.facing, Vec3::Y)
    }

    pub(crate) fn place_of(&self, seat: Seat) -> Transform {
        Self::pose(self.land.camp().spawns[seat.index()])
    }

    /// Whether there is ground round `point` for a body to move on.
    pub(crate) fn is_ready(&self, point: Vec3) -> bool {
        self.streamer.is_ready(point)
    }

    /// Whether all that the eye can see has been meshed.
    pub(crate) fn is_in_view(&self) -> bool {
        self.eye.is_some() && self.streamer.is_settled()
    }

    /// How many edits are waiting for their land.
    pub(crate) fn backlog(&self) -> usize {
        self.streamer.waiting().count()
    }

    /// `None` while an edit waits for its land, and so is not in it.
    pub(crate) fn store(&self) -> Option<&Store> {
        (self.backlog() == 0).then(|| self.streamer.store())
    }

    /// `None` if the edit has to wait for its land. Its change is then told when it is made.
    pub(crate) fn apply(&mut self, field: &mut Field, edit: &Edit) -> Option<Change> {
        self.is_dug = true;
        self.streamer.apply(field, edit)
    }

    /// The ground under what stands at the camp stays as it is, or that would be left in the air.
    pub(in crate::sim) fn spares(&self, edit: &Edit) -> bool {
        const FOOTING: f32 = 0.6;

        let (lift, at) = (self.land.camp().lift.at, edit.centre());
        let cage = Obstacle::between(lift - vec3(2.4, 0.0, 2.4), lift + vec3(2.4, 3.0, 2.4));
        let mut standing = self.obstacles().chain([cage]);
        standing.any(|thing| thing.distance(at) < edit.radius() + FOOTING)
    }

    /// The fire, the stall, the tent, and the legs and drum of the lift's frame.
    pub(in crate::sim) fn obstacles(&self) -> impl Iterator<Item = Obstacle> + use<> {
        let camp = *self.land.camp();
        let legs = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)]
            .map(|(x, z)| (camp.lift, vec2(x, z) * 2.05, vec3(0.2, 3.0, 0.2)));
        let others = [
            (camp.fire, Vec2::ZERO, vec3(0.55, 0.9, 0.55)),
            (camp.stall, vec2(0.05, 0.05), vec3(2.15, 2.4, 1.0)),
            (camp.tent, Vec2::ZERO, vec3(1.25, 2.2, 1.5)),
            (camp.lift, vec2(0.0, 4.3), vec3(0.4, 1.1, 0.55)),
        ];
        legs.into_iter().chain(others).map(|(place, middle, size)| {
            let (pose, middle) = (Self::pose(place), vec3(middle.x, 0.0, middle.y));
            Obstacle::between(pose * (middle - size.with_y(0.0)), pose * (middle + size))
        })
    }
}

fn stream(
    _: Single<&Camp>,
    clock: Res<TimeUpdateStrategy>,
    bodies: Query<&Motion, With<Player>>,
    mut surface: ResMut<Surface>,
    mut terrain: ResMut<Terrain>,
    mut diggings: ResMut<Diggings>,
    mut changes: MessageWriter<TerrainChanged>,
    mut commands: Commands,
) {
    let (surface, terrain) = (&mut *surface, &mut *terrain);
    // The camp is always held, so that nobody who arrives there has to wait.
    let fire = surface.land.camp().fire.at;
    let feet: Vec<_> = bodies.iter().map(|body| body.feet).chain([fire]).collect();
    // A game that is stepped by hand waits, so that it always plays out the same.
    let advance = match *clock {
        TimeUpdateStrategy::FixedTimesteps(_) => Streamer::settle,
        _ => Streamer::update,
    };
    let update = advance(
        &mut surface.streamer,
        &mut terrain.field,
        &feet,
        surface.eye,
    );

    if std::mem::take(&mut surface.is_dug) || !update.changes.is_empty() {
        diggings.0 = surface.streamer.store().clone();
    }
    terrain.acoustics = Acoustics::new(&terrain.field, Surfaces::default());
    terrain.acoustics.set_waters(&terrain.waters);
    changes.write_batch(update.changes.into_iter().map(TerrainChanged));
    if !update.hide.is_empty() || !update.show.is_empty() {
        commands.trigger(Streamed {
            hide: update.hide,
            show: update.show,
        });
    }
}
