//! Parameters that move to a new value in a straight line, so that no change clicks.

use glam::{FloatExt, Quat, Vec3};

use super::{BLOCK, Block};

/// How far through its block each sample is. The last is 1.
const PROGRESS: Block = {
    let mut progress = [0.0; BLOCK];
    let mut i = 0;
    while i < BLOCK {
        progress[i] = (i + 1) as f32 / BLOCK as f32;
        i += 1;
    }
    progress
};

/// A value that has values between it and another.
pub(crate) trait Blend: Copy + PartialEq {
    fn blend(self, other: Self, share: f32) -> Self;
}

impl Blend for f32 {
    fn blend(self, other: Self, share: f32) -> Self {
        self.lerp(other, share)
    }
}

impl Blend for Vec3 {
    fn blend(self, other: Self, share: f32) -> Self {
        self.lerp(other, share)
    }
}

impl Blend for Quat {
    fn blend(self, other: Self, share: f32) -> Self {
        self.slerp(other, share).normalize()
    }
}

/// A value on its way to a target, a block at a time.
#[derive(Clone, Copy)]
pub(crate) struct Glide<T> {
    value: T,
    target: T,
    blocks_left: u32,
}

impl<T: Blend> Glide<T> {
    pub fn at(value: T) -> Self {
        Self {
            value,
            target: value,
            blocks_left: 0,
        }
    }

    /// Heads for `target`, to arrive in `blocks`. Aiming at the same target again changes nothing.
    pub fn aim(&mut self, target: T, blocks: u32) {
        if target != self.target {
            self.target = target;
            self.blocks_left = blocks;
        }
    }

    /// Moves on by one block.
    #[inline]
    pub fn advance(&mut self) -> Ramp<T> {
        let from = self.value;
        self.value = match self.blocks_left {
            0 | 1 => self.target,
            blocks => from.blend(self.target, 1.0 / blocks as f32),
        };
        self.blocks_left = self.blocks_left.saturating_sub(1);
        Ramp {
            from,
            to: self.value,
        }
    }

    pub fn value(&self) -> T {
        self.value
    }

    pub fn target(&self) -> T {
        self.target
    }

    /// Whether it has come to rest at `value`.
    pub fn rests_at(&self, value: T) -> bool {
        self.value == value && self.target == value
    }
}

/// The stretch of a glide that one block covers.
#[derive(Clone, Copy)]
pub(crate) struct Ramp<T = f32> {
    pub from: T,
    pub to: T,
}

impl<T: Copy> Ramp<T> {
    /// One that stays at `value`.
    pub fn level(value: T) -> Self {
        Self {
            from: value,
            to: value,
        }
    }
}

impl Ramp {
    /// The value at a sample of the block.
    #[inline(always)]
    pub fn at(self, sample: usize) -> f32 {
        self.from + (self.to - self.from) * PROGRESS[sample]
    }

    /// Multiplies `block` by the ramp.
    #[inline]
    pub fn scale(self, block: &mut Block) {
        for (i, sample) in block.iter_mut().enumerate() {
            *sample *= self.at(i);
        }
    }

    /// Adds `input`, multiplied by the ramp, to `sum`.
    #[inline]
    pub fn mix(self, input: &Block, sum: &mut Block) {
        for i in 0..BLOCK {
            sum[i] += input[i] * self.at(i);
        }
    }
}

impl Ramp<Vec3> {
    /// The ramp of each band's gain.
    #[inline]
    pub fn bands(self) -> [Ramp; 3] {
        [0, 1, 2].map(|band| Ramp {
            from: self.from[band],
            to: self.to[band],
        })
    }

    /// These gains, turned up or down by `fader`.
    #[inline]
    pub fn faded(self, fader: Ramp) -> Self {
        Self {
            from: self.from * fader.from,
            to: self.to * fader.to,
        }
    }
}
