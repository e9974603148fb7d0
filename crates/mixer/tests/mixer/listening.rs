//! `listen` keeps its promises about time, level, axes and scale, and refuses what makes no sense.

use glam::{UVec3, Vec3, vec3};
use kira::Frame;
use underhush_cave::Grid;
use underhush_mixer::listen::{GAIN_DB, ListenError, Scene, listen};

use crate::{caves::*, measure::*, rig::*};

const ROOM: Chamber = [[2.0, 2.0, 2.0], [14.0, 10.0, 12.0]];
const MIDDLE: Vec3 = vec3(8.0, 6.0, 7.0);

fn dead(source: Vec3) -> Scene {
    Scene {
        absorption: Some(1.0),
        ..scene(source, MIDDLE)
    }
}

#[test]
fn the_level_falls_with_distance_and_is_not_normalised() {
    for metres in [1.0, 2.0, 4.0] {
        let heard = click_in(&carve(&[ROOM]), &dead(MIDDLE + AHEAD * metres));
        let expected = GAIN_DB - decibels(metres * metres);
        assert_near(gain_at(&heard.frames, 250.0), expected, 0.5, "the level");
        assert_near(onset(&heard.frames), metres / SOUND, 1e-4, "the onset");
    }
}

#[test]
fn a_full_scale_sound_is_heard_whole_with_its_decay_and_unlimited() {
    let scene = scene(MIDDLE + Vec3::X, MIDDLE);
    let [loud, soft] = [1.0, 0.01].map(|amplitude| {
        let input = tone_at(22_050, 440, amplitude);
        listen(&carve(&[ROOM]), &scene, Some(&input))
            .unwrap()
            .frames
    });
    assert_near(level(&loud) - level(&soft), 40.0, 0.01, "the difference");
    assert_near(
        pitch(&ear(during(&loud, 0.5..1.0), RIGHT), RATE),
        440.0,
        1.0,
        "the pitch",
    );
    assert!(loudest(&loud[loud.len() - 4800..]) < 1e-4 * loudest(&loud));
}

#[test]
fn the_right_ear_is_on_the_right_whichever_way_the_listener_faces() {
    let turns = [
        (Vec3::NEG_Z, Vec3::X),
        (Vec3::Z * 1e30, Vec3::NEG_X),
        (Vec3::X * 1e-30, Vec3::Z),
        (vec3(-2.0, 1.0, 0.0), Vec3::NEG_Z),
        (Vec3::Y, Vec3::X),
        (Vec3::NEG_Y, Vec3::X),
    ];
    for (facing, right) in turns {
        let scene = Scene {
            facing,
            ..dead(MIDDLE + 3.0 * right)
        };
        let heard = click_in(&carve(&[ROOM]), &scene);
        assert!(lean(&heard.frames) > 6.0, "facing {facing}");
        assert!(heard.arrival.unwrap().abs_diff_eq(right, 1e-3));
    }
}

#[test]
fn a_room_is_the_same_at_any_cell() {
    for cell in [0.2, 0.25, 0.7, 1.0, 2.0] {
        // All air, so that its walls lie half a sample beyond the grid.
        let samples = (vec3(14.0, 8.0, 10.0) / cell).round();
        let scene = Scene {
            cell,
            ..scene(Vec3::ONE, MIDDLE)
        };
        let heard = click_in(&Grid::new(samples.as_uvec3(), 0.0), &scene);
        let ratio = heard.room.volume / (samples * cell).element_product();
        assert_near(ratio, 1.0, 0.06, "the volume's ratio");
        let ceiling = (samples.y - 0.5) * cell - MIDDLE.y;
        assert_near(heard.room.ceiling, ceiling, 0.1, "the ceiling");
        assert_near(
            onset(&heard.frames),
            MIDDLE.distance(Vec3::ONE) / SOUND,
            0.001,
            "the onset",
        );
    }
}

#[test]
fn a_source_that_is_sealed_in_or_buried_is_heard_with_no_path() {
    let pocket = [[16.0, 5.0, 6.0], [18.0, 7.0, 8.0]];
    for x in [15.0, 17.0] {
        let heard = click_in(&carve(&[ROOM, pocket]), &scene(MIDDLE.with_x(x), MIDDLE));
        assert_eq!(heard.path, None);
        assert!(heard.arrival.unwrap().x > 0.9 && loudest(&heard.frames) > 0.0);
    }
}

#[test]
fn a_source_out_of_earshot_gives_silence() {
    let pocket = [[50.0, 5.0, 6.0], [52.0, 7.0, 8.0]];
    let heard = click_in(&carve(&[ROOM, pocket]), &scene(MIDDLE.with_x(51.0), MIDDLE));
    assert_eq!((heard.path, heard.arrival), (None, None));
    assert!(!heard.frames.is_empty() && loudest(&heard.frames) == 0.0);
}

#[test]
fn a_source_at_the_listener_is_heard_at_once() {
    let heard = click_in(&carve(&[ROOM]), &scene(MIDDLE, MIDDLE));
    assert_eq!(heard.path, Some(0.0));
    assert!(onset(&heard.frames) < 0.001 && heard.arrival.unwrap().is_normalized());
}

#[test]
fn nonsense_is_refused_in_one_line() {
    let rock = carve(&[ROOM, [[40.0; 3], [41.0; 3]]]);
    let good = scene(MIDDLE + Vec3::X, MIDDLE);
    let scenes = [
        (
            Scene {
                facing: Vec3::ZERO,
                ..good
            },
            "the facing must be",
        ),
        (
            Scene {
                facing: Vec3::NAN,
                ..good
            },
            "the facing must be",
        ),
        (Scene { cell: 0.0, ..good }, "the cell must be"),
        (
            Scene {
                cell: 100.0,
                ..good
            },
            "too large",
        ),
        (scene(Vec3::NEG_X, MIDDLE), "the source is outside"),
        (scene(MIDDLE, Vec3::NAN), "the listener is outside"),
        (
            scene(Vec3::splat(25.0), MIDDLE),
            "the source is in solid rock",
        ),
        (
            scene(MIDDLE, MIDDLE.with_x(15.0)),
            "the listener is in solid rock",
        ),
    ];
    for (scene, cause) in scenes {
        let message = listen(&rock, &scene, None).unwrap_err().to_string();
        assert!(
            message.contains(cause) && !message.contains('\n'),
            "{message}"
        );
    }
    let inputs = [
        (clip(1, [Frame::ZERO; 301]), ListenError::TooLong(301.0)),
        (clip(48_000, []), ListenError::Unplayable),
        (clip(0, [Frame::ZERO]), ListenError::Unplayable),
        (
            clip(48_000, [Frame::from_mono(f32::NAN)]),
            ListenError::Unplayable,
        ),
    ];
    for (input, error) in inputs {
        assert_eq!(listen(&rock, &good, Some(&input)).unwrap_err(), error);
    }
    assert!(listen(&Grid::new(UVec3::ZERO, 0.0), &good, None).is_err());
}
