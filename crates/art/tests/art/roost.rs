//! A roost, asleep and alarmed.

use std::sync::LazyLock;

use glam::{Vec3, vec3};
use underhush_art::roost::{self, Clutch, Figure, HANGERS};

use crate::{
    animation::{DT, HALL, START, hollowed},
    figure::skinned,
    shells::assert_sound,
};

static CLUTCH: LazyLock<Figure> = LazyLock::new(roost::figure);
const ROOF: Vec3 = vec3(START.x, START.y + 6.0, START.z);

#[test]
fn a_hanger_is_sound_and_cheap() {
    let hanger = roost::hanger();
    assert_sound("a hanger", &hanger.model);
    assert!(hanger.model.triangles() <= 2_200);
    assert_eq!(CLUTCH.rest.len(), HANGERS * hanger.rest.len());
    assert!(CLUTCH.rest.len() <= 256, "a skin has at most 256 joints");
}

#[test]
fn every_hanger_grips_a_domed_roof() {
    let dome = hollowed(|p| 2.0 - p.distance(Vec3::Y * 4.0));
    for seed in 0..8 {
        let joints = Clutch::new(seed, ROOF - Vec3::Y * 0.3, &dome).pose(5.0, 1.0);
        for hanger in joints.chunks(joints.len() / HANGERS) {
            let from_middle = hanger[0].translation.distance(ROOF - Vec3::Y * 2.0);
            assert!((from_middle - 2.0).abs() < 0.05, "{from_middle}");
        }
    }
}

#[test]
fn a_sleeping_clutch_is_a_metre_and_a_half_across_and_alarm_spreads_it() {
    let radius = |alarm: f32| {
        let skin = skinned(&CLUTCH, &Clutch::new(1, ROOF, &HALL).pose(2.0, alarm));
        assert!(skin.iter().all(|p| (-0.75..0.1).contains(&(p.y - ROOF.y))));
        skin.iter()
            .map(|p| (p - ROOF).with_y(0.0).length())
            .fold(0.0, f32::max)
    };
    assert!((0.65..0.85).contains(&radius(0.0)), "{}", radius(0.0));
    assert!(radius(1.0) > radius(0.0) + 0.1);
}

#[test]
fn it_moves_more_as_the_alarm_rises_and_never_leaps() {
    let clutch = Clutch::new(2, ROOF, &HALL);
    let fastest = |alarm: &dyn Fn(f32) -> f32| {
        let pose = |frame: u16| {
            clutch.pose(
                900.0 + f32::from(frame) * DT,
                alarm(f32::from(frame) / 60.0),
            )
        };
        let moves = (0..60).flat_map(|frame| pose(frame).into_iter().zip(pose(frame + 1)));
        moves
            .map(|(a, b)| a.translation.distance(b.translation))
            .fold(0.0, f32::max)
    };
    let [asleep, stirring, thrashing] = [0.0, 0.5, 1.0].map(|alarm| fastest(&|_| alarm));
    assert!(0.0 < asleep && asleep < 0.003 && asleep < stirring && stirring < thrashing);
    assert!(fastest(&|rising| rising) < 0.2 && thrashing < 0.2);
}
