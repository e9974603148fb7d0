//! The late field: a feedback delay network of the room's size, heard from all around.
//!
//! A network cannot change size without bending the pitch of what rings in it. So there is one of
//! each size, the room picks which is fed, and the one left behind rings out and then sleeps.

mod damping;
mod diffuser;
mod network;

use std::array;

use glam::Vec3;
use underhush_acoustics::{Room, SPEED_OF_SOUND};

use self::network::{Network, OUTPUTS};
use super::{Mix, panner::Panner};
use crate::dsp::{Glide, SILENCE, bounded, peak};

/// The shortest and the longest decay, in seconds.
const MIN_RT60: f32 = 0.05;
pub(crate) const MAX_RT60: f32 = 60.0;

/// Each network's mean free path in metres, and the seed of its delays. Any seed decays at the
/// right rate; these also do so most evenly in the low octaves, where a tail has few modes.
///
/// A smaller network would have too few modes, and flutter.
const SIZES: [(f32, u64); 4] = [(6.5, 305), (10.0, 70), (16.0, 68), (25.0, 35)];

/// How much nearer, as a ratio, another size must be to take over from the present one.
const LOYALTY: f32 = 1.15;

/// With more flights than this in a decay, single modes stand out and the tail sounds metallic.
const MOST_FLIGHTS: f32 = 130.0;

/// With fewer flights than this in a decay, the tail is over before it is dense.
const FEWEST_FLIGHTS: f32 = 6.0;

/// Blocks that a change of room takes: 256 ms. Any faster, and the filters' steps buzz in the tail.
const ROOM_BLOCKS: u32 = 96;

pub(super) struct Reverb {
    networks: Vec<Network>,
    fed: usize,
    /// Decibels lost each second, by band.
    decay: Glide<Vec3>,
    /// Directions in the head's axes, with their panners.
    speakers: [(Vec3, Panner); OUTPUTS],
}

impl Reverb {
    pub fn new() -> Self {
        let network = |(metres, seed)| Network::new(metres / SPEED_OF_SOUND, seed);
        Self {
            networks: SIZES.map(network).into(),
            fed: 0,
            decay: Glide::at(Vec3::ZERO),
            speakers: array::from_fn(|index| (speaker_direction(index), Panner::NEW)),
        }
    }

    pub fn is_silent(&self) -> bool {
        self.networks.iter().all(Network::is_asleep)
    }

    /// Turns the mix's late field into sound on its directional bus.
    pub fn render(&mut self, room: &Room, mix: &mut Mix) {
        let sounding = peak(mix.late.as_flattened()) > 0.0;
        let fresh = self.is_silent();
        if fresh && !sounding {
            return;
        }
        let rt60 = Vec3::from(room.rt60.map(|rt60| bounded(rt60, MIN_RT60, MAX_RT60)));
        let blocks = if fresh { 0 } else { ROOM_BLOCKS };
        self.choose_size(room.mean_free_path, rt60, if fresh { 1.0 } else { LOYALTY });
        self.decay.aim(60.0 / rt60, blocks);
        let decay = self.decay.advance().to;

        let mut outputs = [SILENCE; OUTPUTS];
        for (index, network) in self.networks.iter_mut().enumerate() {
            network.feed(index == self.fed, blocks);
            network.render(sounding.then_some(&mix.late), decay, &mut outputs);
        }
        for ((direction, panner), output) in self.speakers.iter_mut().zip(&outputs) {
            panner.pan(output, *direction, mix);
        }
    }

    fn choose_size(&mut self, mean_free_path: f32, rt60: Vec3, loyalty: f32) {
        let metres = rt60.y * SPEED_OF_SOUND;
        let wanted = bounded(
            mean_free_path,
            metres / MOST_FLIGHTS,
            metres / FEWEST_FLIGHTS,
        );
        let misfit = |index: usize| {
            let ratio = SIZES[index].0 / wanted;
            ratio.max(ratio.recip()) / if index == self.fed { loyalty } else { 1.0 }
        };
        let best = (0..SIZES.len()).min_by(|&a, &b| misfit(a).total_cmp(&misfit(b)));
        self.fed = best.unwrap_or(self.fed);
    }
}

/// Even steps from ear to ear, which make the two ears as alike as a diffuse field does: the same
/// in the bass, and unrelated from about 700 Hz up.
fn speaker_direction(index: usize) -> Vec3 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let across = 1.0 - 2.0 * (index as f32 + 0.5) / OUTPUTS as f32;
    // Mirror pairs keep the two ears equally loud and equally bright.
    let pair = index.min(OUTPUTS - 1 - index);
    let (sin, cos) = (pair as f32 * GOLDEN_ANGLE).sin_cos();
    let around = (1.0 - across * across).sqrt();
    Vec3::new(across, around * sin, around * cos)
}
