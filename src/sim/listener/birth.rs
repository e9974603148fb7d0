//! The Listener starts in its lair, or where a save left it, with what it knew.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::walk::Body;
use underhush_listener::{Director, Legs, Memory, Mind, Plot};

use super::{
    Gesture, Wits, claws::Hide, director::Pacing, ears::Ears, legs::Limbs, sonar::Sonar,
    voice::Throat,
};
use crate::{
    protocol::{Descent, Listener, Motion},
    sim::{Cave, CaveState, Keep, Populate, Tuning, descent::luck, player::Stride},
};

pub(super) fn plugin(app: &mut App) {
    app.keep_as("listener", Past::of, |past, body| _ = body.insert(past))
        .add_systems(
            OnEnter(CaveState::Ready),
            (
                lay_in_lair.in_set(Populate::Afresh),
                quicken.in_set(Populate::Board),
            ),
        );
}

/// On a body that is about to become the Listener.
#[derive(Component, Default, Serialize, Deserialize)]
struct Past {
    memory: Option<Memory>,
    plot: Option<Plot>,
    burrowing_left: Option<f32>,
}

impl Past {
    fn of(body: EntityRef) -> Option<Self> {
        Some(Self {
            memory: Some(body.get::<Wits>()?.memory()),
            plot: Some(body.get::<Pacing>()?.0.plot),
            burrowing_left: Some(body.get::<Limbs>()?.budget),
        })
    }
}

fn lay_in_lair(
    cave: Res<Cave>,
    tuning: Res<Tuning>,
    descent: Single<&Descent>,
    mut commands: Commands,
) {
    if tuning.menace(descent.difficulty).is_some() {
        commands.spawn((
            Past::default(),
            Motion(Body::at(cave.lair)),
            Transform::from_translation(cave.lair),
        ));
    }
}

fn quicken(
    tuning: Res<Tuning>,
    descent: Single<&Descent>,
    body: Single<(Entity, &mut Past)>,
    mut commands: Commands,
) {
    let (body, mut past) = body.into_inner();
    let Some(menace) = tuning.menace_in(&descent) else {
        return commands.entity(body).despawn();
    };
    let (temper, seed) = (tuning.listener.temper, luck(&descent, "listener"));
    let (mut mind, mut legs) = (Mind::new(temper, seed), Legs::new(temper));
    let mut director = Director::new(temper, menace.relief, seed);
    if let Some(memory) = past.memory.take() {
        mind.recall(memory);
    }
    director.plot = past.plot.unwrap_or(director.plot);
    legs.budget = past.burrowing_left.unwrap_or(legs.budget);

    commands.entity(body).remove::<Past>().insert((
        Listener::default(),
        Wits(mind),
        Pacing(director),
        Limbs(legs),
        Ears {
            keenness: menace.hearing,
        },
        Sonar::default(),
        Throat::default(),
        Hide::default(),
        Gesture::default(),
        Stride::default(),
    ));
}
