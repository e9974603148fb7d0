//! No packet can be louder than it says, do harm, or make the audio thread allocate.

use assert_no_alloc::{AllocDisabler, assert_no_alloc, violation_count};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use underhush_mixer::Stream;
use underhush_voice::{Packet, Talker};

use crate::{line::*, speech::*};

#[global_allocator]
static ALLOCATOR: AllocDisabler = AllocDisabler;

/// A window of 20 ms can hold the loud ends of two frames, or of three if one was shortened.
const STRADDLE_DB: f32 = 4.0;

#[test]
fn a_shout_that_claims_to_be_a_whisper_is_played_as_one() {
    let lies = drone().take(250).map(|packet| {
        let mut wire = Wire::of(&packet);
        wire.quietness = 50;
        wire.read().unwrap()
    });
    let heard = hear(Line::POOR.carry(0.0, lies), 5.0);
    let level = level(&heard[24_000..]);
    assert!((-52.0..=-50.0).contains(&level), "{level} dB");
    assert!(loudest(&heard) < -50.0 + STRADDLE_DB);
}

#[test]
fn an_oversized_packet_is_refused() {
    let mut wire = Wire::of(&talk(0).next().unwrap());
    wire.payload.resize(Packet::MAX_PAYLOAD, 0);
    assert!(wire.read().is_ok());
    wire.payload.push(0);
    assert!(wire.read().is_err());
}

#[test]
fn random_bytes_are_refused_or_make_a_small_packet() {
    let mut random = Pcg32::seed_from_u64(2);
    let mut accepted = 0;
    for _ in 0..5000 {
        let bytes: Vec<u8> = (0..random.random_range(0..300))
            .map(|_| random.random())
            .collect();
        if let Ok(packet) = postcard::from_bytes::<Packet>(&bytes) {
            assert!((-100.0..=0.0).contains(&packet.level_db()));
            assert!(postcard::to_allocvec(&packet).unwrap().len() <= 130);
            accepted += 1;
        }
    }
    assert!(accepted > 100, "only {accepted} were read");
}

fn damage(packet: &Packet, random: &mut Pcg32) -> Packet {
    let mut wire = Wire::of(packet);
    wire.quietness = random
        .random_range(40..=255_u8)
        .min(random.random_range(40..80));
    match random.random_range(0..60) {
        0 => wire.spurt = random.random(),
        1 => wire.index = [0, u32::MAX, random.random()][random.random_range(0..3)],
        2..6 => wire.index = wire.index.wrapping_add_signed(random.random_range(-30..30)),
        6..12 => wire.payload.truncate(random.random_range(0..10)),
        12..24 => wire.payload[0] = random.random(),
        24..50 => {
            wire.payload.resize(Packet::MAX_PAYLOAD, 0);
            random.fill(&mut wire.payload[1..]);
        }
        _ => {}
    }
    wire.read().unwrap()
}

#[test]
fn damaged_packets_stay_quiet_allocate_nothing_and_are_forgotten() {
    for seed in 0..8 {
        let mut random = Pcg32::seed_from_u64(seed);
        let damaged = talk(3).take(500).map(|packet| damage(&packet, &mut random));
        let mut deliveries = Line::POOR.carry(0.0, damaged);
        let flood = talk(3)
            .take(2000)
            .map(|packet| damage(&packet, &mut random));
        deliveries.extend(flood.map(|packet| (5.0, packet)));
        deliveries.extend(Line::POOR.carry(11.0, talk(3).take(350)));

        let (talker, mut feed) = Talker::new();
        let heard = hear_through(talker, deliveries, 19.0, |buffer| {
            assert_no_alloc(|| feed.fill(buffer));
        });
        assert_eq!(violation_count(), 0);
        assert!(heard.iter().all(|sample| sample.is_finite()));
        let loudest = loudest(&heard[..11 * 48_000]);
        assert!((-50.0..-40.0 + STRADDLE_DB).contains(&loudest), "{loudest}");
        let delays = Line::POOR.delays(11.0, 14, &heard);
        assert!(delays[10..].iter().all(|&ms| ms < 150.0), "{delays:?}");
    }
}
