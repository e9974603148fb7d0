//! Every level of vector instructions, and every number of threads, against a plain loop.

use fearless_simd::Level;
use glam::{IVec3, UVec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::ThreadPoolBuilder;

use super::{ROCK, smooth_with};
use crate::Grid;

/// Every level that this processor has.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let found = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let found = [Some(best)];
    found.into_iter().flatten().collect()
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.unwrap().install(work)
}

/// One cell at a time, adding in the order that the caves depend on.
fn plain_cycle(grid: &Grid<f32>) -> Grid<f32> {
    Grid::from_fn(grid.size(), |cell| {
        let at = |x, y, z| {
            *grid
                .get(cell.as_ivec3() + IVec3::new(x, y, z))
                .unwrap_or(&ROCK)
        };
        let pair = |x, z| at(x, -1, z) + at(x, 1, z);
        let ring = |x| pair(x, -1) + pair(x, 0) + pair(x, 1) + (at(x, 0, -1) + at(x, 0, 1));
        let square = |x| ring(x) + at(x, 0, 0);
        (square(-1) + ring(0) + square(1)) / 26.0
    })
}

/// Returns what they all agree on.
fn hold_to_plain(size: UVec3, cycles: u32, random: &mut Pcg64Mcg) -> Grid<f32> {
    let start = Grid::from_fn(size, |_| random.random());
    let plain = (0..cycles).fold(start.clone(), |grid, _| plain_cycle(&grid));
    for level in levels() {
        for threads in [1, 2, 5] {
            let mut grid = start.clone();
            on_threads(threads, || smooth_with(level, &mut grid, cycles));
            assert!(
                grid == plain,
                "{size}, {cycles} cycles, {level:?}, {threads} threads"
            );
        }
    }
    plain
}

#[test]
fn any_shape_and_any_cycles_match_the_plain_loop_to_the_bit() {
    let random = &mut Pcg64Mcg::seed_from_u64(1);
    for most in [[3, 3, 3], [20, 6, 40], [170, 3, 18], [12, 4, 140]] {
        for _ in 0..25 {
            let size = UVec3::from(most.map(|most| random.random_range(1..=most)));
            hold_to_plain(size, random.random_range(0..20), random);
        }
    }
}

#[test]
fn rows_that_just_fill_their_vectors_keep_their_frame() {
    let random = &mut Pcg64Mcg::seed_from_u64(2);
    for width in [15, 16, 17, 63, 64, 65, 79, 80] {
        hold_to_plain(UVec3::new(33, 3, width), 9, random);
    }
}

#[test]
fn the_result_is_the_same_on_every_machine() {
    let grid = hold_to_plain(UVec3::new(70, 9, 67), 11, &mut Pcg64Mcg::seed_from_u64(3));
    let bytes: Vec<_> = grid
        .as_slice()
        .iter()
        .flat_map(|cell| cell.to_le_bytes())
        .collect();
    assert_eq!(&blake3::hash(&bytes).to_hex()[..16], "8a9edd0821848d02");
}
