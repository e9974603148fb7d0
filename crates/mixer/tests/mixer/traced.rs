//! The tracer and the mixer together: the shape of a cave, measured from rendered samples.

use glam::{Quat, UVec3, Vec3, vec3};
use proptest::prelude::*;
use underhush_acoustics::{Acoustics, BAND_HZ, Ear, Surfaces};
use underhush_cave::{CELL, Edit, Field, Grid, Material};
use underhush_mixer::{
    Output,
    listen::{Scene, listen},
    offline::Recording,
};

use crate::{caves::*, measure::*, rig::*};

/// Decibels that air at 10 °C takes from each band in a kilometre, by ISO 9613-1.
const AIR: [f32; 3] = [0.98, 3.54, 24.5];

/// On either side of the wall between [`neighbours`].
const NEAR: Vec3 = vec3(7.0, 4.0, 6.0);
const FAR: Vec3 = vec3(15.0, 4.0, 6.0);

fn eyring(room: Vec3, absorption: f32, air: f32) -> f32 {
    let area = 2.0 * (room.x * room.y + room.y * room.z + room.z * room.x);
    let flight = 4.0 * room.element_product() / area;
    13.82 * flight / (SOUND * (air / 4343.0 * flight - (1.0 - absorption).ln()))
}

fn limestone(chambers: &[Chamber]) -> Field {
    Field::from_grid(&carve(chambers), |_| Material::Limestone)
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn compact_rooms_decay_as_eyring_says(
        side in 5.9_f32..19.9,
        stretch in 1.0_f32..1.5,
        absorption in 0.1_f32..=0.3,
        source in prop::array::uniform3(0.15_f32..0.4),
        listener in prop::array::uniform3(0.5_f32..0.85),
    ) {
        let samples: UVec3 = (side * vec3(stretch, stretch.recip(), 1.0) / CELL).round().as_uvec3();
        let room = samples.as_vec3() * CELL;
        let scene = Scene {
            absorption: Some(absorption),
            ..scene(room * Vec3::from(source), room * Vec3::from(listener))
        };
        let heard = click_in(&Grid::new(samples, 0.0), &scene);
        assert_near(heard.room.volume / room.element_product(), 1.0, 0.1, "the volume's ratio");
        for side in [LEFT, RIGHT] {
            let samples = ear(&heard.frames, side);
            for (hz, air) in BAND_HZ.into_iter().zip(AIR) {
                let ratio = t30(&octave(&samples, hz)) / eyring(room, absorption, air);
                assert_near(ratio, 1.0, 0.1, &format!("T30 over Eyring's at {hz} Hz"));
            }
            let ratio = t30(&samples) / eyring(room, absorption, AIR[1]);
            assert_near(ratio, 1.0, 0.1, "the unfiltered T30 over Eyring's at 1 kHz");
        }
    }
}

#[test]
fn sound_takes_its_time_down_a_passage() {
    let rock = carve(&passage(&[[3.0, 3.0], [66.0, 3.0]]));
    let listener = vec3(4.0, 3.0, 3.2);
    for metres in [1.0, 7.3, 25.0, 60.0] {
        let heard = click_in(&rock, &scene(listener + Vec3::X * metres, listener));
        assert_near(onset(&heard.frames), metres / SOUND, 0.001, "the onset");
    }
}

#[test]
fn round_a_hairpin_sound_comes_from_the_opening() {
    let rock = carve(&passage(&[[3., 3.], [25., 3.], [25., 14.], [3., 14.]]));
    let heard = click_in(&rock, &scene(vec3(5.0, 3.0, 14.0), vec3(5.0, 3.0, 3.0)));
    // A string pulled round the two inner corners.
    let metres = 2.0 * 18.5_f32.hypot(1.5) + 8.0;
    let start = onset(&heard.frames);
    assert_near(start, metres / SOUND, 0.005, "the onset");
    assert_near(heard.path.unwrap(), metres, 0.1 * metres, "the path");
    assert!(heard.arrival.unwrap().x > 0.95);
    let first = during(&heard.frames, start - 0.002..start + 0.004);
    assert!(
        right_lead_ms(first) > 0.5 && lean(first) > 6.0,
        "the opening is on the right, though the source is straight behind"
    );
}

