//! Moves the Listener's body, and makes the sounds and the tunnels that come of that.

use bevy::prelude::*;
use underhush_listener::{Effort, Legs};

use super::{Gesture, Haunts, Wits, haul::Haul, middle};
use crate::{
    protocol::{Deed, Listener, Motion, Noise, Sound},
    sim::{
        Fixtures, Reshape,
        player::{Stride, gait},
        terrain::Rerouted,
    },
};

const TURN_RATE: f32 = 7.0;
const SECONDS_BETWEEN_HOLDS: f32 = 0.5;

#[derive(Component, Deref, DerefMut)]
#[require(Striving)]
pub(super) struct Limbs(pub Legs);

/// Whether a creature is trying to get somewhere.
#[derive(Component, Default, Deref)]
pub(crate) struct Striving(pub bool);

pub(super) fn walk(
    time: Res<Time>,
    haunts: Haunts,
    fixtures: Fixtures,
    listener: Single<(
        &Wits,
        &Gesture,
        &mut Listener,
        &mut Limbs,
        &mut Motion,
        &mut Transform,
        &mut Stride,
        &mut Striving,
        Has<Haul>,
    )>,
    mut rerouted: MessageReader<Rerouted>,
    mut edits: MessageWriter<Reshape>,
    mut noises: MessageWriter<Noise>,
    mut was_cracking: Local<bool>,
) {
    let (
        mind,
        gesture,
        mut listener,
        mut legs,
        mut body,
        mut transform,
        mut stride,
        mut striving,
        hauling,
    ) = listener.into_inner();
    let seconds = time.delta_secs();
    if rerouted.read().count() > 0 {
        legs.reconsider();
    }
    let errand = mind.errand().filter(|_| gesture.0.is_none());
    let obstacles = fixtures.around(body.feet);
    let effort = legs.advance(&mut body, errand, haunts.ground(), &obstacles, seconds);
    striving.0 = effort != Effort::Standing;

    let holds = |seconds: f32| (seconds / SECONDS_BETWEEN_HOLDS).floor();
    let (at, here) = (time.elapsed_secs(), middle(&body));
    let was_cracking = std::mem::replace(&mut *was_cracking, matches!(effort, Effort::Cracking(_)));
    noises.write_batch(match effort {
        Effort::Cracking(face) => (!was_cracking).then(|| Noise::at(face, Sound::ListenerCrack)),
        Effort::Burrowing(bite) => bite.map(|bite| {
            edits.write(Reshape(bite));
            Noise::at(here, Sound::ListenerBurrow)
        }),
        Effort::Climbing(_) => {
            (holds(at) > holds(at - seconds)).then(|| Noise::at(here, Sound::ListenerClimb))
        }
        Effort::Standing | Effort::Walking => stride
            .falls(&body, seconds)
            .then(|| Noise::at(body.feet + Vec3::Y * 0.3, Sound::ListenerStep(gait(&body)))),
    });

    let deed = match (gesture.0, effort) {
        (_, Effort::Climbing(wall)) => Deed::Climbing(wall),
        (_, Effort::Cracking(_) | Effort::Burrowing(_)) => Deed::Burrowing,
        (Some((deed, _)), _) => deed,
        (None, _) if hauling => Deed::Dragging,
        (None, _) => Deed::None,
    };
    listener.set_if_neq(Listener {
        mood: mind.mood(),
        deed,
        attention: mind.attention(),
    });

    transform.translation = body.feet;
    let heading = match (effort, mind.attention()) {
        (Effort::Cracking(face), _) => face - here,
        _ if body.velocity.xz().length() > 0.3 && deed != Deed::Staggered => body.velocity,
        (_, Some(attention)) => attention - body.feet,
        (_, None) => *transform.forward(),
    };
    let facing = transform.looking_to(heading.with_y(0.0), Vec3::Y).rotation;
    transform.rotation.smooth_nudge(&facing, TURN_RATE, seconds);
}
