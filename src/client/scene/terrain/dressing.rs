//! Stalactites, stalagmites, rubble and crystals, merged into patches. They fall with their rock.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_rapier3d::prelude::Collider;
use underhush_art::{Model, props};
use underhush_cave::{
    CELL, Field, Material as Stuff,
    generate::{Dressing, DressingKind, Pocket},
};

use super::rock_mesh;
use crate::{
    client::scene::{Art, Eye, Staging, art, debris, ruin::Within},
    sim::{Cave, CaveState, Terrain, TerrainChanged},
};

const PATCH_METRES: f32 = 8.0;
/// A patch is built when the eye comes this near, which is before the lamp can show it.
const BUILT_WITHIN: f32 = 60.0;
const PATCHES_PER_FRAME: usize = 6;
/// By one edit. The rest just go.
const MOST_DROPPED: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(CaveState::Ready), spawn)
        .add_systems(Update, (break_off, build).chain().in_set(Staging::Details));
}

#[derive(Component)]
struct Patch {
    centre: Vec3,
    pieces: Vec<Dressing>,
}

/// A patch whose mesh no longer shows its pieces, or that has none yet.
#[derive(Component)]
struct Outdated;

/// The crystals that line a stone's pocket.
fn geode(pocket: &Pocket, field: &Field) -> impl Iterator<Item = Dressing> {
    const SPRAYS: u32 = 26;
    const GOLDEN_ANGLE: f32 = 2.399_963;

    (0..SPRAYS).filter_map(|spray| {
        let height = 1.0 - 2.0 * (spray as f32 + 0.5) / SPRAYS as f32;
        let around = Vec2::from_angle(spray as f32 * GOLDEN_ANGLE) * (1.0 - height * height).sqrt();
        let wall = field.raycast(
            pocket.centre,
            vec3(around.x, height, around.y),
            2.0 * Pocket::RADIUS,
        )?;
        Some(Dressing {
            kind: DressingKind::Crystals,
            root: wall.point,
            normal: wall.normal,
            length: 0.3,
            radius: 0.14,
            variant: spray,
            material: Stuff::Crystal,
        })
    })
}

fn spawn(cave: Res<Cave>, terrain: Res<Terrain>, mut commands: Commands) {
    let mut patches = HashMap::<_, Vec<_>>::new();
    let geodes = cave
        .pockets
        .iter()
        .flat_map(|pocket| geode(pocket, &terrain.field));
    // Someone who joins late finds some of it dug away already.
    let standing = |piece: &Dressing| {
        terrain.edits == 0
            || terrain
                .field
                .is_rock(piece.root - piece.normal * CELL / 2.0)
    };
    for piece in cave.dressing.iter().copied().filter(standing).chain(geodes) {
        let place = (piece.root / PATCH_METRES).floor().as_ivec3();
        patches
            .entry((place, piece.kind == DressingKind::Crystals))
            .or_default()
            .push(piece);
    }
    for ((place, _), pieces) in patches {
        let centre = (place.as_vec3() + 0.5) * PATCH_METRES;
        commands.spawn((
            Patch { centre, pieces },
            Outdated,
            Within(vec![None]),
            DespawnOnExit(CaveState::Ready),
        ));
    }
}

fn break_off(
    art: Res<Art>,
    mut meshes: ResMut<Assets<Mesh>>,
    terrain: Res<Terrain>,
    mut changes: MessageReader<TerrainChanged>,
    mut patches: Query<(Entity, &mut Patch)>,
    mut commands: Commands,
) {
    for change in changes.read() {
        let (min, max) = (change.min.as_vec3() * CELL, change.max.as_vec3() * CELL);
        let beyond = |point: Vec3| point.distance(point.clamp(min, max.max(min)));
        let spared = |piece: &Dressing| {
            let footing = piece.root - piece.normal * 0.06;
            beyond(piece.root) > piece.radius + CELL || terrain.field.is_rock(footing)
        };
        let mut broken = Vec::new();
        for (entity, mut patch) in &mut patches {
            if beyond(patch.centre) < 2.0 * PATCH_METRES && !patch.pieces.iter().all(spared) {
                broken.extend(patch.pieces.extract_if(.., |piece| !spared(piece)));
                commands.entity(entity).insert(Outdated);
            }
        }
        // A boulder carries its own.
        broken.retain(|piece| !change.fallen.iter().any(|rock| rock.holds(piece.root)));
        for piece in broken.iter().take(MOST_DROPPED) {
            let middle = piece.root + piece.normal * piece.length / 2.0;
            let shape = Collider::ball(piece.radius.min(piece.length / 2.0));
            let holder = debris::drop(shape, middle, &mut commands);
            let model = commands.spawn((ChildOf(holder), Transform::from_translation(-middle)));
            dress(model, &[*piece], &art, &mut meshes);
        }
    }
}

fn build(
    art: Res<Art>,
    time: Res<Time>,
    eye: Single<&Transform, With<Eye>>,
    patches: Query<(Entity, &Patch), With<Outdated>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    // While time stands still nobody would feel a long frame.
    let most = if time.delta().is_zero() {
        usize::MAX
    } else {
        PATCHES_PER_FRAME
    };
    let near = patches
        .iter()
        .filter(|(_, patch)| patch.centre.distance(eye.translation) < BUILT_WITHIN);
    for (entity, patch) in near.take(most) {
        if patch.pieces.is_empty() {
            commands.entity(entity).despawn();
        } else {
            commands.entity(entity).remove::<Outdated>();
            dress(commands.entity(entity), &patch.pieces, &art, &mut meshes);
        }
    }
}

/// Shows pieces that are all crystals, or none, in the world's coordinates.
pub(in crate::client::scene) fn dress(
    mut entity: EntityCommands,
    pieces: &[Dressing],
    art: &Art,
    meshes: &mut Assets<Mesh>,
) {
    let mut merged = Model::default();
    let mut materials = Vec::new();
    for piece in pieces {
        merged.append(props::dressing(piece));
        materials.resize(merged.positions.len(), piece.material);
    }
    if pieces
        .iter()
        .any(|piece| piece.kind == DressingKind::Crystals)
    {
        entity.insert((
            Mesh3d(meshes.add(art::prop_mesh(merged))),
            MeshMaterial3d(art.crystal.clone()),
        ));
    } else {
        // On rock, alpha would mean freshly cut.
        merged.colors.iter_mut().for_each(|color| color[3] = 0.0);
        let mesh = meshes.add(rock_mesh(merged, materials));
        entity.insert((Mesh3d(mesh), MeshMaterial3d(art.rock.clone())));
    }
}
