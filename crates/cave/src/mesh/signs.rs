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
    /// By row: [`Row::airy`].
    airy: Vec<u64>,
}

/// One row of [`Signs`].
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub words: &'a [u64],
    /// A bit for each of its first 64 words that has air in it or just after it. Few in a cave do.
    pub airy: u64,
}

impl Signs {
    /// For `rows` rows of `length` samples.
    pub fn new(rows: usize, length: usize) -> Self {
        let stride = length.div_ceil(WORD) + 1;
        Self {
            words: vec![0; rows * stride],
            stride,
            airy: vec![0; rows],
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
        let (start, overhangs) = (first.z.max(0), first.z < 0);
        let within = ((first.z + length as i32).min(volume.grid.size().z as i32) - start) as usize;
        let rows = self.words.chunks_exact_mut(self.stride);
        for (y, (row, airy)) in (first.y..).zip(rows.zip(&mut self.airy)) {
            let start = IVec3::new(first.x, y, start);
            let (filled, spare) = row.split_at_mut(within.div_ceil(WORD));
            spare[0] = 0;
            *airy = 0;
            if volume.grid.get(start).is_none() {
                filled.fill(0);
                continue;
            }
            let onward = &volume.grid.as_slice()[volume.index(start)..];
            if compare(simd, onward, within, volume.rock, filled) {
                if overhangs {
                    shift_up(row);
                }
                for word in 0..(row.len() - 1).min(WORD) {
                    *airy |= u64::from(row[word] | row[word + 1] & 1 != 0) << word;
                }
            }
        }
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> Row<'_> {
        Row {
            words: &self.words[y * self.stride..][..self.stride],
            airy: self.airy[y],
        }
    }
}

/// Those of a row's first `count` words that are `airy`, and all that are too far along to have a bit.
#[inline(always)]
pub fn airy_words(airy: u64, count: usize) -> impl Iterator<Item = usize> {
    ones(airy & first_bits(count, 0)).chain(WORD..count)
}

/// Those bits of word `index` that are among the first `count` of its row.
#[inline(always)]
pub fn first_bits(count: usize, index: usize) -> u64 {
    u64::MAX.unbounded_shr(((index + 1) * WORD).saturating_sub(count) as u32)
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

/// Fills `words` with the signs of the first `count` samples, and says whether any is air.
#[inline(always)]
fn compare<T: Sample>(
    simd: impl Simd,
    onward: &[T],
    count: usize,
    rock: T,
    words: &mut [u64],
) -> bool {
    let (whole, rest) = onward[..count].as_chunks();
    let mut any = 0;
    for (word, samples) in words.iter_mut().zip(whole) {
        *word = T::below(simd, samples, rock);
        any |= *word;
    }
    if let Some(last) = words.get_mut(whole.len()) {
        // Running on into the next row is quicker than padding, which only the grid's end needs.
        let air = if let Some(samples) = onward[count - rest.len()..].first_chunk() {
            T::below(simd, samples, rock)
        } else {
            let mut padded = [rock; WORD];
            padded[..rest.len()].copy_from_slice(rest);
            T::below(simd, &padded, rock)
        };
        *last = air & first_bits(rest.len(), 0);
        any |= *last;
    }
    any != 0
}

/// Puts a sample of rock before a row.
#[inline(always)]
fn shift_up(row: &mut [u64]) {
    let mut carry = 0;
    for word in row {
        (*word, carry) = (*word << 1 | carry, *word >> (WORD - 1));
    }
}
