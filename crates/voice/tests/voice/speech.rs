//! Made-up speech, its packets, and measures of what is heard.

use std::{f32::consts::TAU, sync::LazyLock};

use serde::{Deserialize, Serialize};
use underhush_voice::{Encoder, Gate, Packet};

pub const RATE: u32 = 48_000;

/// Samples in a packet.
pub const FRAME: usize = 960;

/// Seconds from the start of one syllable to the start of the next.
pub const BEAT: f64 = 0.5;

/// Seconds from the start of a beat to the middle of its syllable.
pub const MIDDLE: f64 = 0.2;

/// An "ah" with the pitch and loudness that `shape` gives for each time in seconds.
fn voiced(rate: u32, seconds: f32, shape: impl Fn(f32) -> (f32, f32)) -> Vec<f32> {
    let resonance = |hz: f32| -> f32 {
        let formants = [(700.0, 1.0), (1200.0, 0.5), (2600.0, 0.15)];
        let near = |(centre, gain): (f32, f32)| gain / (1.0 + ((hz - centre) / 110.0).powi(2));
        formants.into_iter().map(near).sum::<f32>() + 60.0 / hz
    };
    let mut phase = 0.0_f32;
    let sample = |at: usize| {
        let (pitch, gain) = shape(at as f32 / rate as f32);
        phase = (phase + pitch / rate as f32).fract();
        let harmonic = |n: f32| resonance(n * pitch) * (TAU * n * phase + 0.3 * n * n).sin();
        0.06 * gain * (1..24_u8).map(f32::from).map(harmonic).sum::<f32>()
    };
    (0..(seconds * rate as f32) as usize).map(sample).collect()
}

/// One syllable of 200 ms to each [`BEAT`], with a pitch that falls through 140 Hz.
pub fn syllables(rate: u32, seconds: f32) -> Vec<f32> {
    voiced(rate, seconds, |time| {
        let off = time % BEAT as f32 - MIDDLE as f32;
        let gain = ((0.1 - off.abs()) / 0.02).clamp(0.0, 1.0);
        (140.0 - 100.0 * off, gain)
    })
}

pub fn encode(rate: u32, samples: &[f32]) -> Vec<Packet> {
    Encoder::new(rate).encode(samples, Gate::Open).collect()
}

/// A packet as a peer could write it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Wire {
    pub spurt: u16,
    pub index: u32,
    pub quietness: u8,
    pub payload: Vec<u8>,
}

impl Wire {
    pub fn of(packet: &Packet) -> Self {
        postcard::from_bytes(&postcard::to_allocvec(packet).unwrap()).unwrap()
    }

    pub fn read(&self) -> postcard::Result<Packet> {
        postcard::from_bytes(&postcard::to_allocvec(self).unwrap())
    }
}

/// [`syllables`] without end. Two seconds are encoded, and then numbered on.
pub fn talk(spurt: u16) -> impl Iterator<Item = Packet> {
    static PACKETS: LazyLock<Vec<Packet>> = LazyLock::new(|| encode(RATE, &syllables(RATE, 2.0)));
    numbered(spurt, PACKETS.iter().cycle())
}

/// A vowel at 150 Hz without end, and with no pause in which to make up time.
pub fn drone() -> impl Iterator<Item = Packet> {
    static PACKETS: LazyLock<Vec<Packet>> = LazyLock::new(|| {
        // Straight into Opus, since the suppressor takes so steady a sound for noise.
        let mut opus =
            opus::Encoder::new(RATE, opus::Channels::Mono, opus::Application::Voip).unwrap();
        // Long enough not to be looped: the seam would be a loss that no numbering shows.
        let samples = voiced(RATE, 21.0, |_| (150.0, 1.0));
        let wires = samples.chunks(FRAME).map(|frame| Wire {
            spurt: 0,
            index: 0,
            quietness: quietness(level(frame) + 0.5),
            payload: opus.encode_vec_float(frame, Packet::MAX_PAYLOAD).unwrap(),
        });
        wires.skip(10).map(|wire| wire.read().unwrap()).collect()
    });
    numbered(0, PACKETS.iter().cycle())
}

/// The quietest that a packet can say it is, and still be at least `db`.
fn quietness(db: f32) -> u8 {
    let says = |quietness| {
        Wire {
            spurt: 0,
            index: 0,
            quietness,
            payload: Vec::new(),
        }
        .read()
        .unwrap()
        .level_db()
    };
    (0..=u8::MAX)
        .rfind(|&quietness| says(quietness) >= db)
        .unwrap()
}

fn numbered<'a>(
    spurt: u16,
    packets: impl Iterator<Item = &'a Packet>,
) -> impl Iterator<Item = Packet> {
    packets.zip(0..).map(move |(packet, index)| {
        let mut wire = Wire::of(packet);
        (wire.spurt, wire.index) = (spurt, index);
        wire.read().unwrap()
    })
}

pub fn energy(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample * sample).sum()
}

pub fn level(samples: &[f32]) -> f32 {
    10.0 * (energy(samples) / samples.len() as f32).log10()
}

/// The level of the loudest 20 ms.
pub fn loudest(samples: &[f32]) -> f32 {
    let levels = samples.chunks_exact(FRAME).map(level);
    levels.fold(f32::NEG_INFINITY, f32::max)
}

/// The frequency from 100 to 200 Hz at which `samples` best repeat.
pub fn pitch(samples: &[f32]) -> f32 {
    let likeness = |lag: &usize| -> f32 {
        let pairs = samples.iter().zip(&samples[*lag..]);
        pairs.map(|(early, late)| early * late).sum()
    };
    let lag = (240..480).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    RATE as f32 / lag.unwrap() as f32
}
