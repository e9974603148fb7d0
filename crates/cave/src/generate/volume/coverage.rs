//! Which rows and columns of the volume lie under some discs.

use std::ops::Range;

use crate::{CELL, generate::curves::Disc};

/// Rows that share one list of items.
const BAND: usize = 16;

/// Items sorted by the rows that they reach. If every row tried every item, the work would grow
/// faster than the cave.
pub struct Coverage<'a, T>(Vec<Vec<(&'a T, Disc)>>);

impl<'a, T> Coverage<'a, T> {
    pub fn new(rows: u32, items: &'a [T], disc: impl Fn(&T) -> Disc) -> Self {
        let mut bands = vec![Vec::new(); (rows as usize).div_ceil(BAND)];
        for item in items {
            let disc = disc(item);
            let band = |x: f32| (x / CELL) as usize / BAND;
            let reach = disc.radius + CELL;
            let (first, last) = (band(disc.centre.x - reach), band(disc.centre.x + reach));
            for band in bands.iter_mut().take(last + 1).skip(first) {
                band.push((item, disc));
            }
        }
        Self(bands)
    }

    /// In their first order, the items whose discs may reach row `x`.
    pub fn near(&self, x: usize) -> impl Iterator<Item = (&'a T, Disc)> {
        self.0[x / BAND].iter().copied()
    }
}

/// The z of those of the `width` columns of row `x` that lie within a disc.
#[inline]
pub fn chord(disc: Disc, x: usize, width: usize) -> Range<usize> {
    let aside = x as f32 * CELL - disc.centre.x;
    let squared = disc.radius * disc.radius - aside * aside;
    if squared <= 0.0 {
        return 0..0;
    }
    let index = |z: f32| ((z / CELL + 1.0) as usize).min(width);
    index(disc.centre.y - squared.sqrt())..index(disc.centre.y + squared.sqrt())
}
