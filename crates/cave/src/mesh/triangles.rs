//! The triangles of a row of cubes.
//!
//! The row touches eight rows of edges, and the vertices on each are numbered in order. So a cube
//! finds its own with eight counters, and needs no table of edges and no hashing.

use std::{array, sync::LazyLock};

use fearless_simd::{prelude::*, u32x8, u64x8};

use super::{
    cases::Case,
    signs::{Row, WORD, airy_words, first_bits, following, ones},
};

/// The next vertex on each row of edges: two along x, two along y and four along z.
pub type Counters = [u32; 8];

/// A [`Case`] as vector operations on the counters.
#[repr(align(32))]
struct Pattern {
    /// The corners of the triangles, in two halves.
    corners: [Corners; 2],
    /// How many vertices of each row the cube leaves behind.
    advance: Counters,
    length: usize,
}

struct Corners {
    /// The bytes of the counter that each is found by.
    counters: [u8; 32],
    /// How far past its counter each is.
    offsets: [u32; 8],
}

static PATTERNS: LazyLock<[Pattern; 256]> =
    LazyLock::new(|| array::from_fn(|air| Pattern::new(&Case::derive(air))));

impl Pattern {
    fn new(case: &Case) -> Self {
        // Edges along x and y come in pairs, of which the second is the next cube's first.
        let counter = |edge: usize| if edge < 8 { edge / 2 } else { edge - 4 };
        let is_second = |edge: usize| edge < 8 && edge % 2 == 1;
        let first_edge = |counter: usize| {
            if counter < 4 {
                2 * counter
            } else {
                counter + 4
            }
        };
        let corners = [0, 8].map(|first| {
            let edge = |corner: usize| case.edges.get(first + corner).copied().unwrap_or(0);
            Corners {
                counters: array::from_fn(|byte| (4 * counter(edge(byte / 4)) + byte % 4) as u8),
                offsets: array::from_fn(|i| {
                    (is_second(edge(i)) && case.crossed[edge(i) - 1]).into()
                }),
            }
        });
        Self {
            corners,
            advance: array::from_fn(|counter| case.crossed[first_edge(counter)].into()),
            length: case.edges.len(),
        }
    }
}

/// Adds the triangles of the `cubes` cubes between four rows of signs, which are in C order.
#[inline(always)]
pub fn triangulate<S: Simd>(
    simd: S,
    rows: [Row; 4],
    cubes: usize,
    counters: Counters,
    indices: &mut Vec<u32>,
) {
    let patterns = &*PATTERNS;
    let mut counters = u32x8::simd_from(simd, counters);
    let airy = rows[0].airy | rows[1].airy | rows[2].airy | rows[3].airy;
    for word in airy_words(airy, cubes.div_ceil(WORD)) {
        let mut signs = [0; 8];
        for (signs, row) in signs.as_chunks_mut().0.iter_mut().zip(rows) {
            *signs = [row.words[word], following(row.words, word)];
        }
        let mixed = signs.iter().fold(0, |mixed, air| mixed | air ^ signs[0]);
        let signs = u64x8::simd_from(simd, signs);
        for z in ones(mixed & first_bits(cubes, word)) {
            let air = (signs & 1_u64 << z).simd_ne(0).to_bitmask() as u8;
            let pattern = &patterns[usize::from(air)];
            let mut corners = [[0; 8]; 2];
            for (corners, half) in corners.iter_mut().zip(&pattern.corners) {
                let found =
                    counters.swizzle_dyn(half.counters) + u32x8::simd_from(simd, half.offsets);
                *corners = found.into();
            }
            // Writing all and dropping the spare ones is quicker than a loop of varying length.
            let length = indices.len() + pattern.length;
            indices.extend_from_slice(corners.as_flattened());
            indices.truncate(length);
            counters += u32x8::simd_from(simd, pattern.advance);
        }
    }
}
