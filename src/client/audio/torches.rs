//! The nearest torches crackle.

use bevy::{math::FloatOrd, prelude::*};
use underhush_mixer::synth::Clip;

use super::Emitter;
use crate::client::scene::{Eye, Staging, Torch};

const DB: f32 = -22.0;
const MOST: usize = 3;
const EARSHOT: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, crackle.in_set(Staging::Details));
}

/// On a torch, the entity that sounds for it.
#[derive(Component)]
struct Crackling(Entity);

fn crackle(
    eye: Single<&Transform, With<Eye>>,
    torches: Query<(Entity, &Transform, &InheritedVisibility, Option<&Crackling>), With<Torch>>,
    mut commands: Commands,
) {
    let gap = |flame: &Transform| flame.translation.distance(eye.translation);
    let mut voices = 0;
    for (torch, flame, shown, crackling) in torches
        .iter()
        .sort_by_key::<&Transform, _>(|flame| FloatOrd(gap(flame)))
    {
        let is_heard = shown.get() && gap(flame) < EARSHOT && voices < MOST;
        voices += usize::from(is_heard);
        match (is_heard, crackling) {
            (true, None) => {
                let sound = (
                    Emitter::new(Clip::TorchBurn, DB),
                    Transform::IDENTITY,
                    ChildOf(torch),
                );
                let sound = commands.spawn(sound).id();
                commands.entity(torch).try_insert(Crackling(sound));
            }
            (false, Some(&Crackling(sound))) => {
                commands.entity(sound).try_despawn();
                commands.entity(torch).try_remove::<Crackling>();
            }
            _ => {}
        }
    }
}
