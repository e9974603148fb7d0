//! Smears each sound into a short dense burst, so that a tail has no grain at its start.

use crate::dsp::{Block, samples};

/// Each stage's delay, as a share of the time between reflections.
const STAGES: [f32; 4] = [0.029, 0.047, 0.079, 0.127];

const FEEDBACK: f32 = 0.6;

/// An offset, far below hearing, that keeps all that follows clear of slow denormal numbers.
const FLOOR: f32 = 1e-20;

/// All-pass filters in a row: they scatter phase, and colour nothing.
pub(super) struct Diffuser([AllPass; STAGES.len()]);

struct AllPass {
    memory: Box<[f32]>,
    next: usize,
}

impl Diffuser {
    pub fn new(flight: f32) -> Self {
        Self(STAGES.map(|share| AllPass {
            memory: vec![0.0; samples(share * flight) | 1].into(),
            next: 0,
        }))
    }

    pub fn diffuse(&mut self, block: &mut Block) {
        for AllPass { memory, next } in &mut self.0 {
            for sample in block.iter_mut() {
                let stored = *sample + FLOOR + FEEDBACK * memory[*next];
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
