//! How far apart the gate, the stone and the vault have to be. Distances are in metres.

use std::ops::RangeInclusive;

use super::{draft::Draft, walk};
use crate::{Role, Room};

const STRAIGHT_GATE_TO_STONE: RangeInclusive<f32> = 16.0..=40.0;
const STRAIGHT_GATE_TO_VAULT: f32 = 28.0;
/// Measured between cells, so it allows for half a cell at each end beyond the 20 m of rock.
const STRAIGHT_STONE_TO_VAULT: f32 = 24.5;
const WALK_GATE_TO_STONE: RangeInclusive<f32> = 25.0..=56.0;
const WALK_GATE_TO_VAULT: f32 = 50.0;
/// This leaves 35 m to the vault's door for someone who cuts every corner.
const WALK_STONE_TO_VAULT: f32 = 50.0;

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
    let gate = Some(draft.site.gate.0);
    let vault = draft.room_with(Role::Vault).map(Room::heart);
    let stone = draft.rooms.iter().find_map(|room| draft.reliquary(room));
    let stone = stone.map(|wall| wall.cell);
    [
        (gate, stone, WALK_GATE_TO_STONE),
        (gate, vault, WALK_GATE_TO_VAULT..=f32::MAX),
        (stone, vault, WALK_STONE_TO_VAULT..=f32::MAX),
    ]
    .into_iter()
    .all(|(from, to, allowed)| {
        from.zip(to)
            .is_none_or(|(from, to)| allowed.contains(&walk::between(draft, from, to)))
    })
}
