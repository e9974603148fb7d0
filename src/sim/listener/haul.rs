//! It drags whom it has caught to a larder, and walls them in.

use std::collections::VecDeque;

use bevy::prelude::*;
use underhush_cave::walk::Body;
use underhush_listener::Larder;

use super::{Gesture, Wits};
use crate::{
    protocol::{Deed, Helpless, Motion, Noise, Sound},
    sim::{
        Reshape,
        player::{Overpower, Recover},
    },
};

/// How far behind it they trail.
const ARM: f32 = 1.5;
/// However the way has gone, they are in the larder after this long.
const LONGEST_SECONDS: f32 = 22.0;
const SCRAPE_SECONDS: f32 = 1.1;
const WALLING_SECONDS: f32 = 2.5;

#[derive(Component)]
pub(super) struct Haul {
    victim: Entity,
    larder: Larder,
    seconds: f32,
    /// Where it has just been, latest last. They follow in its steps, and so never cut a corner.
    steps: VecDeque<Vec3>,
}

impl Haul {
    pub fn new(victim: Entity, larder: Larder) -> Self {
        Self {
            victim,
            larder,
            seconds: 0.0,
            steps: default(),
        }
    }
}

pub(super) fn drag(
    time: Res<Time>,
    listener: Single<(Entity, &mut Haul, &mut Wits, &mut Gesture, &Motion)>,
    mut victims: Query<(&mut Motion, &Helpless), Without<Haul>>,
    mut edits: MessageWriter<Reshape>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let (entity, mut haul, mut mind, mut gesture, body) = listener.into_inner();
    let player = haul.victim;
    let held = victims
        .get_mut(player)
        .ok()
        .filter(|(_, how)| **how == Helpless::Dragged);
    let Some((mut victim, _)) = held.filter(|_| !gesture.is(Deed::Staggered)) else {
        commands.entity(entity).remove::<Haul>();
        commands.trigger(Recover { player });
        return mind.let_go(false);
    };

    let scrapes = |seconds: f32| (seconds / SCRAPE_SECONDS).floor();
    if scrapes(haul.seconds + time.delta_secs()) > scrapes(haul.seconds) {
        noises.write(Noise::at(victim.feet + Vec3::Y * 0.3, Sound::Drag));
    }
    haul.seconds += time.delta_secs();
    haul.steps.push_back(body.feet);
    while let Some(step) = haul
        .steps
        .pop_front_if(|step| step.distance(body.feet) > ARM)
    {
        **victim = Body::at(step);
    }

    if body.feet.distance(haul.larder.stand) < 1.0 || haul.seconds > LONGEST_SECONDS {
        edits.write_batch(haul.larder.edits().map(Reshape));
        **victim = Body::at(haul.larder.floor());
        noises.write(Noise::at(
            haul.larder.stand + Vec3::Y,
            Sound::ListenerBurrow,
        ));
        gesture.0 = Some((Deed::Burrowing, WALLING_SECONDS));
        commands.entity(entity).remove::<Haul>();
        commands.trigger(Overpower {
            player,
            how: Helpless::Bound,
        });
        mind.let_go(true);
    }
}
