//! Stands the entrance at the gate.

use glam::IVec3;

use super::draft::Draft;
use crate::{Catalogue, Role, Room, Site, grid};

/// A draft for each way that an entrance can stand at the gate. If there is none, the gate moves
/// to the nearest cell of its side of the rim that has some.
pub(super) fn entrances(site: Site, catalogue: &Catalogue) -> Vec<Draft<'_>> {
    assert!(
        site.cells.cmpge(Site::LEAST).all(),
        "a site of {} cells is too small for a ruin",
        site.cells
    );
    let (asked, side) = site.gate;
    let mut rim: Vec<_> = grid::block(IVec3::ZERO, site.cells - 1)
        .filter(|&cell| !site.contains(cell + side.step()))
        .collect();
    rim.sort_by_key(|&cell| ((cell.y - asked.y).abs(), cell.distance_squared(asked)));
    rim.into_iter()
        .map(|cell| {
            let gate = (cell, side);
            at_gate(&Draft::new(Site { gate, ..site }, catalogue))
        })
        .find(|drafts| !drafts.is_empty())
        .expect("a catalogue's entrance has a way in and a way on")
}

fn at_gate<'a>(empty: &Draft<'a>) -> Vec<Draft<'a>> {
    let gate = empty.gate();
    let mut drafts = Vec::new();
    for prototype in empty.prototypes_with(Role::Entrance) {
        for &socket in &empty.catalogue.prototypes[prototype].sockets {
            let room = Room::fitted(empty.catalogue, prototype, socket, gate);
            let mut draft = empty.clone();
            draft.doorways.push(gate);
            if draft.fits(&room) && draft.open_sockets(&room).next().is_some() {
                draft.add_room(room);
                drafts.push(draft);
            }
        }
    }
    drafts
}
