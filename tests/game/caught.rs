//! The larder, the way out of it, stale air, and the debrief.

use bevy::prelude::*;
use underhush::protocol::{
    Act, Countdown, Dead, Debrief, Difficulty, Helpless, Listener, Noise, Outcome, Player, Sound,
    StaleAir, Tally,
};
use underhush_cave::{Edit, Material};

use crate::{
    listener::awake,
    solo::{Solo, heard, small},
};

/// The seconds from the shriek to the strike.
fn call_until_caught(solo: &mut Solo) -> f32 {
    let before = solo.all::<Tally>()[0].catches;
    let mut since_shriek = None;
    for _ in 0..2000 {
        let noises: Vec<Noise> = solo.act(Act::Call, 0.099);
        since_shriek = since_shriek.map(|seconds| seconds + 0.1);
        if heard(&noises, Sound::ListenerShriek) > 0 {
            since_shriek = Some(0.0);
        }
        if solo.all::<Tally>()[0].catches > before {
            return since_shriek.expect("it shrieks first");
        }
    }
    panic!("someone who calls without end is caught");
}

fn walled_in(seed: &str) -> Solo {
    let mut solo = awake(seed, Difficulty::Normal, 20.0);
    assert!(call_until_caught(&mut solo) >= 2.0);
    assert_eq!(solo.all::<Helpless>(), [Helpless::Dragged]);
    solo.until("they are walled in", 30, |solo| {
        solo.all::<Helpless>() == [Helpless::Bound]
    });
    solo.play(2.0);
    let eye = solo.body::<Player>().eye();
    assert!(solo.field().is_enclosed(eye, 10.0) && !solo.field().is_rock(eye));
    solo
}

fn heave(solo: &mut Solo, seconds: f64) {
    solo.intent.dig = true;
    solo.play(seconds);
    solo.intent.dig = false;
    solo.play(0.1);
}

#[test]
fn a_lone_player_gets_free_by_timing_and_not_by_haste_and_the_second_catch_is_the_last() {
    let mut solo = walled_in("larder");
    for seconds in [0.2, 1.6].repeat(5) {
        heave(&mut solo, seconds);
    }
    assert_eq!(solo.all::<Helpless>(), [Helpless::Bound]);
    (0..5).for_each(|_| heave(&mut solo, 1.1));
    assert_eq!(solo.all::<Helpless>(), []);

    let hall = solo.layout().halls[1].floor;
    solo.place::<Player>(hall);
    assert!(call_until_caught(&mut solo) >= 2.0);
    solo.play(0.2);
    assert_eq!(
        (solo.all::<Dead>(), solo.all::<Outcome>()),
        (vec![Dead::Caught], vec![Outcome::Lost])
    );

    let world = solo.app.world_mut();
    let debrief = world.query::<&Debrief>().single(world).unwrap();
    let giveaways: Vec<_> = debrief
        .catches
        .iter()
        .map(|catch| catch.giveaway.map(|(sound, _)| sound))
        .collect();
    assert_eq!(giveaways, [Some(Sound::Call); 2]);
    let last_seen = debrief
        .trails
        .iter()
        .rfind(|trail| trail.of.is_some())
        .unwrap()
        .points
        .last()
        .unwrap();
    assert!(Vec2::from(last_seen.map(f32::from)).distance(hall.xz()) < 4.0);
}

#[test]
fn a_larder_holds_two_minutes_of_air() {
    let mut solo = walled_in("air");
    assert!((115..=120).contains(&*solo.all::<Countdown>()[0]));
    let (seconds, _) = solo.until("the air is gone", 130, |solo| solo.count::<Dead>() == 1);
    assert!((116.0..121.0).contains(&seconds), "{seconds} s");
    assert_eq!(solo.all::<Dead>(), [Dead::Smothered]);
}

#[test]
fn a_merciless_catch_has_no_larder() {
    let mut solo = awake("merciless", Difficulty::Merciless, 20.0);
    call_until_caught(&mut solo);
    assert_eq!(solo.all::<Dead>(), [Dead::Caught]);
}

#[test]
fn sealed_air_brings_on_coughing_after_45_s_unless_the_descent_is_peaceful() {
    for (difficulty, coughs) in [(Difficulty::Normal, true), (Difficulty::Peaceful, false)] {
        let mut solo = Solo::new(small("stale", difficulty));
        solo.clear::<Listener>();
        let hole = vec3(4.0, 4.0, 4.0);
        solo.edit(Edit::hollow(hole, 1.6));
        solo.place::<Player>(hole - Vec3::Y);
        solo.edit(Edit::fill(hole + Vec3::X * 1.6, 0.5, Material::Clay));
        assert_eq!(heard(&solo.play(43.0), Sound::Cough), 0);
        assert_eq!(heard(&solo.play(12.0), Sound::Cough) >= 2, coughs);
        assert_eq!(solo.count::<StaleAir>(), usize::from(coughs));
    }
}
