//! Plans keep their rules, whatever the seed, the site and the catalogue.

mod rules;
mod walks;

use std::{collections::BTreeSet, sync::LazyLock};

use glam::{IVec3, Vec3};
use underhush_ruins::{Catalogue, Plan, Side, Site};

use crate::samples;

static PLANS: LazyLock<Vec<Plan>> = LazyLock::new(|| {
    let catalogue = samples::catalogue();
    let draw = |seed| Plan::draw(samples::site(seed), &catalogue, seed);
    (0..1000).map(draw).collect()
});

fn assert_sound(plan: &Plan, catalogue: &Catalogue, seed: u64) {
    if let Err(rule) = rules::check(plan, catalogue).and_then(|()| walks::check(plan, catalogue)) {
        panic!("seed {seed} breaks the rule that {rule}");
    }
}

fn share(has: impl Fn(&Plan) -> bool) -> f32 {
    PLANS.iter().filter(|plan| has(plan)).count() as f32 / PLANS.len() as f32
}

#[test]
fn a_thousand_plans_keep_every_rule() {
    let catalogue = samples::catalogue();
    for (seed, plan) in (0..).zip(PLANS.iter()) {
        assert_eq!(plan.site, samples::site(seed), "the gate stays put");
        assert_sound(plan, &catalogue, seed);
    }
}

#[test]
fn nine_in_ten_have_a_loop_and_a_wing() {
    let has_both = |plan: &Plan| {
        // Two doorways between the same two spaces do not count as a loop.
        let doorways = plan.doorways.iter();
        let joined: BTreeSet<_> = doorways
            .filter_map(|it| Some((it.room.min(it.beyond?), it.room.max(it.beyond?))))
            .collect();
        joined.len() >= plan.spaces.len() && plan.rooms.iter().any(|room| room.is_wing)
    };
    assert!(share(has_both) >= 0.9, "{}", share(has_both));
}

#[test]
fn nearly_all_have_nine_to_thirteen_rooms_and_stairs() {
    assert!(share(|plan| (9..=13).contains(&plan.rooms.len())) >= 0.99);
    assert!(share(|plan| !plan.staircases.is_empty()) >= 0.99);
}

#[test]
fn no_prototype_is_used_more_than_twice() {
    for plan in PLANS.iter() {
        let mut used: Vec<_> = plan.rooms.iter().map(|room| room.prototype).collect();
        used.sort_unstable();
        assert!(used.windows(3).all(|three| three[0] != three[2]));
    }
}

#[test]
fn rooms_often_stand_on_each_other() {
    let is_stacked = |plan: &Plan| {
        let mut roofs = plan.rooms.iter().map(|room| room.max + IVec3::Y);
        roofs.any(|roof| plan.rooms.iter().any(|room| room.contains(roof)))
    };
    assert!(share(is_stacked) >= 0.5);
}

#[test]
fn a_seed_gives_one_plan_and_another_seed_another() {
    let (site, catalogue) = (samples::site(0), samples::catalogue());
    assert_eq!(Plan::draw(site, &catalogue, 0), PLANS[0]);
    assert_ne!(Plan::draw(site, &catalogue, 1).rooms, PLANS[0].rooms);
    let origin = Vec3::splat(1e4);
    let elsewhere = Plan::draw(Site { origin, ..site }, &catalogue, 0);
    assert_eq!(elsewhere.spaces, PLANS[0].spaces);
}

/// The catalogue is drawn, so that editing a room's file does not change the answer.
#[test]
fn plans_are_the_same_on_every_processor() {
    let mut hash = 0_u64;
    for seed in 0..20 {
        let plan = Plan::draw(samples::site(seed), &samples::odd_catalogue(seed), seed);
        let cells = plan.spaces.iter().flat_map(|space| &space.cells);
        for number in cells.flat_map(IVec3::to_array) {
            hash = hash.wrapping_mul(31).wrapping_add(number as u64);
        }
    }
    assert_eq!(hash, 9_993_135_574_911_406_269);
}

#[test]
fn an_entrance_with_no_way_on_is_refused() {
    let room =
        "(role: Entrance, size: (2, 1, 2), sockets: [(side: North, tiles: [0, 1])], groups: [])";
    let error = Catalogue::read([("porch.ron", room.as_bytes())]).unwrap_err();
    assert!(
        error.to_string().contains("sockets in two walls"),
        "{error}"
    );
}

#[test]
fn any_catalogue_gives_a_sound_plan() {
    for seed in 0..40 {
        let catalogue = samples::odd_catalogue(seed);
        let plan = Plan::draw(samples::site(seed), &catalogue, seed);
        assert_sound(&plan, &catalogue, seed);
    }
}

#[test]
fn the_fallback_works_with_any_catalogue() {
    for seed in 0..100 {
        let catalogue = samples::odd_catalogue(seed);
        let plan = Plan::fallback(samples::site(seed), &catalogue);
        assert_sound(&plan, &catalogue, seed);
    }
}

#[test]
fn a_gate_anywhere_on_the_rim_of_the_least_site_gives_a_sound_plan() {
    let catalogue = samples::catalogue();
    let rim = samples::cells(IVec3::ZERO, (Site::LEAST - 1).with_z(0));
    for (seed, cell) in (0..).zip(rim) {
        let site = Site {
            origin: Vec3::ZERO,
            cells: Site::LEAST,
            gate: (cell, Side::North),
        };
        let drawn = Plan::draw(site, &catalogue, seed);
        for plan in [drawn, Plan::fallback(site, &catalogue)] {
            assert_sound(&plan, &catalogue, seed);
            assert!(plan.site.gate.0.distance_squared(cell) <= 9);
        }
    }
}
