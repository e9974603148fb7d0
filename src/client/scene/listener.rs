//! The Listener's skinned body, posed against the real rock each frame.

use bevy::{camera::visibility::NoFrustumCulling, mesh::skinning::SkinnedMesh, prelude::*};
use underhush_art::listener::{self as body, Action, Animator, Cue};

use super::{Art, Figure, FigureOf, Staging, Warming, skin};
use crate::{
    protocol::{Deed, Listener, Mood, Stance},
    sim::Terrain,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(spawn)
        .add_systems(Update, (pose, warm).in_set(Staging::Details));
}

/// On the Listener's mesh.
#[derive(Component, Default)]
pub(super) struct Skeleton(Option<Animator>);

impl Skeleton {
    pub fn head(&self) -> Vec3 {
        self.0.as_ref().map_or(Vec3::ZERO, Animator::head)
    }

    pub fn grasp(&self) -> Option<Vec3> {
        self.0.as_ref().map(Animator::grasp)
    }
}

fn spawn(add: On<Add, Listener>, art: Res<Art>, mut commands: Commands) {
    commands.spawn(FigureOf(add.entity));
    art.listener
        .embody(add.entity, &art, &mut commands)
        .insert(Skeleton::default());
}

fn pose(
    time: Res<Time>,
    terrain: Res<Terrain>,
    listener: Single<(&Listener, &Stance, &Figure)>,
    skeleton: Single<(&mut Skeleton, &SkinnedMesh)>,
    mut transforms: Query<&mut Transform>,
) -> Result {
    let (listener, stance, figure) = *listener;
    let (mut skeleton, skin) = skeleton.into_inner();
    let at = transforms.get(**figure)?;
    let cue = Cue {
        feet: at.translation,
        velocity: stance.velocity,
        facing: *at.forward(),
        attention: listener.attention,
        mood: match listener.mood {
            Mood::Dormant => body::Mood::Dormant,
            Mood::Listening => body::Mood::Listening,
            Mood::Searching => body::Mood::Searching,
            Mood::Hunting => body::Mood::Hunting,
            Mood::Withdrawing => body::Mood::Withdrawing,
        },
        action: match listener.deed {
            Deed::None => Action::None,
            Deed::Climbing(wall) => Action::Climbing { wall },
            Deed::Burrowing => Action::Burrowing,
            Deed::Clicking => Action::Clicking,
            Deed::Staggered => Action::Staggered,
            Deed::Striking => Action::Striking,
            Deed::Dragging => Action::Dragging,
        },
    };
    let animator = skeleton
        .0
        .get_or_insert_with(|| Animator::new(&cue, &terrain.field));
    skin::pose(
        skin,
        animator.advance(&cue, &terrain.field, time.delta_secs()),
        &mut transforms,
    )
}

/// Its first appearance is no moment for a shader to compile.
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
