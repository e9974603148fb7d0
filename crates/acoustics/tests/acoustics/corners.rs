//! Sound round bends, against the taut string worked out by hand.

use glam::{Quat, Vec3};
use proptest::prelude::*;
use underhush_acoustics::{ArrivalKind, Ear, SPEED_OF_SOUND};
use underhush_cave::Field;

use crate::scenes::*;

/// Checks all that hears `source` from `ear` against the line through `corners`.
#[track_caller]
fn check(field: &Field, ear: Vec3, corners: &[Vec3], source: Vec3) {
    let expected = length(&[&[ear], corners, &[source]].concat());
    let acoustics = acoustics(field);
    let heard = acoustics.hear(source, ear, 150.0).expect("it is in range");
    let strongest = *Ear::trace(&acoustics, ear)
        .hear(source)
        .strongest()
        .expect("it is audible");
    let air_path = acoustics.air_path(source, ear).expect("the way is open");
    for length in [heard.length, strongest.delay * SPEED_OF_SOUND, air_path] {
        let late = (length - expected) / SPEED_OF_SOUND;
        assert!(
            late.abs() < 0.005,
            "the way is {expected} m long, not {length}"
        );
    }
    for direction in [heard.direction, strongest.direction] {
        let off = degrees(direction, corners[0] - ear);
        assert!(
            off < 12.0,
            "sound must come from the opening, and is {off}° off"
        );
    }
    assert_eq!((strongest.kind, heard.rock), (ArrivalKind::Bent, 0.0));
    assert!(field.sees(ear, heard.opening), "the opening is in sight");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_hairpin_is_followed_at_any_width_and_angle(
        width in 1.5_f32..6.0,
        height in 2.0_f32..7.0,
        divider in 4.0_f32..9.0,
        leg in 10.0_f32..26.0,
        yaw in 0.0_f32..6.3,
        pitch in -0.3_f32..0.3,
    ) {
        let (far, end) = (width + divider, leg + width);
        let spaces = [
            [[0., 0., 0.], [end, height, width]],
            [[leg, 0., 0.], [end, height, far + width]],
            [[0., 0., far], [end, height, far + width]],
        ];
        let turn = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch);
        let half = Vec3::new(end, height, far + width) / 2.0;
        let middle = Vec3::new(22.0, 12.0, 22.0);
        let field = carve(middle * 2.0, Finish::Smooth, |point| {
            outside_boxes(&spaces, turn.inverse() * (point - middle) + half)
        });
        let place = |x, z| turn * (at(x, height / 2.0, z) - half) + middle;
        let corners = [place(leg, width), place(leg, far)];
        check(&field, place(1.0, width / 2.0), &corners, place(1.0, far + width / 2.0));
    }
}

const WINDING: [Space; 4] = [
    [[0., 0., 0.], [20., 3., 3.]],
    [[17., 0., 0.], [20., 3., 18.]],
    [[17., 0., 15.], [37., 3., 18.]],
    [[34., 0., 15.], [37., 3., 34.]],
];

#[test]
fn three_bends_are_followed() {
    let corners = [at(17., 1.5, 3.), at(20., 1.5, 15.), at(34., 1.5, 18.)];
    for finish in FINISHES {
        check(
            &boxes(&WINDING, finish),
            at(1., 1.5, 1.5),
            &corners,
            at(35.5, 1.5, 33.),
        );
    }
}

#[test]
fn a_hairpin_up_a_shaft_is_followed() {
    let spaces = [
        [[0., 0., 0.], [20., 3., 5.]],
        [[17., 0., 0.], [20., 14., 5.]],
        [[0., 11., 0.], [20., 14., 5.]],
    ];
    let corners = [at(17., 3., 2.), at(17., 11., 2.6)];
    check(
        &boxes(&spaces, Finish::Hard),
        at(1., 1.5, 0.7),
        &corners,
        at(1., 12.5, 4.),
    );
}

#[test]
fn a_passage_carries_sound_farther_than_open_air_and_bends_dull_it() {
    let ear = Ear::trace(
        &acoustics(&boxes(&WINDING, Finish::Smooth)),
        at(1., 1.5, 1.5),
    );
    let [near, far] = [at(3., 1.5, 1.5), at(35.5, 1.5, 33.)].map(|source| ear.hear(source));
    let (fall, in_the_open) = (near.level_db() - far.level_db(), 20.0 * 29.0_f32.log10());
    assert!(
        fall > 10.0 && fall < in_the_open - 6.0,
        "it fell by {fall} dB"
    );
    let [low, _, high] = far.strongest().expect("it is audible").gains;
    assert!(high < low / 2.0, "bends take more of the highs");
    assert!(
        low > far.reverb[0],
        "far down a passage, the direction must stand out from the tail"
    );
}

