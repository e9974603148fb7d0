//! Each fall of the nest's roof pins the Listener, and leaves it faster. The last buries it.

use bevy::prelude::*;

use super::{Gesture, Wits, legs::Limbs, middle};
use crate::{
    protocol::{Deed, Listener, Mainstay, Motion, Noise, Sound},
    sim::{
        Tuning,
        nest::{Collapse, Toppling},
    },
};

pub(super) fn pin(
    collapse: On<Collapse>,
    tuning: Res<Tuning>,
    listener: Single<(&mut Wits, &mut Gesture, &Motion)>,
    mainstays: Query<(Entity, &Mainstay)>,
    mut noises: MessageWriter<Noise>,
) {
    let (mut mind, mut gesture, body) = listener.into_inner();
    mind.withdraw();
    gesture.0 = Some((Deed::Staggered, tuning.nest.pinned));
    let is_last =
        (mainstays.iter()).all(|(entity, other)| entity == collapse.mainstay || other.has_fallen());
    let cry = if is_last {
        Sound::ListenerBuried
    } else {
        Sound::ListenerWounded
    };
    noises.write(Noise::at(middle(body), cry));
}

pub(super) fn suffer(
    tuning: Res<Tuning>,
    listener: Single<(Entity, &mut Limbs), With<Listener>>,
    mainstays: Populated<(&Mainstay, Has<Toppling>)>,
    mut commands: Commands,
) {
    let (entity, mut legs) = listener.into_inner();
    let down = mainstays.iter();
    let wounds = down.filter(|(mainstay, toppling)| mainstay.has_fallen() && !toppling);
    match wounds.count() {
        wounds if wounds == mainstays.count() => commands.entity(entity).despawn(),
        wounds => legs.quicken(
            &tuning.listener.temper,
            1.0 + tuning.nest.haste * wounds as f32,
        ),
    }
}
