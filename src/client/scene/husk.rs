//! The husks' skinned bodies.

use bevy::{mesh::skinning::SkinnedMesh, prelude::*};
use underhush_art::husk::{Animator, Cue, State};

use super::{
    Art, Eye, Figure, FigureOf, Staging,
    skin::{self, BodyOf},
};
use crate::{
    protocol::{Husk, Stance},
    sim::{Terrain, Tuning},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(spawn)
        .add_systems(Update, pose.in_set(Staging::Details));
}

/// On a husk's mesh.
#[derive(Component, Default)]
struct Carcass {
    animator: Option<Animator>,
    wound_up_for: f32,
}

fn spawn(add: On<Add, Husk>, art: Res<Art>, mut commands: Commands) {
    commands.spawn(FigureOf(add.entity));
    art.husk
        .embody(add.entity, &art, &mut commands)
        .insert(Carcass::default());
}

fn pose(
    time: Res<Time>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    eye: Single<&GlobalTransform, With<Eye>>,
    husks: Query<(&Husk, &Stance, &Figure)>,
    mut carcasses: Query<(&mut Carcass, &BodyOf, &SkinnedMesh)>,
    mut transforms: Query<&mut Transform>,
) -> Result {
    for (mut carcass, subject, skin) in &mut carcasses {
        let (&husk, stance, figure) = husks.get(subject.0)?;
        let at = *transforms.get(**figure)?;
        if carcass.animator.is_some()
            && at.translation.distance(eye.translation()) > skin::POSED_WITHIN
        {
            continue;
        }
        carcass.wound_up_for = if husk == Husk::WindingUp {
            carcass.wound_up_for + time.delta_secs()
        } else {
            0.0
        };
        let cue = Cue {
            feet: at.translation,
            velocity: stance.velocity,
            facing: *at.forward(),
            state: match husk {
                Husk::Slumped => State::Slumped,
                Husk::Shambling => State::Shambling,
                // The arm is on its way down by the time that the rules land the blow.
                Husk::WindingUp => {
                    match carcass.wound_up_for / (tuning.husk.wind_up - State::STRIKE_SECONDS) {
                        progress @ ..1.0 => State::WindUp { progress },
                        _ => State::Striking,
                    }
                }
                Husk::Striking => State::Striking,
                Husk::Staggered => State::Staggered,
                Husk::Dead => State::Dead,
            },
        };
        let animator = carcass
            .animator
            .get_or_insert_with(|| Animator::new(&cue, &terrain.field));
        skin::pose(
            skin,
            animator.advance(&cue, &terrain.field, time.delta_secs()),
            &mut transforms,
        )?;
    }
    Ok(())
}
