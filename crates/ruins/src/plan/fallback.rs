//! The layout that leaves nothing to chance.

use glam::IVec3;

use super::{FEWEST_ROOMS, draft::Draft, gate, route, spacing};
use crate::{Catalogue, Plan, Role, Room, Site, grid};

/// The rooms that follow the entrance. The shrine is first, since only its walk can be too long.
const ROLES: [Role; FEWEST_ROOMS - 1] = [
    Role::Shrine,
    Role::Vault,
    Role::Chamber,
    Role::Chamber,
    Role::Chamber,
];

impl Plan {
    /// What [`Plan::draw`] ends in when every attempt has failed: six rooms, each in the first
    /// place on the whole site from which it can be joined to the rest.
    ///
    /// # Panics
    ///
    /// If the site is smaller than [`Site::LEAST`].
    pub fn fallback(site: Site, catalogue: &Catalogue) -> Self {
        gate::entrances(site, catalogue)
            .iter()
            .find_map(|start| complete(start, &ROLES))
            .expect("six rooms of any catalogue fit in the least site")
    }
}

fn complete(draft: &Draft, roles: &[Role]) -> Option<Plan> {
    let Some((&role, later)) = roles.split_first() else {
        return draft.finish();
    };
    let mut prototypes = draft.prototypes_with(role);
    prototypes.sort_by_key(|&prototype| draft.copies_of(prototype));
    let rooms = prototypes.into_iter().flat_map(|it| places(draft, it));
    let mut joined = rooms.filter_map(|room| {
        let mut placed = draft.clone();
        let new = placed.add_room(room);
        (0..new)
            .filter_map(|old| route::join(&placed, [new, old], usize::MAX))
            .find(spacing::holds)
    });
    // Moving the shrine moves every corridor, so a dead end is undone there and nowhere later.
    if role == Role::Shrine {
        joined.find_map(|draft| complete(&draft, later))
    } else {
        complete(&joined.next()?, later)
    }
}

/// Everywhere that a prototype could stand, in the order to try.
fn places(draft: &Draft, prototype: usize) -> Vec<Room> {
    let turns = |min| (0..4).map(move |turn| Room::new(draft.catalogue, prototype, turn, min));
    let mut places: Vec<_> = grid::block(IVec3::ZERO, draft.site.cells - 1)
        .flat_map(turns)
        .filter(|room| draft.fits(room) && spacing::allows(draft, room))
        .collect();
    let from_gate = |room: &Room| room.offset_to(draft.gate().cell).length_squared();
    let from_middle = |room: &Room| (room.min + room.max + 1 - draft.site.cells).length_squared();
    match draft.catalogue.prototypes[prototype].role {
        Role::Vault => {
            // This settles the second floor at once.
            places.retain(|vault| vault.min.y != draft.rooms[0].min.y);
            places.sort_by_cached_key(|vault| -from_gate(vault));
        }
        // Filling the corners first leaves the most space for the next.
        Role::Chamber => places.sort_by_cached_key(|chamber| -from_middle(chamber)),
        Role::Entrance | Role::Shrine => places.sort_by_cached_key(from_gate),
    }
    places
}
