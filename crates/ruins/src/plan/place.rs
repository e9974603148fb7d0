//! Sets out the rooms: the vault far off, others in line with a door, and wings door to door.

mod in_line;

use std::{iter, ops::RangeInclusive};

use glam::IVec3;
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};
use rand_pcg::Pcg64Mcg;

use super::{draft::Draft, spacing};
use crate::{Role, Room, Socket};

const CHAMBERS: RangeInclusive<usize> = 4..=6;
const WINGS: RangeInclusive<usize> = 3..=4;
const MOST_COPIES: usize = 2;
/// Places are drawn for a room until so many fit, and the best of those is taken.
const CHOICES: usize = 6;
const DRAWS: usize = 200;
/// How much likelier a socket in the middle of a wall is to be built from.
const CENTRED_WEIGHT: usize = 4;

/// Gives up if the vault, the shrine or the chamber before it finds no place. Any other room
/// is just left out.
pub(super) fn rooms<'a>(starts: &[Draft<'a>], dice: &mut Pcg64Mcg) -> Option<Draft<'a>> {
    let mut draft = starts.choose(dice)?.clone();
    add_vault(&mut draft, dice)?;
    // The shrine lines up with the entrance or with one chamber off it, which keeps its walk short.
    for role in [Role::Chamber, Role::Shrine] {
        let open = sockets_but_the_vaults(&draft);
        in_line::add(&mut draft, role, &open, dice)?;
    }
    for _ in 1..dice.random_range(CHAMBERS) {
        let open = open_sockets(&draft, |_| true);
        in_line::add(&mut draft, Role::Chamber, &open, dice);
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

/// Each is listed as many times as its weight.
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
    let copies = |&prototype: &usize| draft.copies_of(prototype);
    let mut prototypes = draft.prototypes_with(role);
    let limit = MOST_COPIES.max((CHAMBERS.end() + WINGS.end()).div_ceil(prototypes.len()));
    prototypes.retain(|prototype| copies(prototype) < limit);
    prototypes.shuffle(dice);
    prototypes.sort_by_key(copies);
    prototypes.into_iter()
}
