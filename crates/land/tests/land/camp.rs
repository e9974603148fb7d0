//! The camp's site.

use glam::{Vec2, Vec3, Vec3Swizzles};
use underhush_land::{Camp, Land};

use crate::world::*;

#[test]
fn every_camp_is_level_dry_and_open_to_the_sky() {
    for seed in ["fern", "", "slate", "7"] {
        let land = Land::new(seed);
        let camp = land.camp();
        let fire = camp.fire.at;
        assert!(fire.y > Land::LAKE_LEVEL + 3.0, "{seed}");
        for share in scattered(200) {
            let at = fire.xz() + Vec2::from_angle(share.x * 7.0) * share.y.sqrt() * Camp::RADIUS;
            assert!((land.height(at) - fire.y).abs() < 0.02, "{seed} at {at}");
        }
        let fixtures = [camp.fire, camp.lift, camp.stall, camp.tent];
        for (i, spawn) in camp.spawns.iter().enumerate() {
            assert!(fixtures.iter().all(|it| it.at.distance(spawn.at) > 3.0));
            assert!(
                camp.spawns[..i]
                    .iter()
                    .all(|it| it.at.distance(spawn.at) > 0.7)
            );
            assert!(spawn.facing.dot((fire - spawn.at).normalize()) > 0.99);
        }
        assert!(
            fixtures
                .iter()
                .all(|it| it.at.distance(fire) < Camp::RADIUS - 2.5)
        );
    }
}

#[test]
fn no_cave_undermines_it() {
    let world = World::around(fire());
    for share in scattered(300) {
        let off = Vec2::from_angle(share.x * 7.0) * share.y.sqrt() * Camp::RADIUS;
        let below = (1..40).map(|step| fire() + Vec3::new(off.x, -0.5 * step as f32, off.y));
        assert!(below.into_iter().all(|p| world.field.is_rock(p)));
    }
}
