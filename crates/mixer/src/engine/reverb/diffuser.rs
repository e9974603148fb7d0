//! Smears each sound into a short dense burst, so that a tail has no grain at its start.

use glam::Vec4;

use crate::dsp::{Biquads, Block, Shape, samples};

/// Each stage's delay, as a share of the time between reflections.
const STAGES: [f32; 4] = [0.029, 0.047, 0.079, 0.127];

const FEEDBACK: f32 = 0.6;

/// An offset, far below hearing, that keeps all that follows clear of slow denormal numbers.
const FLOOR: f32 = 1e-20;

/// The octaves above the top band hold most of a click's energy, and die soonest. Left in, they
/// would make a tail hiss, and its overall decay would be theirs and not the room's.
const BRIGHTEST_HZ: f32 = 5500.0;

/// A low-pass filter, then all-pass filters in a row, which scatter phase and colour nothing.
pub(super) struct Diffuser {
    softener: [Biquads; 2],
    stages: [AllPass; STAGES.len()],
}

struct AllPass {
    memory: Box<[f32]>,
    next: usize,
}

impl Diffuser {
    pub fn new(flight: f32) -> Self {
        Self {
            softener: Shape::steep_low_pass(BRIGHTEST_HZ).map(|shape| Biquads::new([shape; 4])),
            stages: STAGES.map(|share| AllPass {
                memory: vec![0.0; samples(share * flight) | 1].into(),
                next: 0,
            }),
        }
    }

    pub fn diffuse(&mut self, block: &mut Block) {
        let [first, second] = &mut self.softener;
        for sample in block.iter_mut() {
            *sample = second.filter(first.filter(Vec4::splat(*sample + FLOOR))).x;
        }
        for AllPass { memory, next } in &mut self.stages {
            for sample in block.iter_mut() {
                let stored = *sample + FEEDBACK * memory[*next];
                *sample = std::mem::replace(&mut memory[*next], stored) - FEEDBACK * stored;
                *next = if *next + 1 == memory.len() {
                    0
                } else {
                    *next + 1
                };
            }
        }
    }
}
