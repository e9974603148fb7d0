//! A room that no corridor can reach is left out of the plan.

use glam::{IVec3, Vec3};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::{
    Catalogue, Doorway, Occupant, Side, Site, grid,
    plan::{connect, draft::Claim, gate, place},
};

#[test]
fn a_walled_in_room_is_dropped_and_the_rest_are_renumbered() {
    let site = Site {
        origin: Vec3::ZERO,
        cells: Site::LEAST,
        gate: (IVec3::new(7, 1, 0), Side::North),
    };
    let starts = gate::entrances(site, Catalogue::built_in().unwrap());
    let with_a_room_walled_in = |seed| {
        let mut dice = Pcg64Mcg::seed_from_u64(seed);
        let mut draft = place::rooms(&starts, &mut dice)?;
        let is_alone = |room: &usize| !draft.links.as_flattened().contains(room);
        let lost = draft.rooms[(4..draft.rooms.len()).find(is_alone)?].clone();
        draft.take(grid::block(lost.min - 1, lost.max + 1), Claim::Solid);
        Some((connect::rooms(draft, &mut dice)?.finish()?, lost))
    };
    let plans: Vec<_> = (0..40).filter_map(with_a_room_walled_in).collect();
    assert!(!plans.is_empty());
    for (plan, lost) in plans {
        assert_eq!(plan.occupant(lost.min), Occupant::Rock);
        assert!(
            plan.links
                .as_flattened()
                .iter()
                .all(|&room| room < plan.rooms.len())
        );
        let opens_its_room = |door: &Doorway| plan.rooms[door.room].contains(door.cell);
        assert!(plan.doorways.iter().all(opens_its_room));
    }
}
