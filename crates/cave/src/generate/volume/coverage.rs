//! Which rows and columns of the volume lie under some discs.

use std::ops::Range;

use glam::UVec3;

use super::{Row, Strip};
use crate::{CELL, generate::curves::Disc};

/// Rows that share one list of items.
const BAND: usize = 16;

/// Items sorted by the rows that they reach. If every row tried every item, the work would grow
/// faster than the cave.
pub struct Coverage<T> {
    bands: Vec<Vec<(T, Disc)>>,
    width: usize,
}

impl<T: Copy> Coverage<T> {
    /// For a volume of `size` cells.
    pub fn new(size: UVec3, items: impl IntoIterator<Item = T>, disc: impl Fn(T) -> Disc) -> Self {
        let mut bands = vec![Vec::new(); (size.x as usize).div_ceil(BAND)];
        for item in items {
            let disc = disc(item);
            let band = |x: f32| (x / CELL) as usize / BAND;
            let reach = disc.radius + CELL;
            let (first, last) = (band(disc.centre.x - reach), band(disc.centre.x + reach));
            for band in bands.iter_mut().take(last + 1).skip(first) {
                band.push((item, disc));
            }
        }
        let width = size.z as usize;
        Self { bands, width }
    }

    /// In their first order, the items that reach row `x`, and the z of the columns that they do.
    pub fn chords(&self, x: usize) -> impl Iterator<Item = (T, Range<usize>)> {
        let near = self.bands[x / BAND].iter();
        near.map(move |&(item, disc)| (item, chord(disc, x, self.width)))
            .filter(|(_, chord)| !chord.is_empty())
    }

    /// Gives each strip of a row the items that reach it, in order, each with a bit for every lane
    /// that is within its disc.
    pub fn stamp(&self, row: &mut Row, mut apply: impl FnMut(&mut Strip, &[(T, u16)])) {
        let chords: Vec<_> = self.chords(row.x()).collect();
        let mut near = Vec::with_capacity(chords.len());
        for strip in row.strips_mut() {
            let all = chords
                .iter()
                .map(|(item, chord)| (*item, strip.lanes_in(chord)));
            near.clear();
            near.extend(all.filter(|&(_, within)| within != 0));
            if !near.is_empty() {
                apply(strip, &near);
            }
        }
    }
}

/// The z of those of the `width` columns of row `x` that lie within a disc.
#[inline]
fn chord(disc: Disc, x: usize, width: usize) -> Range<usize> {
    let aside = x as f32 * CELL - disc.centre.x;
    let squared = disc.radius * disc.radius - aside * aside;
    if squared <= 0.0 {
        return 0..0;
    }
    let index = |z: f32| ((z / CELL + 1.0) as usize).min(width);
    index(disc.centre.y - squared.sqrt())..index(disc.centre.y + squared.sqrt())
}
