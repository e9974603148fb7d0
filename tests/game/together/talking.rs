//! Chat, pings and voice reach whom they should.

use std::f32::consts::TAU;

use bevy::prelude::*;
use underhush::protocol::{
    Act, Audible, Dead, Difficulty, Listener, Mood, Ping, Request, Said, Sound, Speak, Speech,
};
use underhush_voice::{Encoder, Gate, Packet};

use super::party::{Party, all, one};

/// A second of a vowel with a wavering pitch, which noise suppression takes for a voice.
fn vowel(amplitude: f32) -> Vec<Packet> {
    let samples: Vec<_> = (0..48_000)
        .map(|index| {
            let seconds = index as f32 / 48e3;
            let phase = TAU * 140.0 * seconds + 5.0 * (TAU * 3.0 * seconds).sin();
            (1..12)
                .map(|n| (n as f32 * phase).sin() / n as f32)
                .sum::<f32>()
                * amplitude
        })
        .collect();
    Encoder::new(48_000).encode(&samples, Gate::Open).collect()
}

/// How many of the speaker's packets each guest is sent, and all that the first of them hears.
fn speak(party: &mut Party, speaker: usize, amplitude: f32) -> (Vec<usize>, Vec<Sound>) {
    let mut packets = vowel(amplitude).into_iter();
    let (mut received, mut sounds) = (vec![0; party.guests.len()], Vec::new());
    for _ in 0..240 {
        if let Some(packet) = packets.next() {
            party.guests[speaker].send(Speak(packet));
        }
        party.tick();
        for (guest, received) in party.guests.iter_mut().zip(&mut received) {
            *received += guest.drain::<Speech>().len();
        }
        sounds.extend(
            party.guests[0]
                .drain::<Audible>()
                .iter()
                .map(|noise| noise.sound),
        );
    }
    (received, sounds)
}

fn hearers(party: &mut Party, speaker: usize) -> Vec<bool> {
    let (received, _) = speak(party, speaker, 0.05);
    assert!(
        received.iter().all(|&packets| packets == 0 || packets > 35),
        "{received:?}"
    );
    received.iter().map(|&packets| packets > 0).collect()
}

#[test]
fn a_voice_is_sent_to_all_in_a_lobby_and_only_to_those_in_earshot_below() {
    let mut party = Party::new();
    for name in ["Speaker", "Near", "Far"] {
        party.join(name);
    }
    assert_eq!(hearers(&mut party, 0), [false, true, true]);

    party.descend("earshot", 3, Difficulty::Peaceful);
    party.land();
    party.place(2, party.cave().pockets[4].centre - Vec3::Y * 0.6);
    assert_eq!(hearers(&mut party, 0), [false, true, false]);

    party.player(2).insert(Dead::Fell);
    assert_eq!(
        hearers(&mut party, 2),
        [false; 3],
        "the living do not hear the dead"
    );
    let beside = party.feet(1);
    party.place(2, beside);
    assert_eq!(
        hearers(&mut party, 1),
        [true, false, true],
        "an echo hears those that it is near"
    );
}

#[test]
fn a_voice_is_heard_again_after_a_rejoin() {
    let mut party = Party::landed("again", 2, Difficulty::Peaceful);
    party.guests[1].leave();
    party.play(2.0);
    party.join("Guest 1");
    party.await_boarding();
    assert_eq!(hearers(&mut party, 2), [true, false, false]);
    assert_eq!(hearers(&mut party, 0), [false, false, true]);
}

#[test]
fn a_stone_answers_a_shout_and_not_a_whisper() {
    let mut party = Party::landed("shout", 1, Difficulty::Peaceful);
    for (amplitude, answers) in [(0.004, false), (0.4, true)] {
        let (_, sounds) = speak(&mut party, 0, amplitude);
        assert_eq!(sounds.contains(&Sound::Answer(0)), answers, "{sounds:?}");
    }
}

#[test]
fn the_listener_wakes_at_a_voice_and_not_at_a_whisper() {
    let mut party = Party::landed("waking", 1, Difficulty::Normal);
    let terrain = party.host.world().resource::<underhush::sim::Terrain>();
    let lair = party.cave().lair;
    let places = terrain.navigation.places_near(lair, 6.0).into_iter();
    let beside = places
        .filter(|place| place.distance(lair) > 5.0)
        .find(|place| terrain.field.sees(lair + Vec3::Y, *place + Vec3::Y));
    party.place(0, beside.unwrap());
    for (amplitude, sleeps) in [(0.003, true), (0.1, false)] {
        speak(&mut party, 0, amplitude);
        assert_eq!(
            one::<Listener>(&mut party.guests[0].app).mood == Mood::Dormant,
            sleeps
        );
    }
}

#[test]
fn chat_arrives_as_plain_text_and_no_faster_than_anyone_types() {
    let mut party = Party::new();
    party.join("Typist");
    party.join("Reader");
    party.guests[0].send(Request::Say(" <b>hi</b>\u{1b}\n there ".into()));
    (0..20).for_each(|_| party.guests[0].send(Request::Say("ж".repeat(500))));
    let mut lines = Vec::new();
    for _ in 0..120 {
        party.tick();
        lines.extend(
            party.guests[1]
                .drain::<Said>()
                .into_iter()
                .map(|said| said.text),
        );
    }
    assert_eq!(lines[0], "<b>hi</b> there");
    assert_eq!(lines[1..], vec!["ж".repeat(Said::LONGEST); 4]);
}

#[test]
fn a_ping_is_shown_to_the_crew_for_a_while() {
    let mut party = Party::landed("ping", 2, Difficulty::Peaceful);
    party.guests[0].send(Act::Point);
    party.play(1.0);
    assert_eq!(
        one::<Ping>(&mut party.guests[1].app).by,
        party.guests[0].seat()
    );
    party.play(9.0);
    assert!(all::<Ping, ()>(&mut party.guests[1].app).is_empty());
}
