//! How far apart the gate, the stone and the vault have to be. Distances are in metres.

use std::ops::RangeInclusive;

use super::{
    draft::Draft,
    walk::{self, Spot, Walks},
};
use crate::{Role, Room};

const STRAIGHT_GATE_TO_STONE: RangeInclusive<f32> = 18.0..=38.0;
const STRAIGHT_GATE_TO_VAULT: f32 = 28.0;
/// This is measured between the middles of cells, and leaves 20 m between their edges.
const STRAIGHT_STONE_TO_VAULT: f32 = 24.5;
const WALK_GATE_TO_STONE: RangeInclusive<f32> = 25.5..=59.5;
/// This is measured to the middle of the vault, and leaves 35 m to any door of the largest.
const WALK_TO_VAULT: RangeInclusive<f32> = 48.0..=f32::MAX;

/// Whether a room would be far enough from the others in a straight line. The vault comes first.
pub(super) fn allows(draft: &Draft, room: &Room) -> bool {
    let (gate, _) = draft.site.gate;
    if let Some(stone) = draft.reliquary(room).map(|wall| wall.cell) {
        let is_far = |vault: &Room| walk::metres(vault.offset_to(stone)) >= STRAIGHT_STONE_TO_VAULT;
        STRAIGHT_GATE_TO_STONE.contains(&walk::metres(stone - gate))
            && draft.room_with(Role::Vault).is_none_or(is_far)
    } else {
        draft.role(room) != Role::Vault
            || walk::metres(room.offset_to(gate)) >= STRAIGHT_GATE_TO_VAULT
    }
}

/// Whether the walks are of the right lengths, between whichever of the three are in place.
pub(super) fn holds(draft: &Draft) -> bool {
    let gate = Some(Spot::from(draft.gate()));
    let vault = draft.room_with(Role::Vault).map(|room| room.heart().into());
    let stone = draft.rooms.iter().find_map(|room| draft.reliquary(room));
    let stone = stone.map(Spot::from);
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
