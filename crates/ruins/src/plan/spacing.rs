//! How far apart the gate, the stone and the vault have to be. Distances are in metres.

use std::ops::RangeInclusive;

use super::{
    draft::Draft,
    walk::{self, Spot, Walks},
};
use crate::{Role, Room, Socket};

const STRAIGHT_GATE_TO_STONE: RangeInclusive<f32> = 18.0..=38.0;
const STRAIGHT_GATE_TO_VAULT: f32 = 28.0;
/// This is measured between the middles of cells, and leaves 20 m between their edges.
const STRAIGHT_STONE_TO_VAULT: f32 = 24.5;
const WALK_GATE_TO_STONE: RangeInclusive<f32> = 25.5..=59.5;
/// This is measured to the middle of the vault, and leaves 35 m to any door of the largest.
const WALK_TO_VAULT: RangeInclusive<f32> = 48.0..=f32::MAX;

/// Whether a room would be far enough in a straight line from whichever others are in place.
pub(super) fn allows(draft: &Draft, room: &Room) -> bool {
    let gate = draft.gate().cell;
    let is_far = |vault: &Room, from, least| walk::metres(vault.offset_to(from)) >= least;
    if let Some(stone) = draft.reliquary(room) {
        let vault = draft.room_with(Role::Vault);
        STRAIGHT_GATE_TO_STONE.contains(&walk::metres(stone.cell - gate))
            && vault.is_none_or(|vault| is_far(vault, stone.cell, STRAIGHT_STONE_TO_VAULT))
    } else if draft.role(room) == Role::Vault {
        is_far(room, gate, STRAIGHT_GATE_TO_VAULT)
            && stone(draft).is_none_or(|stone| is_far(room, stone.cell, STRAIGHT_STONE_TO_VAULT))
    } else {
        true
    }
}

/// Whether the walks are of the right lengths, between whichever of the three are in place.
pub(super) fn holds(draft: &Draft) -> bool {
    let gate = Some(Spot::from(draft.gate()));
    let vault = draft.room_with(Role::Vault).map(|room| room.heart().into());
    let stone = stone(draft).map(Spot::from);
    let walks = Walks::new(draft);
    [
        (gate, stone, WALK_GATE_TO_STONE),
        (gate, vault, WALK_TO_VAULT),
        (stone, vault, WALK_TO_VAULT),
    ]
    .into_iter()
    .all(|(from, to, allowed)| {
        from.zip(to)
            .is_none_or(|(from, to)| allowed.contains(&walks.between(from, to)))
    })
}

fn stone(draft: &Draft) -> Option<Socket> {
    draft.reliquary(draft.room_with(Role::Shrine)?)
}
