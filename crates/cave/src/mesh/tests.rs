//! The sweep at each level of vector instructions, against a plain loop over the cubes.

use glam::{IVec3, UVec3};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{
    MARGIN,
    cases::Case,
    march::{Window, march},
    volume::{Edge, Sample, Volume},
};
use crate::{Grid, SOLID, automaton::tests::levels, field::SURFACE, points};

/// The ends of a vertex's edge, and the bits of its position and normal.
type Corner = ([IVec3; 2], [[u32; 3]; 2]);

fn corner(edge: Edge, position: [f32; 3], normal: [f32; 3]) -> Corner {
    (
        edge.ends(),
        [position, normal].map(|vector| vector.map(f32::to_bits)),
    )
}

fn plain<T: Sample + PartialOrd>(volume: &Volume<T>, window: Window) -> Vec<Corner> {
    let cases: Vec<_> = (0..256).map(Case::derive).collect();
    let is_air = |at| volume.grid.get(at).is_some_and(|&it| it < volume.rock);
    let mut corners = Vec::new();
    for cube in points(window.min, window.max - 1) {
        let signs = points(cube, cube + 1).enumerate();
        let air: usize = signs.map(|(i, at)| usize::from(is_air(at)) << i).sum();
        for &edge in &cases[air].edges {
            let [u, v] = [edge >> 1 & 1, edge & 1].map(|bit| bit as i32);
            let edge = Edge {
                at: cube + IVec3::from([[0, u, v], [u, 0, v], [u, v, 0]][edge / 4]),
                axis: (edge / 4) as u8,
            };
            let vertex = volume.vertex(edge);
            corners.push(corner(edge, vertex.position, vertex.normal));
        }
    }
    corners
}

/// `rim` is 1 for a chunk's window, and -1 for one that closes a dense grid.
fn assert_plain<T: Sample + PartialOrd>(grid: &Grid<T>, rock: T, level: f32, rim: i32) {
    let volume = Volume {
        grid,
        rock,
        level,
        beyond: 2.0 * level,
        origin: IVec3::new(-3, 700, 0),
        spacing: 0.3,
        margin: MARGIN,
    };
    let window = Window {
        min: IVec3::splat(rim),
        max: grid.size().as_ivec3() - 1 - rim,
    };
    let expected = plain(&volume, window);
    for level in levels() {
        let mut edges: Vec<Edge> = Vec::new();
        let (mesh, _) = march(level, &volume, window, &mut |some| edges.extend(some));
        assert_eq!(edges.len(), mesh.positions.len());
        let corners = mesh.indices.iter().map(|&index| index as usize);
        let corners = corners.map(|i| corner(edges[i], mesh.positions[i], mesh.normals[i]));
        assert!(corners.eq(expected.iter().copied()), "{level:?} differs");
    }
}

/// Static in which some rows are solid `rock`.
fn patchy<T: Copy>(size: UVec3, seed: u64, rock: T, draw: impl Fn(&mut Pcg32) -> T) -> Grid<T> {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut is_solid = false;
    Grid::from_fn(size, |at| {
        if at.z == 0 {
            is_solid = random.random();
        }
        if is_solid { rock } else { draw(&mut random) }
    })
}

/// Rows that end at, just before and just after the end of a word.
fn sizes() -> impl Strategy<Value = UVec3> {
    let length = prop_oneof![3..40_u32, 62..68_u32, 126..132_u32];
    (4..8_u32, 4..8_u32, length).prop_map(UVec3::from)
}

#[test]
fn rows_of_more_than_64_words_mesh_as_the_plain_loop_does() {
    let sparse = |random: &mut Pcg32| random.random::<f32>() * 40.0;
    assert_plain(
        &patchy(UVec3::new(3, 3, 4300), 1, 1.0, sparse),
        0.5,
        0.5,
        -1,
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn bytes_mesh_as_the_plain_loop_does(size in sizes(), seed: u64) {
        assert_plain(&patchy(size, seed, u8::MAX, |it| it.random()), SOLID, SURFACE, 1);
    }

    #[test]
    fn floats_mesh_as_the_plain_loop_does(size in sizes(), seed: u64) {
        assert_plain(&patchy(size, seed, 1.0, |it| it.random()), 0.5, 0.5, -1);
    }

    #[test]
    fn so_do_gradients_that_vanish_or_overflow(size in sizes(), seed: u64) {
        const VALUES: [f32; 7] = [0.0, 1e-30, 2e-30, 1.0, -1.0, 1e30, -1e30];
        let grid = patchy(size, seed, 2e-30, |it| VALUES[it.random_range(0..VALUES.len())]);
        assert_plain(&grid, 1e-30, 1e-30, -1);
    }
}
