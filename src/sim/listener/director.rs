//! Paces the Listener. It may hint at a part of the cave, and never at a position.

use bevy::prelude::*;

use super::mind::Mind;
use crate::{
    protocol::{Dead, Player, Sealed, Stone},
    sim::Cave,
};

pub(super) fn direct(
    cave: Res<Cave>,
    mut mind: Single<&mut Mind>,
    taken: Query<(), (With<Stone>, Without<Sealed>)>,
    players: Query<&Transform, (With<Player>, Without<Dead>)>,
) {
    // The first stone is safe to take, and taking it is what wakes the cave.
    if taken.is_empty() {
        return;
    }
    mind.wake();

    let to_crew = |hall: &usize| {
        let floor = cave.halls[*hall].floor;
        let distances = players.iter().map(|eye| eye.translation.distance(floor));
        distances.fold(f32::INFINITY, f32::min)
    };
    if let Some(hall) = (0..cave.halls.len()).min_by(|a, b| to_crew(a).total_cmp(&to_crew(b))) {
        mind.hint(hall);
    }
}
