//! Sets out the rooms: the vault far off, others in line with a door, and wings door to door.

use std::{iter, ops::RangeInclusive};

use glam::IVec3;
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};
use rand_pcg::Pcg64Mcg;

use super::{
    draft::{Claim, Draft},
    spacing,
};
use crate::{Role, Room, Socket, grid};

const CHAMBERS: RangeInclusive<usize> = 4..=6;
const WINGS: RangeInclusive<usize> = 3..=4;
const MOST_COPIES: usize = 2;
/// Places are drawn for a room until so many fit, and the best of those is taken.
const CHOICES: usize = 6;
const DRAWS: usize = 200;
/// The cells between two doors that face each other on one storey.
const LEVEL_GAP: RangeInclusive<i32> = 2..=4;
/// The same for doors a storey apart, which need a flight and its two landings.
const STAIR_GAP: RangeInclusive<i32> = 4..=5;
const STAIR_CHANCE: f64 = 0.4;
const ALIGNED_SCORE: u32 = 5;
const CENTRED_WEIGHT: usize = 4;

/// Gives up if the vault, the shrine or the chamber before it finds no place. Any other room
/// is just left out.
pub(super) fn rooms<'a>(starts: &[Draft<'a>], dice: &mut Pcg64Mcg) -> Option<Draft<'a>> {
    let mut draft = starts.choose(dice)?.clone();
    add_vault(&mut draft, dice)?;
    // The shrine lines up with the entrance or with one chamber off it, which keeps its walk short.
    for role in [Role::Chamber, Role::Shrine] {
        let open = sockets_but_the_vaults(&draft);
        add_in_line(&mut draft, role, &open, dice)?;
    }
    for _ in 1..dice.random_range(CHAMBERS) {
        let open = open_sockets(&draft, |_| true);
        add_in_line(&mut draft, Role::Chamber, &open, dice);
    }
    for _ in 0..dice.random_range(WINGS) {
        add_wing(&mut draft, dice);
    }
    Some(draft)
}

fn add_vault(draft: &mut Draft, dice: &mut Pcg64Mcg) -> Option<usize> {
    let prototype = *draft.prototypes_with(Role::Vault).choose(dice)?;
    let size = draft.site.cells.to_array();
    let vault = (0..DRAWS)
        .map(|_| {
            let min = IVec3::from(size.map(|cells| dice.random_range(0..cells)));
            Room::new(draft.catalogue, prototype, dice.random_range(0..4), min)
        })
        .filter(|room| draft.fits(room) && spacing::allows(draft, room))
        .take(CHOICES)
        .max_by_key(|room| room.offset_to(draft.gate().cell).length_squared())?;
    Some(draft.add_room(vault))
}

/// A door that faces another down a straight passage is what makes a ruin look planned.
fn add_in_line(
    draft: &mut Draft,
    role: Role,
    open: &[Socket],
    dice: &mut Pcg64Mcg,
) -> Option<usize> {
    let (room, lane) = least_used(draft, role, dice).find_map(|prototype| {
        (0..DRAWS)
            .filter_map(|_| draw_in_line(draft, prototype, *open.choose(dice)?, dice))
            .take(CHOICES)
            .max_by_key(|(room, _)| alignment(draft, room, open))
    })?;
    draft.take(lane, Claim::Lane);
    Some(draft.add_room(room))
}

/// A room that faces a socket from some way off, and the cells between them.
fn draw_in_line(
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

/// Each wall with a door that faces an open socket scores, and the more for a centred door.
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

fn add_wing(draft: &mut Draft, dice: &mut Pcg64Mcg) -> Option<usize> {
    let open = sockets_but_the_vaults(draft);
    let (wing, door) = least_used(draft, Role::Chamber, dice).find_map(|prototype| {
        let wings = (0..DRAWS).filter_map(|_| {
            let door = *open.choose(dice)?;
            let socket = draft.catalogue.prototypes[prototype].sockets.choose(dice)?;
            let wing = Room::fitted(draft.catalogue, prototype, *socket, door.reversed());
            draft.fits(&wing).then_some((wing, door))
        });
        wings
            .take(CHOICES)
            .min_by_key(|(wing, door)| wing.off_centre(door.reversed()))
    })?;
    let parent = draft
        .rooms
        .iter()
        .position(|room| room.contains(door.cell))?;
    let wing = draft.add_room(Room {
        is_wing: true,
        ..wing
    });
    draft.doorways.push(door);
    draft.links.push([parent, wing]);
    Some(wing)
}

fn sockets_but_the_vaults(draft: &Draft) -> Vec<Socket> {
    open_sockets(draft, |room| draft.role(room) != Role::Vault)
}

/// Those in the middle of a wall are listed more often, to be drawn more often.
fn open_sockets(draft: &Draft, is_wanted: impl Fn(&Room) -> bool) -> Vec<Socket> {
    let mut sockets = Vec::new();
    for room in draft.rooms.iter().filter(|room| is_wanted(room)) {
        for socket in draft.open_sockets(room) {
            let weight = if room.off_centre(socket) <= 1 {
                CENTRED_WEIGHT
            } else {
                1
            };
            sockets.extend(iter::repeat_n(socket, weight));
        }
    }
    sockets
}

/// A role's prototypes, the least used first. Only a small catalogue goes past [`MOST_COPIES`].
fn least_used(draft: &Draft, role: Role, dice: &mut Pcg64Mcg) -> std::vec::IntoIter<usize> {
    let copies = |&prototype: &usize| {
        let rooms = draft.rooms.iter();
        rooms.filter(|room| room.prototype == prototype).count()
    };
    let mut prototypes = draft.prototypes_with(role);
    let limit = MOST_COPIES.max((CHAMBERS.end() + WINGS.end()).div_ceil(prototypes.len()));
    prototypes.retain(|prototype| copies(prototype) < limit);
    prototypes.shuffle(dice);
    prototypes.sort_by_key(copies);
    prototypes.into_iter()
}
