//! The last fight.

use bevy::prelude::*;
use tempfile::TempDir;
use underhush::{protocol::*, sim::Rouse};
use underhush_acoustics::Ear;
use underhush_cave::{Edit, generate::Pillar};

use crate::{
    saves::{begin, close, reopen},
    solo::{Solo, heard},
};

fn nest(seed: &str, difficulty: Difficulty) -> Descent {
    Descent::to(Descent::NEST, seed.into(), difficulty)
}

fn bearing(solo: &Solo) -> Vec<Pillar> {
    let pillars = solo.layout().pillars.into_iter();
    pillars.filter(|pillar| pillar.bears).collect()
}

fn floor_by(solo: &Solo, pillar: &Pillar, metres: f32) -> Vec3 {
    let wanted = pillar.foot + Vec3::X * (pillar.radius + metres);
    solo.terrain().navigation.nearest(wanted).unwrap()
}

fn count(solo: &mut Solo, state: Soundness) -> usize {
    let all = solo.all::<Mainstay>();
    all.iter().filter(|stay| stay.state == state).count()
}

/// With no noise.
fn thin(solo: &mut Solo, pillar: &Pillar) {
    solo.edit(Edit::hollow(pillar.foot + vec3(0.5, 1.6, 0.0), 1.3));
    solo.play(0.1);
}

/// The player is safe in the cage.
fn drop_on_it(solo: &mut Solo, pillar: &Pillar) -> Vec<Noise> {
    solo.place::<Player>(solo.layout().lift + Vec3::Y * 0.1);
    thin(solo, pillar);
    solo.place::<Listener>(floor_by(solo, pillar, 1.2));
    solo.play(7.0)
}

#[test]
fn a_knock_tells_the_three_that_bear_from_the_rest() {
    let mut solo = Solo::new(nest("knock", Difficulty::Peaceful));
    assert_eq!(bearing(&solo).len(), 3);
    for pillar in solo.layout().pillars {
        solo.place::<Player>(floor_by(&solo, &pillar, 1.2));
        solo.play(0.2);
        solo.look_at(pillar.foot + Vec3::Y * 1.5);
        let noises = solo.act(Act::Knock, 0.7);
        let answers = [true, false].map(|bears| heard(&noises, Sound::Pillar { bears }));
        assert_eq!(answers, [pillar.bears, !pillar.bears].map(usize::from));
    }
}

#[test]
fn a_pillar_falls_only_when_it_is_thin_and_the_listener_is_under_it() {
    let mut solo = Solo::new(nest("both", Difficulty::Normal));
    let pillars = bearing(&solo);
    thin(&mut solo, &pillars[0]);
    assert!(heard(&solo.play(10.0), Sound::PillarGroan) > 0);
    assert_eq!(count(&mut solo, Soundness::Thin), 1, "it waits");

    solo.app.world_mut().trigger(Rouse);
    solo.place::<Listener>(floor_by(&solo, &pillars[1], 1.2));
    solo.play(1.0);
    assert_eq!(count(&mut solo, Soundness::Fallen), 0, "a whole one holds");

    let ear = floor_by(&solo, &pillars[0], 5.0) + Vec3::Y * 1.6;
    let hall = |solo: &Solo| {
        let heard = Ear::trace(&solo.terrain().acoustics, ear);
        (heard.room().volume, heard.masking(ear))
    };
    let before = hall(&solo);
    solo.place::<Listener>(floor_by(&solo, &pillars[0], 1.2));
    solo.until("rock is falling", 3, |solo| solo.count::<Boulder>() >= 3);
    let (_, noises) = solo.until("it has landed", 15, |solo| solo.count::<Boulder>() == 0);
    assert!(heard(&noises, Sound::RockCrash) >= 3);
    assert_eq!(count(&mut solo, Soundness::Fallen), 1);
    solo.play(0.5);
    let after = hall(&solo);
    assert!(
        after.0 > before.0 && after.1 > before.1 + 3.0,
        "the hall is larger, and its waterfall hides sounds: {before:?} to {after:?}"
    );
    let falls = &solo.terrain().waters.cascades;
    assert!(falls.len() == 1 && falls[0].foot.distance(pillars[0].foot) < 6.0);
}

#[test]
fn each_fall_makes_it_faster_and_the_third_buries_it_and_brings_the_flood() {
    let data = TempDir::new().unwrap();
    let mut solo = begin(nest("three", Difficulty::Normal), data.path());
    solo.app.world_mut().trigger(Rouse);
    let pillars = bearing(&solo);
    let mut speeds = Vec::new();
    for pillar in &pillars[..2] {
        assert_eq!(
            heard(&drop_on_it(&mut solo, pillar), Sound::ListenerWounded),
            1
        );
        close(&mut solo);
        solo = reopen(data.path());

        solo.place::<Player>(floor_by(&solo, &pillars[2], 1.2));
        solo.place::<Listener>(floor_by(&solo, &pillars[2], 12.0));
        let mut fastest = 0f32;
        solo.until("it charges to within reach", 90, |solo| {
            solo.app.world_mut().write_message(Act::Call);
            let body = solo.body::<Listener>();
            fastest = fastest.max(body.velocity.xz().length());
            fastest > 3.0 && body.feet.distance(solo.body::<Player>().feet) < 3.5
        });
        speeds.push(fastest);
    }
    assert!(6.2 < speeds[0] && speeds[0] < speeds[1], "{speeds:?}");
    assert_eq!(solo.count::<Flood>(), 0);

    assert_eq!(
        heard(&drop_on_it(&mut solo, &pillars[2]), Sound::ListenerBuried),
        1
    );
    assert_eq!((solo.count::<Listener>(), solo.count::<Flood>()), (0, 1));
    assert_eq!(solo.ride_up(), Outcome::Escaped);
    assert!(solo.campaign().is_won);
}

#[test]
fn a_peaceful_nest_needs_only_digging() {
    let mut solo = Solo::new(nest("peace", Difficulty::Peaceful));
    for pillar in bearing(&solo) {
        thin(&mut solo, &pillar);
    }
    solo.until("all are down", 30, |solo| {
        count(solo, Soundness::Fallen) == 3
    });
    assert_eq!(solo.ride_up(), Outcome::Escaped);
}
