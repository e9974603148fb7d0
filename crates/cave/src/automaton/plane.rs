//! One plane of cells in a frame of rock, so that a loop over it needs no case for the edges.

use super::ROCK;

/// The cells in a vector.
pub const LANES: usize = 16;
/// Shorter rows are not padded to whole vectors, which would waste more than it saves.
const WIDE: usize = 4 * LANES;

/// Rows laid end to end, with rock between them and all around.
pub struct Plane {
    cells: Vec<f32>,
    /// The index of the first row's first cell.
    origin: usize,
    rows: usize,
    width: usize,
    /// From one row to the next.
    stride: usize,
}

impl Plane {
    pub fn rock(rows: usize, width: usize) -> Self {
        let stride = (width + 1).next_multiple_of(if width < WIDE { 1 } else { LANES });
        let cells = vec![ROCK; (rows + 2) * stride + 4 * LANES];
        // A vector that straddles two cache lines costs twice as much.
        let margin = stride + LANES;
        let slack = cells[margin..]
            .as_ptr()
            .align_offset(size_of::<[f32; LANES]>());
        Self {
            origin: margin + slack % LANES,
            cells,
            rows,
            width,
            stride,
        }
    }

    /// How many vectors cover the rows.
    pub fn vector_count(&self) -> usize {
        (self.rows * self.stride).div_ceil(LANES)
    }

    /// The vectors with one more at each end: from a row lower, as they are, and from a row higher.
    #[inline]
    pub fn shifted(&self) -> [&[[f32; LANES]]; 3] {
        let from =
            |start: usize| &self.cells[start - LANES..].as_chunks().0[..self.vector_count() + 2];
        let (origin, stride) = (self.origin, self.stride);
        [from(origin - stride), from(origin), from(origin + stride)]
    }

    /// The vectors that cover the rows, and some of the frame: call [`Self::mend_frame`] after.
    pub fn vectors_mut(&mut self) -> &mut [[f32; LANES]] {
        let count = self.vector_count();
        &mut self.cells[self.origin..].as_chunks_mut().0[..count]
    }

    #[inline]
    pub fn mend_frame(&mut self) {
        let (rows, after) = self.cells[self.origin..].split_at_mut(self.rows * self.stride);
        for row in rows.chunks_exact_mut(self.stride) {
            // Only these two touch a cell. What lies between them is never read into one.
            (row[self.width], row[self.stride - 1]) = (ROCK, ROCK);
        }
        after[..LANES].fill(ROCK);
    }

    pub fn fill_with_rock(&mut self) {
        self.cells.fill(ROCK);
    }

    pub fn load(&mut self, plane: &[f32]) {
        let rows = self.cells[self.origin..].chunks_exact_mut(self.stride);
        for (row, cells) in rows.zip(plane.chunks_exact(self.width)) {
            row[..self.width].copy_from_slice(cells);
        }
    }

    pub fn store(&self, plane: &mut [f32]) {
        let rows = self.cells[self.origin..].chunks_exact(self.stride);
        for (row, cells) in rows.zip(plane.chunks_exact_mut(self.width)) {
            cells.copy_from_slice(&row[..self.width]);
        }
    }
}