#[test]
fn walking_past_a_corner_changes_nothing_abruptly() {
    let acoustics = acoustics(&boxes(&WINDING, Finish::Smooth));
    let hear = |step: u8| {
        let ear = at(18.5, 1.5, 1.0 + f32::from(step) * 0.1);
        let sounding = Ear::trace(&acoustics, ear).hear(at(5., 1.5, 1.5));
        (
            *sounding.strongest().expect("it is audible"),
            sounding.level_db(),
        )
    };
    for pair in (0..80).map(hear).collect::<Vec<_>>().windows(2) {
        let [(before, was), (after, is)] = [pair[0], pair[1]];
        assert!(
            (is - was).abs() < 0.7,
            "the level went from {was} to {is} dB"
        );
        assert!(
            (after.delay - before.delay).abs() < 0.001,
            "{before:?} then {after:?}"
        );
        assert!(
            degrees(before.direction, after.direction) < 12.0,
            "{before:?} then {after:?}"
        );
        assert_within(0.15, after.gains[1], before.gains[1], "the next gain");
    }
}

/// Checks that a bent arrival comes by each of `ways`, and no other.
#[track_caller]
fn check_arrivals(field: &Field, ear: Vec3, ways: [[Vec3; 2]; 2], source: Vec3) {
    let bent = of_kind(&listen(field, source, ear), ArrivalKind::Bent);
    for [first, second] in ways {
        let delay = length(&[ear, first, second, source]) / SPEED_OF_SOUND;
        let came = bent.iter().any(|arrival| {
            (arrival.delay - delay).abs() < 0.005 && degrees(arrival.direction, first - ear) < 15.0
        });
        assert!(came, "nothing came by {first} after {delay} s: {bent:?}");
    }
    assert_eq!(bent.len(), 2, "two openings give two arrivals: {bent:?}");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn two_doors_in_a_wall_give_two_arrivals(
        halves in (16_u8..30, 2_u8..24, 2_u8..12, 36_u8..54),
        across in (0.1_f32..0.9, 0.1_f32..0.9),
        finish in prop::sample::select(&FINISHES[..]),
    ) {
        let [near, thickness, left, right] = <[u8; 4]>::from(halves).map(|n| f32::from(n) / 2.0);
        let far = near + thickness;
        let spaces = [
            [[0., 0., 0.], [near, 5., 30.]],
            [[far, 0., 0.], [far + 12., 5., 30.]],
            [[1., 0., left], [far + 2., 3., left + 2.]],
            [[1., 0., right], [far + 2., 3., right + 2.]],
        ];
        let between = |share: f32| left + 3.0 + (right - left - 4.0) * share;
        let (ear, source) = (at(near - 6., 1.5, between(across.0)), at(far + 6., 1.5, between(across.1)));
        let ways = [left + 2., right].map(|z| [at(near, 1.5, z), at(far, 1.5, z)]);
        check_arrivals(&boxes(&spaces, finish), ear, ways, source);
    }
}

#[test]
fn a_ring_gives_two_arrivals_wherever_it_lies_and_the_shorter_is_louder() {
    for halves in 0..8 {
        let shift = Vec3::new(1.0, 3.0, 5.0) * halves as f32 % 8.0 / 2.0;
        let spaces = [
            [[0., 0., 0.], [33., 3., 3.]],
            [[0., 0., 13.], [33., 3., 16.]],
            [[0., 0., 0.], [3., 3., 16.]],
            [[30., 0., 0.], [33., 3., 16.]],
        ];
        let spaces = spaces.map(|space| space.map(|corner| (shift + Vec3::from(corner)).into()));
        let field = boxes(&spaces, Finish::Hard);
        let place = |x, z| at(x, 1.5, z) + shift;
        let (ear, source) = (place(10.5, 1.5), place(10.5, 14.5));
        let ways = [3., 30.].map(|x| [place(x, 3.), place(x, 13.)]);
        check_arrivals(&field, ear, ways, source);
        let sounding = listen(&field, source, ear);
        assert_eq!(sounding.strongest(), sounding.arrivals().first());
    }
}

#[test]
fn a_ring_of_passage_gives_two_arrivals_even_from_one_side() {
    let spaces = [
        [[0., 0., 10.], [14., 3., 13.]],
        [[12., 0., 0.], [15., 3., 36.]],
        [[12., 0., 0.], [35., 3., 3.]],
        [[12., 0., 33.], [35., 3., 36.]],
        [[32., 0., 0.], [35., 3., 36.]],
    ];
    let sounding = listen(
        &boxes(&spaces, Finish::Hard),
        at(33.5, 1.5, 12.),
        at(1., 1.5, 11.5),
    );
    let by = |zs: [f32; 2]| {
        let corners = [
            (1., 11.5),
            (12., zs[0]),
            (15., zs[1]),
            (32., zs[1]),
            (33.5, 12.),
        ];
        length(&corners.map(|(x, z)| at(x, 1.5, z))) / SPEED_OF_SOUND
    };
    let [short, long] = of_kind(&sounding, ArrivalKind::Bent)[..] else {
        panic!("each way round arrives: {sounding:?}");
    };
    assert_within(0.03, short.delay, by([10., 3.]), "the short way's delay");
    assert_within(0.03, long.delay, by([13., 33.]), "the long way's delay");
    assert!(long.gains[1] < short.gains[1], "the long way is quieter");
}
