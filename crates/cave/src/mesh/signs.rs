//! One bit per sample, so that 64 cubes with no surface are passed over at once.

use std::ops::Range;

use glam::IVec3;

use super::volume::{Sample, Volume};

/// Samples to a word.
pub const WORD: usize = u64::BITS as usize;

/// Which samples of one plane of constant x are air: rows along z, by y.
pub struct Signs {
    /// Each row ends with a spare word, so that every word has one after it.
    words: Vec<u64>,
    stride: usize,
}

impl Signs {
    /// For `rows` rows of `length` samples.
    pub fn new(rows: usize, length: usize) -> Self {
        let stride = length.div_ceil(WORD) + 1;
        Self {
            words: vec![0; rows * stride],
            stride,
        }
    }

    /// Reads the plane that starts at `first` and has `length` samples in a row. It may overhang
    /// the grid by one sample on every side.
    pub fn read<T: Sample>(&mut self, volume: &Volume<T>, first: IVec3, length: usize) {
        let grid = volume.grid;
        let end = (first.z + length as i32).min(grid.size().z as i32);
        let within: Range<usize> = first.z.max(0) as usize..end as usize;
        self.words.fill(0);
        for (y, row) in (first.y..).zip(self.words.chunks_exact_mut(self.stride)) {
            if grid.get(IVec3::new(first.x, y, 0)).is_none() {
                continue;
            }
            let samples = &grid.row(first.x as u32, y as u32)[within.clone()];
            let (whole, rest) = samples.as_chunks::<WORD>();
            for (word, samples) in row.iter_mut().zip(whole) {
                *word = air(samples, volume.rock);
            }
            row[whole.len()] = air(rest, volume.rock);
            if first.z < 0 {
                let mut carry = 0;
                for word in row {
                    (*word, carry) = (*word << 1 | carry, *word >> (WORD - 1));
                }
            }
        }
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.stride..][..self.stride]
    }
}

/// Word `index` of a row, moved down by one sample.
#[inline]
pub fn following(row: &[u64], index: usize) -> u64 {
    row[index] >> 1 | row[index + 1] << (WORD - 1)
}

/// The places of the set bits of word `index` in its row.
#[inline]
pub fn ones(index: usize, mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (word != 0).then(|| {
            let place = word.trailing_zeros() as usize;
            word &= word - 1;
            index * WORD + place
        })
    })
}

/// Compares into bytes, which vectorizes, and then gathers eight bytes' low bits by one multiply.
#[inline(always)]
fn air<T: Sample>(samples: &[T], rock: T) -> u64 {
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; WORD];
    for (flag, &sample) in flags.iter_mut().zip(samples) {
        *flag = u8::from(sample < rock);
    }
    let bytes = flags.as_chunks().0.iter().rev();
    bytes.fold(0, |word, &flags| {
        word << 8 | u64::from_le_bytes(flags).wrapping_mul(GATHER) >> 56
    })
}
