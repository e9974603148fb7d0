//! The Listener's skinned body, posed against the real rock each frame.

use bevy::{
    camera::visibility::{DynamicSkinnedMeshBounds, NoFrustumCulling},
    mesh::skinning::SkinnedMesh,
    prelude::*,
};
use underhush_art::listener::{self as body, Animator, Cue};

use super::{Art, Figure, FigureOf, Staging, Warming, art};
use crate::{
    protocol::{Listener, Mood, Motion},
    sim::{CaveState, Terrain},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(spawn)
        .add_systems(Update, (pose, warm).in_set(Staging::Details));
}

/// On the Listener's mesh. Its joints have no parents, and are posed in world space.
#[derive(Component, Default)]
pub(super) struct Skeleton(Option<Animator>);

impl Skeleton {
    pub fn head(&self) -> Vec3 {
        self.0.as_ref().map_or(Vec3::ZERO, Animator::head)
    }
}

fn spawn(add: On<Add, Listener>, art: Res<Art>, mut commands: Commands) {
    commands.spawn(FigureOf(add.entity));
    let joints = (0..art.listener_joints)
        .map(|_| {
            commands
                .spawn((Transform::IDENTITY, DespawnOnExit(CaveState::Ready)))
                .id()
        })
        .collect();
    commands.spawn((
        Skeleton::default(),
        Mesh3d(art.listener.clone()),
        MeshMaterial3d(art.plain.clone()),
        SkinnedMesh {
            inverse_bindposes: art.listener_rest.clone(),
            joints,
        },
        DynamicSkinnedMeshBounds,
        DespawnOnExit(CaveState::Ready),
    ));
}

fn pose(
    time: Res<Time>,
    terrain: Res<Terrain>,
    listener: Single<(&Listener, &Motion, &Figure)>,
    skeleton: Single<(&mut Skeleton, &SkinnedMesh)>,
    mut transforms: Query<&mut Transform>,
) -> Result {
    let (listener, motion, figure) = *listener;
    let (mut skeleton, skin) = skeleton.into_inner();
    let at = transforms.get(**figure)?;
    let cue = Cue {
        feet: at.translation,
        velocity: motion.velocity,
        facing: *at.forward(),
        attention: listener.attention,
        mood: match listener.mood {
            Mood::Dormant => body::Mood::Dormant,
            Mood::Listening => body::Mood::Listening,
            Mood::Searching => body::Mood::Searching,
            Mood::Hunting => body::Mood::Hunting,
            Mood::Withdrawing => body::Mood::Withdrawing,
        },
    };
    let animator = skeleton
        .0
        .get_or_insert_with(|| Animator::new(&cue, &terrain.field));
    for (&entity, joint) in
        skin.joints
            .iter()
            .zip(animator.advance(&cue, &terrain.field, time.delta_secs()))
    {
        *transforms.get_mut(entity)? = art::transform(joint);
    }
    Ok(())
}

/// It is the only skinned mesh, and its first appearance is no moment for a shader to compile.
fn warm(
    warming: Option<Res<Warming>>,
    mesh: Single<(Entity, Has<NoFrustumCulling>), With<Skeleton>>,
    mut commands: Commands,
) {
    let (mesh, always_drawn) = *mesh;
    if warming.is_some() && !always_drawn {
        commands.entity(mesh).insert(NoFrustumCulling);
    } else if warming.is_none() && always_drawn {
        commands.entity(mesh).remove::<NoFrustumCulling>();
    }
}
