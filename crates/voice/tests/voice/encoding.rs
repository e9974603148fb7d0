//! What the encoder sends, and when it sends nothing.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use underhush_voice::{Encoder, Gate, Packet, SILENCE_DB, WHISPER_DB};

use crate::{line::*, speech::*};

#[test]
fn packets_are_made_only_while_the_key_is_down() {
    let (mut encoder, second) = (Encoder::new(RATE), syllables(RATE, 1.0));
    for (gate, count) in [(Gate::Shut, 0), (Gate::Open, 50), (Gate::Shut, 0)] {
        assert_eq!(encoder.encode(&second, gate).count(), count);
        assert_eq!(encoder.is_live(), count > 0);
    }
    assert_eq!(encoder.level_db(), SILENCE_DB);
}

#[test]
fn nothing_of_one_press_is_left_for_the_next() {
    let mut encoder = Encoder::new(44_100);
    let cut_short = &syllables(44_100, 0.5)[..9000];
    assert!(encoder.encode(cut_short, Gate::Open).count() > 0);
    assert_eq!(encoder.encode(cut_short, Gate::Shut).count(), 0);
    // Declared as loud, so that the talker hides nothing.
    let packets = encoder.encode(&[0.0; 9000], Gate::Open).map(|packet| {
        assert_eq!(packet.level_db(), SILENCE_DB);
        let mut wire = Wire::of(&packet);
        wire.quietness = 0;
        wire.read().unwrap()
    });
    assert!(loudest(&hear(on_time(0.0, packets), 0.5)) < -80.0);
}

#[test]
fn an_open_microphone_sends_speech_and_400_ms_after_it() {
    let mut encoder = Encoder::new(RATE);
    let mut samples = syllables(RATE, 0.5);
    samples.resize(96_000, 0.0);
    let count = encoder.encode(&samples, Gate::Above(WHISPER_DB)).count();
    assert!((29..=32).contains(&count), "{count} packets for 600 ms");
    assert!(!encoder.is_live());
}

#[test]
fn the_highest_threshold_meters_and_sends_nothing() {
    let (mut encoder, samples) = (Encoder::new(RATE), syllables(RATE, 0.26));
    assert!(encoder.encode(&samples, Gate::Above(WHISPER_DB)).count() > 0);
    assert_eq!(encoder.encode(&samples, Gate::Above(0.0)).count(), 0);
    assert!((encoder.level_db() - loudest(&samples)).abs() < 4.0);
}

#[test]
fn speech_keeps_its_pitch_level_and_pace_from_any_rate() {
    let said = loudest(&syllables(RATE, 0.5));
    for rate in [8_000, 22_050, 44_100, 48_000, 96_000] {
        let mut encoder = Encoder::new(rate);
        let samples = syllables(rate, 1.01);
        let buffers = samples.chunks(317);
        let packets: Vec<_> = buffers
            .flat_map(|buffer| encoder.encode(buffer, Gate::Open))
            .collect();
        assert_eq!(packets.len(), 50, "at {rate} Hz");
        let declared = packets.iter().map(Packet::level_db).fold(-100.0, f32::max);
        assert!((declared - said).abs() < 3.0, "{declared} dB at {rate} Hz");
        let heard = hear(on_time(0.0, packets.into_iter()), 1.2);
        assert!((loudest(&heard) - said).abs() < 3.0, "at {rate} Hz");
        let pitch = pitch(&heard[24_000..]);
        assert!((pitch - 140.0).abs() < 10.0, "{pitch} Hz at {rate} Hz");
    }
}

#[test]
fn a_fan_is_taken_out_and_speech_over_it_is_not() {
    let mut random = Pcg32::seed_from_u64(1);
    let mut rumble = 0.0;
    let mut fan = || {
        rumble = 0.95 * rumble + random.random_range(-0.005..0.005);
        rumble
    };
    let mut samples: Vec<f32> = (0..144_000).map(|_| fan()).collect();
    let (noise, speech) = (level(&samples), syllables(RATE, 1.0));
    for (sample, speech) in samples[96_000..].iter_mut().zip(&speech) {
        *sample += speech;
    }
    let heard = hear(on_time(0.0, encode(RATE, &samples).into_iter()), 3.2);
    let (left, change) = (
        level(&heard[48_000..96_000]),
        loudest(&heard) - loudest(&speech),
    );
    println!("noise from {noise:.0} to {left:.0} dB, speech changed by {change:.1} dB");
    assert!(left < noise - 15.0 && change.abs() < 3.0);
}

#[test]
fn broken_samples_leave_no_mark() {
    let mut samples = [f32::NAN, f32::INFINITY, f32::MIN, 1e-42].repeat(1200);
    let speech = syllables(RATE, 1.5);
    samples.extend(&speech);
    let heard = hear(on_time(0.0, encode(RATE, &samples).into_iter()), 1.8);
    assert!(heard.iter().all(|sample| sample.is_finite()));
    assert!((loudest(&heard[48_000..]) - loudest(&speech)).abs() < 3.0);
}

#[test]
fn speech_takes_under_four_kilobytes_a_second() {
    let sizes = talk(u16::MAX).take(100);
    let sizes = sizes.map(|packet| postcard::to_allocvec(&packet).unwrap().len());
    let per_second = sizes.sum::<usize>() / 2;
    assert!(per_second < 4000, "{per_second} bytes");
}
