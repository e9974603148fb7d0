//! Where the water is, and how a pool drains.

use glam::Vec3;
use proptest::prelude::*;
use underhush_cave::{
    Edit, Field,
    water::{Cascade, Pool, Waters},
};

use crate::{
    course::{FLOOR, MIDDLE, course},
    surface::{scattered, seeded},
};

const LEVEL: f32 = FLOOR + 5.7;

/// A round basin 4 m in radius and 6 m deep, nearly full, with a cascade falling into it.
fn basin() -> (Field, Waters) {
    let field = course(|p| (4.0 - p.with_y(0.0).length()).min(p.y).max(p.y - 6.0));
    let waters = Waters {
        pools: vec![Pool {
            min: MIDDLE - Vec3::new(4.7, 0.8, 4.7),
            max: (MIDDLE + 4.7).with_y(LEVEL),
        }],
        cascades: vec![Cascade {
            foot: MIDDLE.with_y(LEVEL),
            height: 3.0,
            radius: 0.4,
        }],
        ..Waters::NONE
    };
    (field, waters)
}

#[test]
fn a_point_is_under_the_highest_water_that_holds_it() {
    let (_, mut waters) = basin();
    let at = |y: f32| MIDDLE.with_y(y);
    assert_eq!(waters.depth_at(at(LEVEL - 2.0)), 2.0);
    assert_eq!(waters.surface_at(at(LEVEL + 1.0)), Some(LEVEL));
    assert!(!waters.is_under(at(LEVEL + 0.01)) && waters.is_under(at(LEVEL - 0.01)));
    for dry in [at(LEVEL + 3.0), at(1.0), at(6.0) + Vec3::X * 5.0, Vec3::NAN] {
        assert_eq!((waters.surface_at(dry), waters.depth_at(dry)), (None, 0.0));
    }
    waters.table = 2.0;
    assert_eq!(waters.depth_at(at(1.0)), 1.0);
    assert_eq!(waters.surface_at(at(3.5)), Some(LEVEL));
    waters.table = LEVEL + 1.0;
    assert_eq!(waters.surface_at(at(6.0)), Some(LEVEL + 1.0));
    let cascade = waters.running().next().unwrap();
    assert_eq!((cascade.foot.y, cascade.height), (LEVEL + 1.0, 2.0));
    waters.table = LEVEL + 4.0;
    assert_eq!(waters.running().count(), 0);
}

#[test]
fn a_pool_drains_to_a_breach_and_a_plug_restores_it() {
    let (mut field, waters) = basin();
    assert_eq!(waters.drained(&field), waters);
    assert!(!waters.is_touched_by(&field.apply(&Edit::hollow(Vec3::splat(2.0), 1.0))));

    let breach = MIDDLE + Vec3::new(4.7, 3.0, 0.0);
    assert!(waters.is_touched_by(&field.apply(&Edit::hollow(breach, 1.0))));
    let low = waters.drained(&field);
    assert!((low.pools[0].max.y - (breach.y - 1.0)).abs() < 0.05);
    assert!((low.cascades[0].foot.y - low.pools[0].max.y).abs() < 1e-4);
    field.apply(&Edit::fill(breach, 1.5, Default::default()));
    assert_eq!(waters.drained(&field), waters);

    field.apply(&Edit::hollow(MIDDLE + Vec3::X * 2.0, 1.2));
    let empty = waters.drained(&field);
    assert!(empty.pools[0].is_dry() && empty.surface_at(MIDDLE).is_none());
    assert!((empty.cascades[0].foot.y - FLOOR).abs() < 0.02);
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn no_wall_of_water_stands_and_no_more_drains_than_must(seed: u64) {
        let (mut field, waters) = basin();
        let Pool { min, max } = waters.pools[0];
        let onto_side = |(index, mut point): (usize, Vec3)| {
            let axis = index % 2 * 2;
            point[axis] = [min, max][index / 2 % 2][axis];
            point
        };
        let holes = scattered(min.with_y(FLOOR + 1.0), max, seed).enumerate().map(onto_side);
        for centre in holes.take(3) {
            field.apply(&Edit::hollow(centre + 0.3, 0.9));
        }
        let level = waters.drained(&field).pools[0].max.y;
        let shell = scattered(min, max, !seed).enumerate().map(onto_side).take(200_000);
        let lowest = shell.filter(|&p| !field.is_rock(p)).map(|p| p.y).fold(LEVEL, f32::min);
        prop_assert!((-1e-3..0.1).contains(&(lowest - level)), "{} against {}", level, lowest);
    }
}
