//! A miner down, bound, dragged, aiming, swimming and on a rope.

use glam::{Quat, Vec3, vec3};
use underhush_art::{
    crew::{Animator, Cue, Joint, Pose},
    listener::{self, Action, Mood},
};

use crate::{
    animation::{CAVE, DT, HALL, START, journey},
    crew::{MINER, assert_jointed, extent},
};

const WRISTS: [usize; 2] = [14, 26];
const RIGHT_ANKLE: usize = 20;
const HAND: Vec3 = vec3(START.x + 0.3, START.y + 0.6, START.z - 0.8);
const DRAGGED: Pose = Pose::Dragged { by: HAND };
const THRASHING: Pose = Pose::Bound { struggle: 1.0 };

fn cue(pose: Pose) -> Cue {
    Cue {
        feet: START,
        pose,
        ..Cue::default()
    }
}

/// Three seconds of one cue.
fn film(cue: Cue) -> Vec<(Vec<Joint>, Option<Joint>)> {
    let mut animator = Animator::new(&cue);
    (0..180)
        .map(|_| (animator.advance(&cue, &HALL, DT).to_vec(), animator.prop()))
        .collect()
}

#[test]
fn any_pose_can_follow_any_other_and_end_in_death() {
    let poses = [
        Pose::None,
        Pose::Down,
        THRASHING,
        DRAGGED,
        Pose::Aiming,
        Pose::ClimbingRope,
        Pose::Swimming,
    ];
    for (from, to) in poses.iter().flat_map(|&from| poses.map(|to| (from, to))) {
        let mut animator = Animator::new(&cue(from));
        let mut before = animator.advance(&cue(from), &HALL, DT).to_vec();
        for frame in 0..140 {
            let cue = Cue {
                dead: frame > 60,
                ..cue(to)
            };
            let now = animator.advance(&cue, &HALL, DT).to_vec();
            assert_jointed(
                &format!("{from:?} to {to:?}, frame {frame}"),
                &before,
                &now,
                0.2,
            );
            before = now;
        }
        assert!(
            before[4].translation.y < START.y + 0.4,
            "{to:?} holds up the dead"
        );
    }
}

#[test]
fn those_on_the_floor_touch_it_and_keep_low() {
    for pose in [
        Pose::Down,
        Pose::Bound { struggle: 0.0 },
        THRASHING,
        DRAGGED,
    ] {
        for (joints, _) in film(cue(pose)).iter().step_by(23) {
            let (low, high) = extent(&MINER, joints);
            assert!(
                (-0.08..0.03).contains(&low) && high < 1.15,
                "{pose:?}: {low} to {high}"
            );
        }
    }
}

#[test]
fn tied_wrists_stay_in_their_bonds() {
    for (joints, bonds) in film(cue(THRASHING)) {
        let from_bonds = |wrist: usize| {
            joints[wrist]
                .translation
                .distance(bonds.unwrap().translation)
        };
        assert!(WRISTS.into_iter().all(|wrist| from_bonds(wrist) < 0.045));
    }
}

#[test]
fn someone_bound_shuffles_round_to_face_whoever_they_look_at() {
    let mut captive = cue(Pose::Bound { struggle: 0.0 });
    let mut animator = Animator::new(&captive);
    let mut feet_toward = |captive: &Cue| {
        let ankles = (0..300).map(|_| animator.advance(captive, &HALL, DT)[RIGHT_ANKLE]);
        ankles.fold(0.0, |_, ankle| ankle.translation.z - START.z)
    };
    assert!(feet_toward(&captive) < -0.1);
    captive.yaw = 3.0;
    assert!(feet_toward(&captive) > 0.1);
}

#[test]
fn a_dragged_ankle_is_in_the_hand_that_drags_it() {
    for (joints, _) in film(cue(DRAGGED)) {
        let gap = joints[RIGHT_ANKLE].translation.distance(HAND);
        assert!(gap < 0.03, "{gap}");
    }
}

#[test]
fn the_listener_drags_a_miner_through_a_generated_cave() {
    let (field, route) = (&CAVE.field, journey(Mood::Withdrawing, 2.0));
    let mut captor = listener::Animator::new(&route[0], field);
    let mut captive = Animator::new(&Cue::default());
    let (mut before, mut held) = (Vec::new(), 0);
    // The captive follows in its tracks, 1.5 m behind.
    for (frame, (ahead, behind)) in route[45..].iter().zip(&route).enumerate() {
        captor.advance(
            &listener::Cue {
                action: Action::Dragging,
                ..*ahead
            },
            field,
            DT,
        );
        let by = captor.grasp();
        let dragged = Cue {
            feet: behind.feet,
            ..cue(Pose::Dragged { by })
        };
        let now = captive.advance(&dragged, field, DT).to_vec();
        if frame > 60 {
            assert_jointed(&format!("frame {frame}"), &before, &now, 0.3);
            held += usize::from(now[RIGHT_ANKLE].translation.distance(by) < 0.1);
        }
        before = now;
    }
    assert!(held > 1200, "the ankle is in its hand in {held} frames");
}

#[test]
fn the_gun_points_along_the_gaze() {
    for (yaw, pitch) in [(0.0, 0.0), (2.0, 0.8), (-1.0, -0.9)] {
        let gun = film(Cue {
            yaw,
            pitch,
            ..cue(Pose::Aiming)
        })[0]
            .1
            .unwrap();
        let gaze = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch);
        assert!(gun.rotation.angle_between(gaze) < 0.02);
    }
}

#[test]
fn one_hand_always_holds_still_on_the_rope() {
    let mut climber = Cue {
        grounded: false,
        ..cue(Pose::ClimbingRope)
    };
    let mut animator = Animator::new(&climber);
    let mut before = animator.advance(&climber, &HALL, DT).to_vec();
    for frame in 0..120 {
        climber.feet.y += 1.2 * DT;
        let now = animator.advance(&climber, &HALL, DT).to_vec();
        let slips = WRISTS.map(|wrist| now[wrist].translation.distance(before[wrist].translation));
        assert!(slips[0].min(slips[1]) < 0.006, "frame {frame}: {slips:?}");
        before = now;
    }
}

#[test]
fn a_pose_that_makes_no_sense_leaves_every_joint_finite() {
    let hands = [Vec3::NAN, Vec3::MAX, START].map(|by| Pose::Dragged { by });
    for pose in hands
        .into_iter()
        .chain([Pose::Bound { struggle: f32::NAN }])
    {
        let (joints, _) = &film(cue(pose))[179];
        assert!(
            joints
                .iter()
                .all(|joint| joint.translation.is_finite() && joint.rotation.is_finite())
        );
    }
}

#[test]
fn a_swimmer_lies_out_behind_a_lamp_that_stays_at_the_eye() {
    let trailing = [0.0, 1.8].map(|speed| {
        let mut swimmer = Cue {
            feet: START + Vec3::Y,
            grounded: false,
            ..cue(Pose::Swimming)
        };
        let (mut animator, mut behind) = (Animator::new(&swimmer), 0.0);
        for _ in 0..90 {
            swimmer.feet.z -= speed * DT;
            let ankle = animator.advance(&swimmer, &HALL, DT)[RIGHT_ANKLE];
            behind = ankle.translation.z - swimmer.feet.z;
            let eye = swimmer.feet + Vec3::Y * swimmer.eye_height;
            assert!(animator.lamp().0.distance(eye) < 0.2);
        }
        behind
    });
    assert!(trailing[0] < 0.6 && trailing[1] > 1.0, "{trailing:?}");
}
