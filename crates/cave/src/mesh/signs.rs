//! One bit per sample, so that 64 cubes with no surface are passed over at once.

use fearless_simd::prelude::*;
use glam::IVec3;

use super::volume::{Sample, Volume};

/// Samples to a word.
pub const WORD: usize = u64::BITS as usize;

/// Which samples of one plane of constant x are air: rows along z, by y.
pub struct Signs {
    /// Each row ends with a spare word, so that every word has one after it.
    words: Vec<u64>,
    stride: usize,
    /// By row. Most of a cave's have none.
    has_air: Vec<bool>,
}

impl Signs {
    /// For `rows` rows of `length` samples.
    pub fn new(rows: usize, length: usize) -> Self {
        let stride = length.div_ceil(WORD) + 1;
        Self {
            words: vec![0; rows * stride],
            stride,
            has_air: vec![false; rows],
        }
    }

    /// Reads the plane that starts at `first` and has `length` samples in a row. It may overhang
    /// the grid by one sample on every side.
    #[inline(always)]
    pub fn read<T: Sample>(
        &mut self,
        simd: impl Simd,
        volume: &Volume<T>,
        first: IVec3,
        length: usize,
    ) {
        let (start, overhang) = (first.z.max(0), u32::from(first.z < 0));
        let within = ((first.z + length as i32).min(volume.grid.size().z as i32) - start) as usize;
        self.words.fill(0);
        self.has_air.fill(false);
        let rows = self.words.chunks_exact_mut(self.stride);
        for (y, (row, has_air)) in (first.y..).zip(rows.zip(&mut self.has_air)) {
            let start = IVec3::new(first.x, y, start);
            if volume.grid.get(start).is_none() {
                continue;
            }
            let onward = &volume.grid.as_slice()[volume.index(start)..];
            let (mut carry, mut any) = (0, 0);
            for (index, word) in row[..within.div_ceil(WORD)].iter_mut().enumerate() {
                let air =
                    air(simd, &onward[index * WORD..], volume.rock) & first_bits(within, index);
                *word = air << overhang | carry;
                carry = air >> (WORD - 1) & u64::from(overhang);
                any |= air;
            }
            row[within.div_ceil(WORD)] = carry;
            *has_air = any != 0;
        }
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn has_air(&self, y: usize) -> bool {
        self.has_air[y]
    }
}

/// Those bits of word `index` that are among the first `count` of its row. There must be some.
#[inline(always)]
pub fn first_bits(count: usize, index: usize) -> u64 {
    u64::MAX >> ((index + 1) * WORD).saturating_sub(count)
}

/// Word `index` of a row, moved down by one sample.
#[inline(always)]
pub fn following(row: &[u64], index: usize) -> u64 {
    row[index] >> 1 | row[index + 1] << (WORD - 1)
}

/// The places of the set bits of a word.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (word != 0).then(|| {
            let place = word.trailing_zeros() as usize;
            word &= word - 1;
            place
        })
    })
}

/// The signs of a whole word of samples. Running on into the next row is quicker than stopping
/// short, so only the grid's very last samples are padded.
#[inline(always)]
fn air<T: Sample>(simd: impl Simd, onward: &[T], rock: T) -> u64 {
    if let Some(samples) = onward.first_chunk() {
        return T::below(simd, samples, rock);
    }
    let mut padded = [rock; WORD];
    padded[..onward.len()].copy_from_slice(onward);
    T::below(simd, &padded, rock)
}
