//! Plays any run of speech packets, with any gaps between them.
//!
//! An input is packets as they are sent, each after a byte that says how long it is in coming.

#![no_main]

use libfuzzer_sys::fuzz_target;
use underhush_fuzz::seed;
use underhush_mixer::{SAMPLE_RATE, Stream};
use underhush_voice::{Encoder, Gate, Packet, Talker};

/// 5 ms.
const BLOCK: usize = 240;

fuzz_target!(init: record(), |input: &[u8]| hear(input));

fn hear(mut input: &[u8]) {
    let (mut talker, mut feed) = Talker::new();
    let mut play = |blocks: u8| {
        for _ in 0..blocks {
            let mut block = [0.0; BLOCK];
            feed.fill(&mut block);
            assert!(block.iter().all(|sample| sample.is_finite()));
        }
    };
    while let Ok(((wait, packet), rest)) = postcard::take_from_bytes::<(u8, Packet)>(input) {
        play(wait % 16);
        talker.receive(packet);
        input = rest;
    }
    play(40);
}

fn record() {
    let glide = |sample: u32| 0.2 * (0.02 * sample as f32 * (1.0 + sample as f32 / 3e4)).sin();
    let samples: Vec<_> = (0..SAMPLE_RATE / 4).map(glide).collect();
    let packets = Encoder::new(SAMPLE_RATE).encode(&samples, Gate::Open);
    let sent =
        packets.flat_map(|packet| postcard::to_allocvec(&(4u8, packet)).expect("it encodes"));
    seed(&sent.collect::<Vec<_>>());
}
