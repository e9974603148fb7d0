//! Bringing the roof down.

use glam::{IVec3, Vec3, Vec3Swizzles};
use underhush_cave::{
    Edit, Field, Material,
    generate::{Cave, Pillar},
    loose::Fragment,
    points,
};

use super::{NESTS, bearers, cells, compass, fell, flood, open, range};

/// What fell from the roof, and not from the shaft.
fn blocks<'a>(pillar: &Pillar, fallen: &'a [Fragment]) -> Vec<&'a Fragment> {
    let is_block = |it: &&Fragment| it.centre().y > pillar.foot.y + pillar.height;
    fallen.iter().filter(is_block).collect()
}

fn assert_nothing_floats(field: &Field) {
    let joins = points(IVec3::NEG_ONE, IVec3::ONE)
        .filter(|step| step.to_array() > [0; 3] && step.length_squared() < 3);
    let mut rock = cells(field, true);
    flood(&mut rock, Vec3::ZERO, &joins.collect::<Vec<_>>());
    assert!(!rock.as_slice().contains(&true), "no rock floats");
}

#[test]
fn six_great_blocks_fall_clear_to_the_floor_round_the_pillar() {
    let (mut volumes, mut totals, mut pieces, mut offsets) = (vec![], vec![], vec![], vec![]);
    for Cave { field, layout, .. } in NESTS.iter() {
        let mut field = field.clone();
        for pillar in bearers(layout) {
            assert!(pillar.collapse().concat().iter().all(Edit::is_sane));
            let fallen = fell(&mut field, pillar).fallen;
            let blocks = blocks(pillar, &fallen);
            assert_eq!(blocks.len(), 6, "at {}", pillar.foot);
            for block in &blocks {
                // The game's collider is this share of the hull.
                for point in block.hull().iter().map(|it| block.centre() + it * 0.85) {
                    let landing = point.y - open(&field, point, Vec3::NEG_Y);
                    assert!(landing < pillar.foot.y + 1.5, "it catches at {point}");
                }
                volumes.push(block.volume());
                offsets.push(block.centre().xz().distance(pillar.foot.xz()));
            }
            for side in compass(16) {
                let is_that_way = |it: &&Fragment| (it.centre() - pillar.foot).dot(side) > 2.0;
                assert!(blocks.iter().any(is_that_way), "they fall on every side");
            }
            totals.push(fallen.iter().map(Fragment::volume).sum());
            pieces.push(fallen.len() as f32);
        }
        assert_nothing_floats(&field);
        let mut idle = layout.pillars.iter().filter(|pillar| !pillar.bears);
        assert!(idle.all(|pillar| pillar.left(&field) == 1.0));
        assert!(bearers(layout).all(|pillar| pillar.left(&field) == 0.0));
    }
    let (least, most) = range("a block, m³", volumes);
    assert!(least > 15.0 && most < 45.0, "none is near the limit of 50");
    assert!(range("all that falls, m³", totals).0 > 140.0);
    assert!(range("fragments", pieces).1 <= 9.0);
    assert!(range("a block from the axis, m", offsets).1 < Pillar::REACH - 1.0);
}

#[test]
fn each_collapse_opens_an_aven_to_the_hall() {
    let (mut halls, mut gains) = (vec![], vec![]);
    for Cave { field, layout, .. } in NESTS.iter() {
        let air = |field: &Field| flood(&mut cells(field, false), layout.lair + 1.0, &IVec3::AXES);
        let (mut field, mut before) = (field.clone(), air(field));
        halls.push(before);
        for pillar in bearers(layout) {
            fell(&mut field, pillar);
            assert!(open(&field, pillar.foot + Vec3::Y * 2.0, Vec3::Y) > 30.0);
            let after = air(&field);
            gains.push(after - std::mem::replace(&mut before, after));
        }
    }
    range("the nest's air, m³", halls);
    assert!(range("air gained, m³", gains).0 > 2_000.0);
}

#[test]
fn it_falls_whatever_was_dug_or_built_round_the_waist() {
    let cut = |foot: Vec3, up: f32| Edit::hollow(foot + Vec3::Y * up, 1.7);
    let jacket = |foot: Vec3| {
        let ring = move |up: u8| compass(12).map(move |it| foot + 1.5 * it + Vec3::Y * up as f32);
        let lumps = (0..6).flat_map(ring);
        lumps
            .map(|at| Edit::fill(at, 0.9, Material::Clay))
            .collect()
    };
    for Cave { field, layout, .. } in NESTS.iter() {
        let mut field = field.clone();
        for (pillar, mischief) in bearers(layout).zip(0..) {
            let foot = pillar.foot;
            let edits: Vec<_> = match mischief {
                0 => vec![cut(foot, 1.5)],
                1 => vec![cut(foot, 4.5), cut(foot, -0.5)],
                _ => jacket(foot),
            };
            for edit in &edits {
                let fallen = field.apply(edit).fallen;
                assert!(fallen.iter().all(|it| it.centre().y < foot.y + 4.0));
            }
            let capital = foot + Vec3::new(1.5, pillar.height - 4.3, 0.0);
            assert!(field.is_rock(capital), "it hangs from the roof");
            let fallen = fell(&mut field, pillar).fallen;
            assert_eq!(blocks(pillar, &fallen).len(), 6);
            assert!(open(&field, foot + Vec3::Y * 1.5, Vec3::Y) > 30.0);
        }
        assert_nothing_floats(&field);
    }
}
