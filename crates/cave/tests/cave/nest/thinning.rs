//! Digging a pillar thin with the pick.

use glam::Vec3;
use underhush_cave::{
    Edit, Field, Material,
    generate::{Cave, Pillar},
};

use super::{NESTS, bearers, compass, range};
use crate::walker::REACH;

const SWING_SECONDS: f32 = 0.6;

/// The square metres of rock in a level cut through a pillar, counted on a fine grid.
fn section(field: &Field, pillar: &Pillar, up: f32) -> f32 {
    const STEP: f32 = 0.08;
    let steps = || (-22..=22).map(|step| step as f32 * STEP);
    let points = steps().flat_map(|x| steps().map(move |z| pillar.foot + Vec3::new(x, up, z)));
    points.filter(|&point| field.is_rock(point)).count() as f32 * STEP * STEP
}

/// Strikes at the nearest rock of a band about chest height, as a player who stands still and
/// sweeps the pick would, and gives the seconds until the pillar is thin.
fn thin(field: &mut Field, pillar: &Pillar, side: Vec3) -> f32 {
    let eye = pillar.foot + side * (pillar.radius + 0.9) + Vec3::Y * 1.65;
    let aims = (-6..=6).map(|step| {
        let target = pillar.foot + side.cross(Vec3::Y) * (step as f32 * 0.2) + Vec3::Y * 1.4;
        (target - eye).normalize()
    });
    let mut strokes = 0;
    while pillar.left(field) > Pillar::THIN {
        let hits = (aims.clone()).filter_map(|aim| Some((field.raycast(eye, aim, REACH)?, aim)));
        let nearest = hits.min_by(|a, b| a.0.distance.total_cmp(&b.0.distance));
        let (hit, aim) = nearest.expect("some of it is in reach");
        assert!(pillar.holds(hit.point));
        assert!(field.apply(&Edit::stroke(&hit, aim)).fallen.is_empty());
        strokes += 1;
    }
    strokes as f32 * SWING_SECONDS
}

#[test]
fn one_pick_thins_a_pillar_in_under_half_a_minute() {
    let (mut seconds, mut shares) = (vec![], vec![]);
    for Cave { field, layout, .. } in NESTS.iter() {
        let mut dug = field.clone();
        for (pillar, side) in bearers(layout).zip(compass(3)) {
            assert_eq!(pillar.left(&dug), 1.0);
            seconds.push(thin(&mut dug, pillar, side));
            let heights = (5..25).map(|step| step as f32 * 0.1);
            let share = |up| section(&dug, pillar, up) / section(field, pillar, up);
            shares.push(heights.map(share).fold(1.0, f32::min));
        }
    }
    let (least, most) = range("seconds to thin", seconds);
    assert!(least > 17.0 && most < 30.0);
    let (least, most) = range("share truly left", shares);
    assert!(least > Pillar::THIN - 0.15 && most < Pillar::THIN + 0.1);
}

#[test]
fn clay_hardly_mends_a_pillar() {
    let Cave { field, layout, .. } = &NESTS[0];
    let mut field = field.clone();
    let gains = layout.pillars.iter().map(|pillar| {
        thin(&mut field, pillar, Vec3::X);
        let before = pillar.left(&field);
        let waist = pillar.foot + Vec3::Y * 1.5;
        field.apply(&Edit::fill(waist, 2.5, Material::Clay));
        pillar.left(&field) - before
    });
    // Packing rounds the cut surface out to the next sample.
    assert!(range("share regained", gains).1 < 0.15);
}

#[test]
fn a_pillar_holds_its_own_surface_and_not_the_floor_or_another() {
    for Cave { field, layout, .. } in NESTS.iter() {
        let holders = |point| layout.pillars.iter().filter(move |it| it.holds(point));
        for pillar in &layout.pillars {
            for side in compass(12) {
                let eye = pillar.foot + side * 2.8 + Vec3::Y * 1.65;
                let struck = |aim: Vec3| field.raycast(eye, aim.normalize(), 12.0).unwrap().point;
                for up in [-0.4, 0.0, 1.0, 9.0] {
                    assert!(holders(struck(Vec3::Y * up - side)).eq([pillar]));
                }
                assert_eq!(holders(struck(Vec3::NEG_Y)).count(), 0);
            }
        }
    }
}
