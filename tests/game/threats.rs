//! Husks and roosts.

use bevy::prelude::*;
use underhush::protocol::{
    Act, Difficulty, Health, Helpless, Husk, HuskSound, Listener, Outcome, Player, Roost, Sound,
    Tool,
};

use crate::solo::{Solo, heard, small};

/// A cave in which the only creature is one of this kind, and where that is.
fn alone_with<C: Component>() -> (Solo, Vec3) {
    let mut solo = Solo::new(small("threats", Difficulty::Normal));
    solo.clear::<Listener>();
    let world = solo.app.world_mut();
    let (kept, place) = world
        .query_filtered::<(Entity, &Transform), With<C>>()
        .iter(world)
        .next()
        .unwrap();
    let at = place.translation;
    let mut others = world.query_filtered::<Entity, Or<(With<Husk>, With<Roost>)>>();
    for other in others
        .iter(world)
        .filter(|&other| other != kept)
        .collect::<Vec<_>>()
    {
        world.despawn(other);
    }
    (solo, at)
}

fn beside_a_husk() -> Solo {
    let (mut solo, husk) = alone_with::<Husk>();
    let there = solo.floor_near(husk, 4.0);
    solo.place::<Player>(there);
    solo.play(3.0);
    assert_eq!(
        solo.all::<Husk>(),
        [Husk::Slumped],
        "silence leaves it lying"
    );
    solo
}

#[test]
fn a_husk_rises_at_a_noise_and_three_blows_kill_it() {
    let mut solo = beside_a_husk();
    solo.act(Act::Knock, 1.0);
    let mut sounds = Vec::new();
    for _ in 0..3 {
        solo.until("it closes in", 15, |solo| {
            solo.app.world_mut().write_message(Act::Call);
            solo.body::<Husk>()
                .feet
                .distance(solo.body::<Player>().feet)
                < 1.9
        });
        let chest = solo.body::<Husk>().feet + Vec3::Y;
        solo.look_at(chest);
        sounds.extend(solo.wield(Tool::Pick, 0.6));
    }
    assert_eq!(heard(&sounds, Sound::Husk(HuskSound::Hit)), 2);
    assert_eq!(solo.all::<Husk>(), [Husk::Dead]);
    assert_eq!(
        solo.all::<Health>()[0].0,
        1.0,
        "each blow broke its wind-up"
    );
}

#[test]
fn a_lone_player_who_is_struck_down_rises_once() {
    let mut solo = beside_a_husk();
    let wait_for = |solo: &mut Solo, what, done: fn(&mut Solo) -> bool| {
        solo.until(what, 60, |solo| {
            solo.app.world_mut().write_message(Act::Call);
            done(solo)
        })
    };
    let (_, noises) = wait_for(&mut solo, "they are down", |solo| {
        solo.all::<Helpless>() == [Helpless::Down]
    });
    assert!(heard(&noises, Sound::Husk(HuskSound::WindUp)) >= 3);
    assert_eq!(solo.all::<Outcome>(), []);
    wait_for(&mut solo, "they get up", |solo| {
        solo.count::<Helpless>() == 0
    });
    wait_for(&mut solo, "the descent is lost", |solo| {
        solo.all::<Outcome>() == [Outcome::Lost]
    });
}

#[test]
fn a_roost_stirs_and_then_shrieks_at_a_lamp_and_not_in_the_dark() {
    let (mut solo, perch) = alone_with::<Roost>();
    let floor = solo
        .field()
        .raycast(perch - Vec3::Y, Vec3::NEG_Y, 20.0)
        .unwrap()
        .point;
    solo.act(Act::SwitchLamp, 0.1);
    solo.place::<Player>(floor);
    solo.look_at(perch);
    assert!(
        solo.play(6.0)
            .iter()
            .all(|noise| !matches!(noise.sound, Sound::RoostRustle | Sound::RoostShriek))
    );

    let warning = solo.act(Act::SwitchLamp, 1.5);
    assert_eq!(
        (
            heard(&warning, Sound::RoostRustle),
            heard(&warning, Sound::RoostShriek)
        ),
        (1, 0)
    );
    assert_eq!(heard(&solo.play(10.0), Sound::RoostShriek), 1);
}