#[test]
fn three_bends_leave_a_source_audible_and_late() {
    let corners = [[3., 3.], [20., 3.], [20., 20.], [37., 20.], [37., 37.]];
    let listener = vec3(4.0, 3.0, 3.0);
    let heard = click_in(
        &carve(&passage(&corners)),
        &scene(vec3(37.0, 3.0, 36.0), listener),
    );
    let legs = [[14.5, 1.5], [3.0, 14.0], [14.0, 3.0], [1.5, 14.5]];
    let metres: f32 = legs.map(|[x, z]: [f32; 2]| x.hypot(z)).iter().sum();
    assert_near(onset(&heard.frames), metres / SOUND, 0.005, "the onset");
    let beside = click_in(
        &carve(&passage(&corners)),
        &scene(listener + Vec3::X, listener),
    );
    let loss = gain_at(&beside.frames, 1000.0) - gain_at(&heard.frames, 1000.0);
    assert!((10.0..45.0).contains(&loss), "60 m cost {loss} dB");
}

#[test]
fn a_distant_wall_echoes_on_time_from_its_own_side() {
    let rock = carve(&[[[2.0, 2.0, 2.0], [82.0, 62.0, 82.0]]]);
    for (x, side) in [(62.0, 1.0), (22.0, -1.0)] {
        let heard = click_in(&rock, &scene(vec3(x, 32.0, 40.0), vec3(x, 32.0, 42.0)));
        // The wall is 20 m away, and every other is 30 m or more.
        let due = 40_f32.hypot(2.0) / SOUND;
        let between = during(&heard.frames, 0.03..0.16);
        let peak = loudest(between);
        let at = between.iter().position(|&frame| loudest(&[frame]) == peak);
        assert_near(0.03 + at.unwrap() as f32 / RATE, due, 0.002, "the echo");
        let [before, echo] =
            [due - 0.008, due - 0.002].map(|start| during(&heard.frames, start..start + 0.005));
        let rise = level(echo) - level(before);
        assert!(rise > 10.0, "the echo stands out by only {rise} dB");
        assert!(side * lean(echo) > 6.0 && side * right_lead_ms(echo) > 0.5);
    }
}

/// Checks that the sound arrives after each of `ways`, in metres, from that side: 1 is the right.
#[track_caller]
fn assert_arrives_twice(chambers: &[Chamber], scene: &Scene, ways: [(f32, f32); 2]) {
    let heard = click_in(&carve(chambers), scene);
    for (metres, side) in ways {
        let due = metres / SOUND;
        let [before, arrival] =
            [due - 0.008, due - 0.002].map(|start| during(&heard.frames, start..start + 0.006));
        let rise = level(arrival) - level(before);
        assert!(rise > 6.0, "at {due} s the level rises by only {rise} dB");
        assert!(side * lean(arrival) > 3.0, "each comes from its own side");
    }
}

#[test]
fn a_sound_goes_both_ways_round_a_ring() {
    let ring = passage(&[[3., 3.], [33., 3.], [33., 16.], [3., 16.], [3., 3.]]);
    let way = |to_the_corner: f32| 2.0 * to_the_corner.hypot(1.5) + 10.0;
    let scene = scene(vec3(12.0, 3.0, 16.0), vec3(12.0, 3.0, 3.0));
    assert_arrives_twice(&ring, &scene, [(way(7.5), -1.0), (way(19.5), 1.0)]);
}

