//! What a crew does for those whom the Listener takes.

use bevy::prelude::*;
use underhush::{
    bot::Style,
    protocol::{
        Act, Audible, Cage, Dead, Difficulty, Gaze, Helpless, Husk, Intent, Listener, Motion,
        Outcome, Roost, Slack, Sound, Tolled,
    },
    sim::{LocalPlayer, Rouse},
};
use underhush_art::lift::BELL;
use underhush_cave::walk::Body;

use super::party::{Party, all, count};

#[test]
fn a_friend_finds_the_larder_by_ear_and_digs_them_out() {
    let mut party = Party::landed("rescue", 2, Difficulty::Normal);
    let hall = party.cave().halls[1].floor;
    party.place(0, hall);
    let world = party.host.world_mut();
    let mut lesser = world.query_filtered::<Entity, Or<(With<Husk>, With<Roost>)>>();
    for creature in lesser.iter(world).collect::<Vec<_>>() {
        world.despawn(creature);
    }
    let listener = world
        .query_filtered::<Entity, With<Listener>>()
        .single(world)
        .unwrap();
    world
        .entity_mut(listener)
        .insert(Motion(Body::at(hall + Vec3::X)));
    world.trigger(Rouse);

    party.until("they know that they are walled in", |party| {
        party.guests[0].send(Act::Call);
        all::<Helpless, With<LocalPlayer>>(&mut party.guests[0].app) == [Helpless::Bound]
    });
    party.host.world_mut().despawn(listener);
    party.play(2.0);
    assert!(party.guests[0].body().unwrap().feet.distance(party.feet(0)) < 0.1);
    assert_eq!(
        count::<Slack>(&mut party.host),
        0,
        "with a friend free, they must wait"
    );

    party.join_as_bot("Rescuer", Style::Careful);
    party.await_boarding();
    party.place(2, hall);
    party.until("they are free", |party| {
        party.guests[0].send(Act::Call);
        !party.player(0).contains::<Helpless>()
    });
    assert_eq!(count::<Dead>(&mut party.host), 0);
}

#[test]
fn an_echo_knocks_every_twenty_seconds_and_the_bell_brings_it_back() {
    let mut party = Party::landed("echo", 2, Difficulty::Peaceful);
    party.player(1).insert(Dead::Caught);
    party.play(1.0);
    let mut knocks = 0;
    for _ in 0..22 * 60 {
        party.guests[1].send(Act::Knock);
        party.tick();
        let noises = party.guests[0].drain::<Audible>();
        knocks += noises
            .iter()
            .filter(|noise| noise.sound == Sound::EchoKnock)
            .count();
    }
    assert_eq!((knocks, count::<Outcome>(&mut party.host)), (2, 0));

    let cage = all::<Transform, With<Cage>>(&mut party.host)[0];
    for echoes in [0, 1] {
        party.place(0, cage.translation);
        party.play(1.0);
        let gaze = Gaze::along(cage * BELL - party.guests[0].body().unwrap().eye());
        party.guests[0].intent = Some(Intent { gaze, ..default() });
        party.guests[0].send(Act::Use);
        party.play(1.5);
        assert_eq!(
            count::<Dead>(&mut party.guests[1].app),
            echoes,
            "it cannot be rung twice running"
        );
        assert_eq!(count::<Tolled>(&mut party.guests[0].app), 1);
        party.player(1).insert(Dead::Caught);
    }
}
