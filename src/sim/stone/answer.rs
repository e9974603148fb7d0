//! A stone answers a call, a word or a blow that reaches it.

use bevy::prelude::*;
use underhush_acoustics::{ROCK_METRE, SPEED_OF_SOUND};

use crate::{
    protocol::{Banked, CarriedBy, Noise, Sound, Stone},
    sim::{Terrain, Tuning},
};

/// Game times, in seconds.
#[derive(Component, Default)]
pub(super) struct Reply {
    due: Option<f32>,
    rests_until: f32,
}

pub(super) fn answer(
    time: Res<Time>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    mut stones: Query<(&Stone, &Transform, &mut Reply), (Without<CarriedBy>, Without<Banked>)>,
    mut noises: MessageMutator<Noise>,
) {
    let now = time.elapsed_secs();
    let questions: Vec<Noise> = noises
        .read()
        .map(|noise| *noise)
        .filter(|noise| {
            matches!(
                noise.sound,
                Sound::Call | Sound::Speech(_) | Sound::Knock | Sound::EchoKnock | Sound::Pick(_)
            )
        })
        .collect();

    for (stone, transform, mut reply) in &mut stones {
        let at = transform.translation;
        if now >= reply.rests_until
            && let Some(heard) = questions.iter().find_map(|question| {
                let carry = tuning.loudness(question.sound).carry + tuning.stone.seal * ROCK_METRE;
                terrain.acoustics.hear(question.at, at, carry)
            })
        {
            reply.due = Some(now + heard.length / SPEED_OF_SOUND + tuning.stone.answer_delay);
            reply.rests_until = now + tuning.stone.answer_rest;
        }
        if reply.due.take_if(|due| now >= *due).is_some() {
            noises.write(Noise::at(at, Sound::Answer(stone.pocket)));
        }
    }
}
