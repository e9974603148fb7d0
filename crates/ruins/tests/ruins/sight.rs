//! What is in view, against a flood through the plan's own air.

use glam::Vec3;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use underhush_ruins::{Bounds, OPENING, Plan};

use crate::samples::{catalogue, site};

fn touch(a: &Bounds, b: &Bounds) -> bool {
    a.min.cmple(b.max).all() && b.min.cmple(a.max).all()
}

#[test]
fn exactly_the_spaces_that_air_joins_are_in_view() {
    for seed in 0..30 {
        let plan = Plan::draw(site(seed), &catalogue(), seed);
        let mut dice = Pcg32::seed_from_u64(seed);
        let open: Vec<bool> = plan.doorways.iter().map(|_| dice.random()).collect();
        let shut = plan.doorways.iter().zip(&open).filter(|(_, open)| !**open);
        let leaves: Vec<_> = shut
            .map(|(doorway, _)| plan.site.opening(doorway.cell, doorway.side, OPENING))
            .map(|opening| opening.min.midpoint(opening.max))
            .map(|middle| Bounds {
                min: middle,
                max: middle,
            })
            .collect();
        let mut dark = plan.hollows();
        dark.retain(|hollow| !leaves.iter().any(|leaf| touch(leaf, &hollow.bounds)));

        let mut lit: Vec<_> = dark
            .extract_if(.., |hollow| hollow.space == plan.shrine)
            .collect();
        while let Some(next) = dark
            .iter()
            .position(|a| lit.iter().any(|b| touch(&a.bounds, &b.bounds)))
        {
            lit.push(dark.swap_remove(next));
        }
        let in_view = plan.in_view(Some(plan.shrine), |doorway| open[doorway], |_| false);
        for space in 0..plan.spaces.len() {
            let is_lit = lit.iter().any(|hollow| hollow.space == space);
            assert_eq!(
                in_view.contains(&Some(space)),
                is_lit,
                "seed {seed}, space {space}"
            );
        }
    }
}

#[test]
fn holes_join_spaces_to_each_other_and_to_the_cave() {
    let plan = Plan::draw(site(0), &catalogue(), 0);
    let ends = [plan.shrine, plan.vault];
    let in_view = |from| plan.in_view(from, |_| false, |space| ends.contains(&space));
    assert_eq!(
        in_view(Some(plan.shrine)),
        [Some(plan.shrine), None, Some(plan.vault)]
    );
    assert_eq!(in_view(Some(plan.entrance)), [Some(plan.entrance)]);

    let roof = plan.site.floor(plan.rooms[plan.vault].max) + Vec3::Y * 4.4;
    let mut near = plan.spaces_near(Bounds {
        min: roof,
        max: roof,
    });
    assert!(near.any(|space| space == plan.vault));
}
