//! Puts one signal in one direction around the head.
//!
//! The delay between the ears is applied here, to each signal. The bus's filters then carry no
//! delay, so sharing a signal among three of them blends their colours and cannot comb.

use glam::Vec3;

use super::Mix;
use crate::{
    dsp::{BLOCK, Block, Ramp, SILENCE},
    output::{EAR_LEAD, Share, shares},
};

/// Samples kept from the last block, for the later ear.
const HISTORY: usize = 2 * EAR_LEAD + 1;

/// Samples that an ear's delay may move in a block. A flick of the mouse then bends pitch by at
/// most 13 cents, as the fastest turn of a real head does.
const MAX_SLEW: f32 = 1.0;

/// The most that this can change by in a block. A sudden change of pitch would click.
const MAX_SWERVE: f32 = 0.25;

#[derive(Clone, Copy)]
struct Place {
    shares: [Share; 3],
    delays: [f32; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Panner {
    history: [f32; HISTORY],
    last: Option<Place>,
    /// How far each ear's delay moved in the last block.
    slews: [f32; 2],
}

impl Panner {
    pub const NEW: Self = Self {
        history: [0.0; HISTORY],
        last: None,
        slews: [0.0; 2],
    };

    /// Adds `input` to the mix, moving to `direction`, in the head's axes, within the block.
    pub fn pan(&mut self, input: &Block, direction: Vec3, mix: &mut Mix) {
        let shares = shares(direction);
        let mut to = Place {
            shares,
            delays: mix.ears.delays(&shares),
        };
        let from = self.last.unwrap_or(to);
        for ((to, from), slew) in to.delays.iter_mut().zip(from.delays).zip(&mut self.slews) {
            *slew = next_slew(*to - from, *slew);
            *to = (from + *slew).clamp(0.0, 2.0 * EAR_LEAD as f32);
        }
        self.last = Some(to);

        let mut signal = [0.0; HISTORY + BLOCK];
        signal[..HISTORY].copy_from_slice(&self.history);
        signal[HISTORY..].copy_from_slice(input);
        self.history.copy_from_slice(&signal[BLOCK..]);
        let mut ears = [SILENCE; 2];
        for (ear, heard) in ears.iter_mut().enumerate() {
            delay(&signal, from.delays[ear], to.delays[ear], heard);
        }

        let kept = to.shares.iter().map(|share| share.point);
        let left_behind = from.shares.iter().map(|share| share.point);
        let left_behind = left_behind.filter(|&point| to.shares.iter().all(|s| s.point != point));
        for point in kept.chain(left_behind) {
            let weight = Ramp {
                from: from.weight(point),
                to: to.weight(point),
            };
            mix.directional.add(point, &ears, weight);
        }
    }
}

impl Place {
    fn weight(&self, point: usize) -> f32 {
        self.shares
            .iter()
            .find(|share| share.point == point)
            .map_or(0.0, |share| share.weight)
    }
}

/// How far a delay should move that is `gap` samples short of its aim. It brakes as it nears it.
fn next_slew(gap: f32, slew: f32) -> f32 {
    let wanted = if gap.abs() < MAX_SWERVE {
        gap
    } else {
        gap / 2.0
    };
    let wanted = wanted.clamp(-MAX_SLEW, MAX_SLEW);
    slew + (wanted - slew).clamp(-MAX_SWERVE, MAX_SWERVE)
}

/// Gives the block at the end of `signal`, late by a number of samples that moves from `from` to `to`.
fn delay(signal: &[f32; HISTORY + BLOCK], from: f32, to: f32, output: &mut Block) {
    let reader = |delay: f32| {
        let whole = delay as u32;
        let fraction = delay - whole as f32;
        let window = &signal[HISTORY - 1 - whole as usize..][..=BLOCK];
        move |i: usize| window[i + 1] + (window[i] - window[i + 1]) * fraction
    };
    let (from, to) = (reader(from), reader(to));
    for (i, sample) in output.iter_mut().enumerate() {
        let (from, to) = (from(i), to(i));
        *sample = Ramp { from, to }.at(i);
    }
}
