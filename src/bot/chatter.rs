//! A bot that talks, so that a host has speech to pass on and the Listener has it to hear.

use std::f32::consts::TAU;

use bevy::prelude::*;
use underhush_voice::{Encoder, Gate};

use crate::protocol::Speak;

const RATE: u32 = 48_000;
const SECONDS_TALKING: u32 = 2;
const SECONDS_BETWEEN_TURNS: u32 = 6;

pub(super) fn plugin(app: &mut App) {
    app.insert_non_send(Voice {
        encoder: Encoder::new(RATE),
        samples: 0,
    })
    .add_systems(FixedUpdate, talk);
}

struct Voice {
    encoder: Encoder,
    /// Since its turn began.
    samples: u32,
}

fn talk(time: Res<Time>, mut voice: NonSendMut<Voice>, mut speak: MessageWriter<Speak>) {
    let start = voice.samples;
    let end = start + (time.delta_secs() * RATE as f32).round() as u32;
    voice.samples = end % (SECONDS_BETWEEN_TURNS * RATE);
    let packets = if start < SECONDS_TALKING * RATE {
        let samples: Vec<_> = (start..end).map(hum).collect();
        voice.encoder.encode(&samples, Gate::Open)
    } else {
        voice.encoder.encode(&[], Gate::Shut)
    };
    speak.write_batch(packets.map(Speak));
}

/// Syllables on a wavering pitch, since noise suppression would remove a steady tone.
fn hum(sample: u32) -> f32 {
    let time = sample as f32 / RATE as f32;
    let phase = TAU * 130.0 * time + 6.0 * (TAU * 3.0 * time).sin();
    let partials = (1..=8u8).map(|n| (phase * f32::from(n)).sin() / f32::from(n));
    0.1 * (TAU * 2.0 * time).sin().abs() * partials.sum::<f32>()
}
