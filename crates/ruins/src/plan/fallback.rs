//! The layout that leaves nothing to chance.

use glam::IVec3;

use super::{FEWEST_ROOMS, draft::Draft, gate, route, spacing};
use crate::{Catalogue, Plan, Role, Room, Site, grid};

/// The rooms that follow the entrance.
const ROLES: [Role; FEWEST_ROOMS - 1] = [
    Role::Vault,
    Role::Shrine,
    Role::Chamber,
    Role::Chamber,
    Role::Chamber,
];

impl Plan {
    /// What [`Plan::draw`] ends in when every attempt has failed: six rooms, found by a search
    /// that tries every place for each. The largest rooms leave most of the least site empty.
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
    places(draft, role).into_iter().find_map(|room| {
        let mut placed = draft.clone();
        let new = placed.add_room(room);
        let joined = (0..new)
            .filter_map(|old| route::join(&placed, [new, old], usize::MAX))
            .find(spacing::holds)?;
        complete(&joined, later)
    })
}

/// Everywhere that a room of this role could stand, in the order to try.
fn places(draft: &Draft, role: Role) -> Vec<Room> {
    let mut places = Vec::new();
    for prototype in draft.prototypes_with(role) {
        for min in grid::block(IVec3::ZERO, draft.site.cells - 1) {
            let turns = (0..4).map(|turn| Room::new(draft.catalogue, prototype, turn, min));
            places.extend(turns.filter(|room| draft.fits(room) && spacing::allows(draft, room)));
        }
    }
    let from_gate = |room: &Room| room.offset_to(draft.site.gate.0).length_squared();
    if role == Role::Vault {
        // This settles the second floor at once, and leaves the shrine the most space.
        places.retain(|vault| vault.min.y != draft.rooms[0].min.y);
        places.sort_by_key(|vault| -from_gate(vault));
    } else {
        let is_copy = |room: &Room| draft.rooms.iter().any(|it| it.prototype == room.prototype);
        places.sort_by_cached_key(|room| (is_copy(room), from_gate(room)));
    }
    places
}
