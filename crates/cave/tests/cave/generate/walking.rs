//! Getting about: routes, squeezes, shafts and distances.

use glam::{Vec3, Vec3Swizzles};
use underhush_cave::generate::{Passage, PassageKind};

use super::{
    SAMPLES, Sample,
    floors::{CROUCHED, UPRIGHT},
    open,
};

fn of_kind(sample: &Sample, kind: PassageKind) -> impl Iterator<Item = &Passage> {
    let passages = sample.cave.layout.passages.iter();
    passages.filter(move |passage| passage.kind == kind)
}

#[test]
fn an_upright_walker_reaches_every_place_and_comes_back() {
    for sample in SAMPLES.iter() {
        let (recipe, layout) = (&sample.recipe, &sample.cave.layout);
        let walks = sample.floors.walks(layout.lift, UPRIGHT);
        let halls = layout.halls.iter().map(|hall| hall.floor);
        let stands = layout.pockets.iter().map(|pocket| pocket.stand);
        let tunnels = of_kind(sample, PassageKind::Tunnel).flat_map(|way| way.floor.clone());
        let ruin = (layout.ruin.iter()).flat_map(|breach| [breach.forecourt, breach.lift.floor]);
        let others = ruin.chain([layout.lair]);
        for place in halls.chain(stands).chain(tunnels).chain(others) {
            assert!(
                walks.from(place).is_some(),
                "{place} can be walked to in {recipe:?}"
            );
            let height = open(&sample.cave.field, place + Vec3::Y, Vec3::NEG_Y);
            assert!(
                (height - 1.0).abs() < 0.06,
                "{place} is on the floor of {recipe:?}"
            );
        }
    }
}

#[test]
fn squeezes_can_be_crouched_through_and_not_walked() {
    for sample in SAMPLES.iter() {
        let (recipe, cave) = (&sample.recipe, &sample.cave);
        let crawls = sample.floors.walks(cave.layout.lift, CROUCHED);
        for squeeze in of_kind(sample, PassageKind::Squeeze) {
            let mut lowest = f32::MAX;
            for step in squeeze.floor.windows(2) {
                let at = step[0];
                assert!(
                    crawls.from(at).is_some(),
                    "{at} can be crawled to in {recipe:?}"
                );
                let waist = at + Vec3::Y * 0.7;
                let left = (step[1] - at).cross(Vec3::Y).normalize();
                let width = open(&cave.field, waist, left) + open(&cave.field, waist, -left);
                assert!(width >= 1.3, "{at} is {width} m wide in {recipe:?}");
                lowest = lowest.min(0.7 + open(&cave.field, waist, Vec3::Y));
            }
            assert!(
                (1.35..1.6).contains(&lowest),
                "a squeeze is {lowest} m high in {recipe:?}"
            );
        }
    }
}

#[test]
fn a_shaft_is_one_drop_between_floors_that_can_be_walked() {
    for sample in SAMPLES.iter() {
        let recipe = &sample.recipe;
        let walks = sample.floors.walks(sample.cave.layout.lift, UPRIGHT);
        for shaft in of_kind(sample, PassageKind::Shaft) {
            let mut steps = shaft.floor.windows(2);
            let lip = steps.position(|step| step[0].y - step[1].y > 3.0);
            let lip = lip.unwrap_or_else(|| panic!("a shaft drops in {recipe:?}"));
            for at in [shaft.floor[lip - 1], shaft.floor[lip + 2]] {
                assert!(
                    walks.from(at).is_some(),
                    "{at} can be walked to in {recipe:?}"
                );
            }
        }
    }
}

#[test]
fn nowhere_that_a_walker_can_fall_into_is_a_trap() {
    for Sample {
        recipe,
        cave,
        floors,
    } in SAMPLES.iter()
    {
        let lift = cave.layout.lift;
        // Scrambling, with the body's width left out: it mantles 2 m and drops any height.
        let homeward = floors.reaching(lift, 0.0, |_, rise| rise <= 2.0);
        let outward = floors.reaching(lift, CROUCHED, |_, drop| drop >= -2.0);
        for place in outward.metres.keys() {
            assert!(
                homeward.metres.contains_key(place),
                "{place:?} can be left in {recipe:?}"
            );
        }
    }
}

#[test]
fn the_first_stone_is_near_and_the_last_and_the_lair_are_far() {
    for Sample {
        recipe,
        cave,
        floors,
    } in Sample::standard()
    {
        let layout = &cave.layout;
        let walks = floors.walks(layout.lift, CROUCHED);
        let [first, last] = [0, 4].map(|pocket| walks.from(layout.pockets[pocket].stand).unwrap());
        assert!(
            (15.0..30.0).contains(&first),
            "the first stone is {first} m away in {recipe:?}"
        );
        assert!(
            (120.0..215.0).contains(&last),
            "the last is {last} m away in {recipe:?}"
        );
        let lair = walks.from(layout.lair).unwrap();
        assert!(
            lair - first > 70.0,
            "the lair is {lair} m away in {recipe:?}"
        );
    }
}

#[test]
fn passages_make_loops_and_lead_down() {
    for Sample { recipe, cave, .. } in SAMPLES.iter() {
        let layout = &cave.layout;
        assert!(
            layout.passages.len() >= layout.halls.len(),
            "there is a loop in {recipe:?}"
        );
    }
    for sample in Sample::standard() {
        let (recipe, layout) = (&sample.recipe, &sample.cave.layout);
        for kind in [PassageKind::Squeeze, PassageKind::Shaft] {
            assert!(
                of_kind(sample, kind).count() > 0,
                "there is a {kind:?} in {recipe:?}"
            );
        }
        for passage in &layout.passages {
            let steps = passage.floor.windows(2);
            let length: f32 = steps.map(|step| step[0].xz().distance(step[1].xz())).sum();
            assert!(
                (14.0..46.0).contains(&length),
                "a passage is {length} m in {recipe:?}"
            );
        }
        let lowest = layout
            .halls
            .iter()
            .map(|hall| hall.floor.y)
            .fold(f32::MAX, f32::min);
        assert!(
            layout.lift.y - lowest > 15.0,
            "the halls descend in {recipe:?}"
        );
    }
}
