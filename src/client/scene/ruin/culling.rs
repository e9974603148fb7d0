//! What lies behind shut doors is not drawn, unless digging has opened it.

use bevy::prelude::*;
use underhush_cave::{CELL, generate::Breach, ruins::Bounds};

use super::doors::Swung;
use crate::{
    client::scene::{Eye, Figure, Staging, shown},
    protocol::{Cage, Door},
    sim::{Cave, CaveState, Terrain, TerrainChanged},
};

/// The shaft over the vault counts as part of it, out to this radius.
const SHAFT: f32 = 2.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pierced>()
        .insert_resource(Culling(true))
        .add_systems(OnEnter(CaveState::Ready), survey)
        .add_systems(
            Update,
            (follow_digging, house_cage, cull)
                .chain()
                .in_set(Staging::Details),
        );
}

/// Switched off only to measure what it saves.
#[derive(Resource)]
pub(in crate::client) struct Culling(pub bool);

/// Drawn while any of these spaces is in view. `None` is the cave.
#[derive(Component)]
#[require(Visibility)]
pub(in crate::client::scene) struct Within(pub Vec<Option<usize>>);

impl Within {
    pub fn at(point: Vec3, cave: &Cave) -> Self {
        Self(vec![cave.ruin().and_then(|ruin| ruin.plan.space_at(point))])
    }

    /// For the rock in a box, which may be the cave's wall and a room's at once.
    pub fn rock(bounds: Bounds, cave: &Cave) -> Self {
        let spaces = cave.ruin.iter().flat_map(|breach| {
            let (plan, foot) = (&breach.ruin.plan, breach.lift.floor);
            let beside_shaft = foot.clamp(bounds.min, bounds.max).xz().distance(foot.xz()) < SHAFT;
            plan.spaces_near(bounds)
                .chain(beside_shaft.then_some(plan.vault))
        });
        Self(spaces.map(Some).chain([None]).collect())
    }
}

/// For each space, whether a hole has been dug in its shell.
#[derive(Resource, Default)]
struct Pierced(Vec<bool>);

fn survey(cave: Res<Cave>, terrain: Res<Terrain>, mut pierced: ResMut<Pierced>) {
    let of = |breach: &Breach| {
        let spaces = 0..breach.ruin.plan.spaces.len();
        spaces
            .map(|space| breach.is_pierced(&terrain.field, space))
            .collect()
    };
    pierced.0 = cave.ruin.as_ref().map(of).unwrap_or_default();
}

fn follow_digging(
    cave: Res<Cave>,
    terrain: Res<Terrain>,
    mut changes: MessageReader<TerrainChanged>,
    mut pierced: ResMut<Pierced>,
) {
    let Some(breach) = &cave.ruin else {
        return;
    };
    let plan = &breach.ruin.plan;
    for change in changes.read() {
        let [min, max] = [change.min, change.max].map(|cell| cell.as_vec3() * CELL);
        for space in plan.spaces_near(Bounds { min, max }) {
            pierced.0[space] = breach.is_pierced(&terrain.field, space);
        }
    }
}

fn house_cage(
    cave: Res<Cave>,
    cages: Query<(&Cage, &Figure), Added<Figure>>,
    mut commands: Commands,
) {
    let vault = cave.ruin().map(|ruin| ruin.plan.vault);
    for (_, figure) in cages.iter().filter(|(cage, _)| **cage != Cage::FIRST) {
        commands.entity(**figure).insert(Within(vec![vault]));
    }
}

fn space_of(eye: Vec3, breach: &Breach) -> Option<usize> {
    let (plan, foot) = (&breach.ruin.plan, breach.lift.floor);
    let is_in_shaft = eye.y > foot.y && eye.xz().distance(foot.xz()) < SHAFT;
    plan.space_at(eye).or(is_in_shaft.then_some(plan.vault))
}

fn cull(
    cave: Res<Cave>,
    culling: Res<Culling>,
    pierced: Res<Pierced>,
    eye: Single<&Transform, With<Eye>>,
    doors: Query<(&Door, &Swung)>,
    mut things: Query<(Ref<Within>, &mut Visibility)>,
    mut was_in_view: Local<Vec<Option<usize>>>,
) {
    let Some(breach) = &cave.ruin else {
        return;
    };
    let shut = doors.iter().filter(|(_, swung)| swung.is_shut());
    let shut: Vec<_> = shut.map(|(door, _)| usize::from(door.doorway)).collect();
    let in_view = breach.ruin.plan.in_view(
        space_of(eye.translation, breach),
        |doorway| !shut.contains(&doorway),
        |space| pierced.0[space],
    );
    let is_new_view = culling.is_changed() || *was_in_view != in_view;
    was_in_view.clone_from(&in_view);
    let outdated = things
        .iter_mut()
        .filter(|(within, _)| is_new_view || within.is_changed());
    for (within, mut visibility) in outdated {
        let is_in_view = within.0.iter().any(|space| in_view.contains(space));
        visibility.set_if_neq(shown(is_in_view || !culling.0));
    }
}
