//! Puts one signal in one direction around the head.
//!
//! The delay between the ears is applied here, to each signal. The bus's filters then carry no
//! delay, so sharing a signal among three of them blends their colours and cannot comb.

use std::array;

use glam::Vec3;

use super::Mix;
use crate::{
    dsp::{BLOCK, Block, Ramp},
    output::{EAR_LEAD, Share, shares},
};

/// Samples kept from the last block, for the later ear.
const HISTORY: usize = 2 * EAR_LEAD + 1;

/// Samples that an ear's delay may move in a block. A flick of the mouse then bends pitch by at
/// most 13 cents, as the fastest turn of a real head does.
const MAX_SLEW: f32 = 1.0;

#[derive(Clone, Copy)]
struct Place {
    shares: [Share; 3],
    delays: [f32; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Panner {
    history: [f32; HISTORY],
    last: Option<Place>,
}

impl Panner {
    pub const NEW: Self = Self {
        history: [0.0; HISTORY],
        last: None,
    };

    /// Adds `input` to the mix, moving to `direction`, in the head's axes, within the block.
    pub fn pan(&mut self, input: &Block, direction: Vec3, mix: &mut Mix) {
        let shares = shares(direction);
        let mut to = Place {
            shares,
            delays: mix.ears.delays(&shares),
        };
        let from = self.last.unwrap_or(to);
        for (to, from) in to.delays.iter_mut().zip(from.delays) {
            *to = to.clamp(from - MAX_SLEW, from + MAX_SLEW);
        }
        self.last = Some(to);

        let mut signal = [0.0; HISTORY + BLOCK];
        signal[..HISTORY].copy_from_slice(&self.history);
        signal[HISTORY..].copy_from_slice(input);
        self.history.copy_from_slice(&signal[BLOCK..]);
        let ears = [0, 1].map(|ear| delayed(&signal, from.delays[ear], to.delays[ear]));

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

/// The block at the end of `signal`, late by a number of samples that moves from `from` to `to`.
#[inline]
fn delayed(signal: &[f32; HISTORY + BLOCK], from: f32, to: f32) -> Block {
    let reader = |delay: f32| {
        let whole = delay as u32;
        let fraction = delay - whole as f32;
        let window = &signal[HISTORY - 1 - whole as usize..][..=BLOCK];
        move |i: usize| window[i + 1] + (window[i] - window[i + 1]) * fraction
    };
    let (from, to) = (reader(from), reader(to));
    array::from_fn(|i| {
        Ramp {
            from: from(i),
            to: to(i),
        }
        .at(i)
    })
}
