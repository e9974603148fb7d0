//! A roost, asleep, alarmed and on the wing.

use std::sync::LazyLock;

use glam::{Vec3, vec3};
use underhush_art::roost::{self, Clutch, FLIGHT_SECONDS, Figure, HANGERS};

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
        let joints = Clutch::new(seed, ROOF - Vec3::Y * 0.3, &dome).pose(5.0, 1.0, 0.0);
        for hanger in joints.chunks(joints.len() / HANGERS) {
            let from_middle = hanger[0].translation.distance(ROOF - Vec3::Y * 2.0);
            assert!((from_middle - 2.0).abs() < 0.05, "{from_middle}");
        }
    }
}

#[test]
fn a_sleeping_clutch_is_a_metre_and_a_half_across_and_alarm_spreads_it() {
    let radius = |alarm: f32| {
        let skin = skinned(&CLUTCH, &Clutch::new(1, ROOF, &HALL).pose(2.0, alarm, 0.0));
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
                0.0,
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

#[test]
fn a_frightened_clutch_flies_head_first_and_lands_where_it_hung() {
    let clutch = Clutch::new(3, ROOF, &HALL);
    let bodies = |flown: f32| -> Vec<_> {
        let joints = clutch.pose(9.0, 0.0, flown);
        let each = joints.len() / HANGERS;
        joints.into_iter().step_by(each).collect()
    };
    for (before, after) in bodies(0.0).iter().zip(bodies(FLIGHT_SECONDS)) {
        assert!(before.translation.distance(after.translation) < 1e-4);
        assert!(before.rotation.angle_between(after.rotation) < 1e-2);
    }
    let middle = FLIGHT_SECONDS / 2.0;
    for (body, next) in bodies(middle).iter().zip(bodies(middle + DT)) {
        let way = (next.translation - body.translation).normalize();
        assert!(way.dot(body.rotation * Vec3::NEG_Y) > 0.8, "head first");
        assert!((body.rotation * Vec3::NEG_Z).y < -0.3, "belly down");
    }
}

#[test]
fn no_flier_leaps_or_enters_the_rock_however_little_room_there_is() {
    for (seed, radius) in (0..).zip([1.0, 1.6, 2.2, 3.0]) {
        let dome = hollowed(|p| radius - p.distance(Vec3::Y * (6.0 - radius)));
        let middle = ROOF - Vec3::Y * radius;
        let clutch = Clutch::new(seed, ROOF, &dome);
        let pose = |frame: u16| {
            let flown = f32::from(frame) * DT;
            clutch.pose(flown, 1.0, flown)
        };
        for frame in 0..(FLIGHT_SECONDS / DT) as u16 {
            for (joint, next) in pose(frame).iter().zip(pose(frame + 1)) {
                assert!(joint.translation.distance(next.translation) < 0.3);
            }
            let joints = pose(frame);
            for body in joints.iter().step_by(joints.len() / HANGERS) {
                assert!(body.translation.distance(middle) < radius + 0.08);
            }
        }
    }
}
