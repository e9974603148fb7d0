//! Stands a room so that its door faces another down a straight passage or a flight of stairs,
//! which is what makes a ruin look planned.

use std::ops::RangeInclusive;

use glam::IVec3;
use rand::{RngExt, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;

use super::{CHOICES, DRAWS, least_used};
use crate::{
    Role, Room, Socket, grid,
    plan::{
        draft::{Claim, Draft},
        spacing,
    },
};

/// The cells between two doors that face each other on one storey.
const LEVEL_GAP: RangeInclusive<i32> = 2..=4;
/// The same for doors a storey apart, which need a flight and its two landings.
const STAIR_GAP: RangeInclusive<i32> = 4..=5;
const STAIR_CHANCE: f64 = 0.4;
/// What a door in line scores, less one for each half tile that it is off centre.
const ALIGNED_SCORE: u32 = 5;

pub(super) fn add(
    draft: &mut Draft,
    role: Role,
    open: &[Socket],
    dice: &mut Pcg64Mcg,
) -> Option<usize> {
    let (room, lane) = least_used(draft, role, dice).find_map(|prototype| {
        (0..DRAWS)
            .filter_map(|_| draw(draft, prototype, *open.choose(dice)?, dice))
            .take(CHOICES)
            .max_by_key(|(room, _)| alignment(draft, room, open))
    })?;
    draft.take(lane, Claim::Lane);
    Some(draft.add_room(room))
}

/// A room that faces a socket from some way off, and the cells between them.
fn draw(
    draft: &Draft,
    prototype: usize,
    from: Socket,
    dice: &mut Pcg64Mcg,
) -> Option<(Room, Vec<IVec3>)> {
    let (gap, rise) = if dice.random_bool(STAIR_CHANCE) {
        (dice.random_range(STAIR_GAP), *[-1, 1].choose(dice)?)
    } else {
        (dice.random_range(LEVEL_GAP), 0)
    };
    let first = from.reversed().cell;
    let last = from.cell + from.side.step() * gap + IVec3::Y * rise;
    let door = Socket { cell: last, ..from }.reversed();
    let socket = draft.catalogue.prototypes[prototype].sockets.choose(dice)?;
    let room = Room::fitted(draft.catalogue, prototype, *socket, door);
    let lane = grid::block(first.min(last), first.max(last));
    let is_good = draft.fits(&room)
        && stands_apart(draft, &room)
        && spacing::allows(draft, &room)
        && lane.clone().all(|cell| draft.is_diggable(cell));
    is_good.then(|| (room, lane.collect()))
}

/// A corridor could pass between it and every other room on its storeys.
fn stands_apart(draft: &Draft, room: &Room) -> bool {
    let margin = IVec3::new(1, 0, 1);
    let (min, max) = (room.min - margin, room.max + margin);
    let is_clear = |other: &Room| other.max.cmplt(min).any() || other.min.cmpgt(max).any();
    draft.rooms.iter().all(is_clear)
}

/// The score of each wall's best door that faces an open socket, summed.
fn alignment(draft: &Draft, room: &Room, open: &[Socket]) -> u32 {
    let face = |a: Socket, b: Socket| {
        let apart = b.reversed().cell - a.cell;
        let gap = apart.dot(a.side.step());
        b.side == a.side.opposite()
            && apart.with_y(0) == a.side.step() * gap
            && match apart.y.abs() {
                0 => LEVEL_GAP.contains(&gap),
                1 => STAIR_GAP.contains(&gap),
                _ => false,
            }
    };
    let faces_another = |&socket: &Socket| open.iter().any(|&other| face(socket, other));
    let mut best_by_wall = [0; 4];
    for socket in draft.sockets(room).filter(faces_another) {
        let best = &mut best_by_wall[socket.side as usize];
        *best = ALIGNED_SCORE
            .saturating_sub(room.off_centre(socket))
            .max(*best);
    }
    best_by_wall.iter().sum()
}
