//! The Listener: blind, unkillable, and drawn to every sound.

mod claws;
mod director;
mod ears;
mod legs;
mod mind;
mod voice;

use std::hash::BuildHasher;

use bevy::{platform::hash::FixedHasher, prelude::*};
use underhush_cave::walk::Body;

use self::{legs::Legs, mind::Mind, voice::Throat};
use super::{Cave, CaveState, Terrain, Tick, Tuning, is_host, player::Stride};
use crate::protocol::{Descent, Listener, Motion};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(CaveState::Ready), spawn.run_if(is_host))
        .add_systems(
            FixedUpdate,
            (
                director::direct,
                ears::hear,
                claws::touch,
                think,
                legs::walk,
                voice::speak,
            )
                .chain()
                .in_set(Tick::Creatures),
        );
}

fn spawn(cave: Res<Cave>, tuning: Res<Tuning>, descent: Single<&Descent>, mut commands: Commands) {
    let Some(menace) = tuning.menace(descent.difficulty) else {
        return;
    };
    let seed = FixedHasher.hash_one(&descent.recipe.seed);
    commands.spawn((
        Listener::default(),
        Mind::new(tuning.listener, menace.relief, seed),
        ears::Ears {
            keenness: menace.hearing,
        },
        Legs::default(),
        Throat::default(),
        Stride::default(),
        Motion(Body::at(cave.lair)),
        Transform::from_translation(cave.lair),
    ));
}

fn think(
    time: Res<Time>,
    cave: Res<Cave>,
    terrain: Res<Terrain>,
    listener: Single<(&mut Mind, &mut Listener, &Motion, &Legs)>,
) {
    let (mut mind, mut listener, body, legs) = listener.into_inner();
    let ground = mind::Ground {
        feet: body.feet,
        arrived: mind.errand().is_some_and(|errand| legs.reached(errand.to)),
        halls: &cave.halls,
        navigation: &terrain.navigation,
    };
    mind.think(time.delta_secs(), &ground);
    listener.set_if_neq(Listener {
        mood: mind.mood(),
        attention: mind.attention(),
    });
}
