//! What a walker finds.

use std::collections::HashSet;

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles, vec2};
use underhush_cave::{
    Material, points,
    walk::{Body, Pace, Steer, step},
};
use underhush_land::{Land, Store};

use crate::world::*;

#[test]
fn there_are_lakes_plateaus_and_mountains() {
    let heights: Vec<_> = scattered(4000)
        .map(|at| LAND.height((at - 0.5) * 8000.0))
        .collect();
    let share = |low: f32, high: f32| {
        heights
            .iter()
            .filter(|&&it| (low..high).contains(&it))
            .count() as f32
            / 4000.0
    };
    let shares = [
        share(-30.0, Land::LAKE_LEVEL),
        share(Land::LAKE_LEVEL, 50.0),
        share(90.0, 240.0),
    ];
    assert!(
        (0.03..0.2).contains(&shares[0]) && shares[1] > 0.6 && shares[2] > 0.01,
        "{shares:?}"
    );
    assert_eq!(share(-30.0, 240.0), 1.0);
}

#[test]
fn near_the_camp_there_is_ore_and_a_cave_that_leads_far_from_the_sky() {
    let (mut ore, mut farthest) = (0, 0);
    for way in [Vec3::X, Vec3::NEG_X, Vec3::NEG_Z] {
        let middle = (fire() + 80.0 * way).as_ivec3();
        let field = World::around(middle.as_vec3()).field;
        let mut dark = HashSet::new();
        let mut front = Vec::new();
        for at in points((middle - 33).with_y(0), (middle + 33).with_y(40)) {
            let p = at.as_vec3();
            if field.is_rock(p) {
                ore += usize::from(field.material_at(p) == Material::Ore);
            } else if field.sees(p, p.with_y(200.0)) {
                front.push(at);
            } else {
                dark.insert(at);
            }
        }
        for metres in 0.. {
            let beside = front
                .iter()
                .flat_map(|&at| IVec3::AXES.map(|axis| [at - axis, at + axis]));
            front = beside.flatten().filter(|at| dark.remove(at)).collect();
            if front.is_empty() {
                farthest = farthest.max(metres);
                break;
            }
        }
    }
    assert!(
        ore > 30 && farthest > 20,
        "{ore} m³ of ore, and {farthest} m of cave"
    );
}

#[test]
fn relics_are_few_and_lie_on_dry_ground_whoever_asks() {
    let relics = LAND.relics(fire(), 1000.0);
    assert!((20..100).contains(&relics.len()), "{}", relics.len());
    let ids: HashSet<_> = relics.iter().map(|relic| relic.id).collect();
    assert_eq!(ids.len(), relics.len());
    for relic in &relics {
        assert!(LAND.relics(relic.at + Vec3::X * 40.0, 50.0).contains(relic));
        assert!(relic.at.y > Land::LAKE_LEVEL);
    }
    for relic in &relics[..2] {
        let field = World::around(relic.at).field;
        let floor = field
            .raycast(relic.at + Vec3::Y * 1.8, Vec3::NEG_Y, 9.0)
            .unwrap();
        assert!(floor.point.distance(relic.at) < 0.02);
    }
}

/// Metres that a body gets from `from` in 20 s, holding one direction and never jumping.
fn headway(from: Vec3, direction: Vec2) -> f32 {
    let (mut world, mut body) = (World::new(Store::default()), Body::at(from));
    let steer = Steer {
        direction,
        ..Steer::default()
    };
    for tick in 0..1200 {
        if tick % 400 == 0 {
            world.settle(&[body.feet], None);
        }
        step(
            &mut body,
            steer,
            &Pace::default(),
            &world.field,
            &[],
            1.0 / 60.0,
        );
        assert!(!body.is_buried(&world.field), "at {}", body.feet);
    }
    (body.feet - from).xz().dot(direction)
}

#[test]
fn most_ways_can_be_walked_without_a_jump_near_and_far() {
    let ways = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    for start in [fire(), on_ground(vec2(-30_000.0, 21_000.0))] {
        let metres = ways.map(|way| headway(start, way));
        assert!(
            metres.iter().filter(|&&it| it > 48.0).count() >= 3,
            "{metres:?} from {start}"
        );
    }
}