#[test]
fn a_sound_comes_through_both_doors_of_a_room() {
    let rooms = [
        [[2.0, 2.0, 2.0], [22.0, 7.0, 10.0]],
        [[2.0, 2.0, 13.0], [22.0, 7.0, 21.0]],
        [[3.0, 2.0, 8.0], [5.0, 5.0, 15.0]],
        [[19.0, 2.0, 8.0], [21.0, 5.0, 15.0]],
    ];
    let way = |to_the_door: f32| 2.0 * to_the_door.hypot(4.0) + 3.0;
    let scene = scene(vec3(8.0, 3.5, 17.0), vec3(8.0, 3.5, 6.0));
    assert_arrives_twice(&rooms, &scene, [(way(3.0), -1.0), (way(11.0), 1.0)]);
}

#[test]
fn two_metres_of_limestone_muffle_and_digging_restores() {
    let gains = |acoustics: &Acoustics| {
        let ear = Ear::trace(acoustics, NEAR);
        let frames = response(&Output::Headphones, &ear.room(), ear.hear(FAR), 1.5);
        [250.0, 4000.0].map(|hz| gain_at(&frames, hz))
    };
    let open = limestone(&[[[2.0, 2.0, 2.0], [20.0, 6.0, 10.0]]]);
    let open = gains(&Acoustics::new(&open, Surfaces::default()));
    let mut field = limestone(&neighbours(2.0));
    let mut acoustics = Acoustics::new(&field, Surfaces::default());
    let walled = gains(&acoustics);
    let [bass, treble] = [0, 1].map(|band| open[band] - walled[band]);
    assert!(
        (15.0..50.0).contains(&bass) && treble > bass + 10.0,
        "the wall costs {bass} dB at 250 Hz and {treble} dB at 4 kHz"
    );

    for x in [10.0, 11.0, 12.0] {
        let change = field.apply(&Edit::hollow(NEAR.with_x(x), 1.0));
        acoustics.update(&field, &change);
    }
    for (dug, open) in gains(&acoustics).into_iter().zip(open) {
        assert_near(dug, open, 6.0, "the level through a hole");
    }
}

#[test]
fn nothing_leaks_through_a_wall_in_the_first_instant() {
    let heard = |thickness| {
        let rock = carve(&neighbours(thickness));
        let heard = listen(&rock, &scene(FAR, NEAR), Some(&tone(1000, 0.5)));
        heard.unwrap().frames
    };
    let (open, walled) = (heard(-2.0), heard(2.0));
    let start = NEAR.distance(FAR) / SOUND;
    let first = |frames| loudest(during(frames, 0.0..start + 0.05));
    let loss = 2.0 * decibels(first(&open) / first(&walled));
    assert!(loss > 20.0, "the first 50 ms are only {loss} dB down");
}

#[test]
fn a_steady_tone_stays_clean_on_a_walk_past_a_corner() {
    let field = limestone(
        &[
            passage(&[[3., 14.], [25., 14.]]),
            passage(&[[14., 3.], [14., 14.]]),
        ]
        .concat(),
    );
    let acoustics = Acoustics::new(&field, Surfaces::default());
    let source = vec3(14.0, 3.0, 5.0);
    let ear_at = |step: u8| Ear::trace(&acoustics, vec3(5.0 + 0.4 * f32::from(step), 3.0, 14.0));
    let mut recording = Recording::new(Output::Headphones);
    recording.set_head(Quat::from_rotation_y(-1.5));
    recording.set_room(&ear_at(0).room());
    let voice = recording.play(&tone(750, 0.1), looped(placed(ear_at(0).hear(source))));
    recording.render(0.5);
    let mut frames = Vec::new();
    for ear in (0..45).map(ear_at) {
        recording.set_room(&ear.room());
        recording.retrace(voice, &ear.hear(source));
        frames.extend(recording.render(0.1));
    }
    let stray = splatter(&frames, 750.0, 250.0);
    assert!(stray < -55.0, "the walk spills {stray} dB");
}
