//! The automaton against its definition.

use glam::{IVec3, UVec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::ThreadPoolBuilder;
use underhush_cave::{Grid, automaton::smooth};

fn static_of(size: UVec3) -> Grid<f32> {
    let mut random = Pcg64Mcg::seed_from_u64(size.element_product().into());
    Grid::from_fn(size, |_| random.random())
}

fn plain_cycle(grid: &Grid<f32>) -> Grid<f32> {
    Grid::from_fn(grid.size(), |cell| {
        let steps = (0..27).map(|i| IVec3::new(i / 9, i / 3 % 3, i % 3) - 1);
        let neighbours = steps.filter(|&step| step != IVec3::ZERO);
        let values = neighbours.map(|step| *grid.get(cell.as_ivec3() + step).unwrap_or(&1.0));
        (values.map(f64::from).sum::<f64>() / 26.0) as f32
    })
}

#[test]
fn matches_a_plain_loop_on_every_shape() {
    let sizes = [
        [1, 1, 1],
        [1, 7, 1],
        [2, 1, 9],
        [16, 3, 2],
        [17, 5, 33],
        [35, 12, 19],
    ];
    for size in sizes.map(UVec3::from) {
        let mut expected = static_of(size);
        for cycles in 0..5 {
            let mut grid = static_of(size);
            smooth(&mut grid, cycles);
            for (got, wanted) in grid.as_slice().iter().zip(expected.as_slice()) {
                assert!(
                    (got - wanted).abs() < 1e-6,
                    "a cell is the mean of its 26 neighbours ({size}, {cycles} cycles)"
                );
            }
            expected = plain_cycle(&expected);
        }
    }
}

#[test]
fn rock_stays_exactly_rock() {
    let size = UVec3::splat(9);
    let mut grid = Grid::new(size, 1.0);
    grid[size / 2] = 0.3;
    smooth(&mut grid, 1);
    assert_eq!(grid[size / 2], 1.0, "a cell's own value does not count");
    assert_eq!(grid[UVec3::ZERO], 1.0, "all beyond the edge is rock");
}

#[test]
fn an_empty_grid_is_left_alone() {
    let mut grid = Grid::new(UVec3::new(4, 0, 4), 0.0);
    smooth(&mut grid, 3);
    assert!(grid.as_slice().is_empty());
}

#[test]
fn threads_do_not_change_a_bit() {
    let [one, five] = [1, 5].map(|threads| {
        let mut grid = static_of(UVec3::new(70, 11, 23));
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| smooth(&mut grid, 4));
        grid
    });
    assert_eq!(one, five);
}
