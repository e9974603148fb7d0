//! The shape of the air: its regions, the rock between its parts, and the ramp at its surface.

use std::collections::VecDeque;

use glam::{IVec3, Vec3};
use underhush_cave::{CELL, Field, Grid, SOLID, mesh, points};

use super::{SAMPLES, Sample, is_in_ruin};

/// What a cell holds before a flood reaches it.
const AIR: u16 = u16::MAX;
const ROCK: u16 = u16::MAX - 1;

fn phases(field: &Field) -> Grid<u16> {
    let densities = field.densities(IVec3::ZERO, field.size());
    let phase = |&density: &u8| if density < SOLID { AIR } else { ROCK };
    Grid::from_vec(
        field.size(),
        densities.as_slice().iter().map(phase).collect(),
    )
}

fn cell_of(p: Vec3) -> IVec3 {
    (p / CELL).round().as_ivec3()
}

fn around(cell: IVec3) -> impl Iterator<Item = IVec3> {
    let axes = IVec3::AXES.into_iter();
    axes.flat_map(move |axis| [cell + axis, cell - axis])
}

/// Numbers the cells of one phase by their steps from `start`, and returns them nearest first.
fn flood(grid: &mut Grid<u16>, start: IVec3, phase: u16) -> Vec<IVec3> {
    let (mut queue, mut reached) = (VecDeque::from([(start, 0)]), Vec::new());
    while let Some((cell, steps)) = queue.pop_front() {
        if grid.get(cell) == Some(&phase) {
            grid[cell.as_uvec3()] = steps;
            reached.push(cell);
            queue.extend(around(cell).map(|next| (next, steps + 1)));
        }
    }
    reached
}

#[test]
fn the_air_is_one_cave_and_five_sealed_pockets() {
    for Sample { recipe, cave, .. } in SAMPLES.iter() {
        let mut grid = phases(&cave.field);
        let open = flood(&mut grid, cell_of(cave.layout.lift + Vec3::Y), AIR).len();
        let pockets = <[_; 5]>::try_from(cave.layout.pockets.clone()).expect("five pockets");
        let sealed = pockets.map(|pocket| flood(&mut grid, cell_of(pocket.centre), AIR).len());
        assert!(
            sealed.iter().all(|&cells| cells > 0),
            "pockets are sealed in {recipe:?}"
        );
        assert!(
            sealed.iter().sum::<usize>() * 50 < open,
            "they are under 2% in {recipe:?}"
        );
        assert!(
            !grid.as_slice().contains(&AIR),
            "no other air is sealed in {recipe:?}"
        );
    }
}

#[test]
fn no_rock_floats() {
    const BEDROCK: u16 = ROCK - 1;
    for Sample { recipe, cave, .. } in SAMPLES.iter() {
        // Rock that runs straight to the bottom or the top is held, and is too much to flood.
        let mut grid = phases(&cave.field);
        let last = grid.size().as_ivec3() - 1;
        for (end, inward) in [(0, IVec3::Y), (last.y, IVec3::NEG_Y)] {
            for mut cell in points(IVec3::Y * end, last.with_y(end)) {
                while grid.get(cell) == Some(&ROCK) {
                    grid[cell.as_uvec3()] = BEDROCK;
                    cell += inward;
                }
            }
        }
        for start in points(IVec3::ZERO, last) {
            if grid[start.as_uvec3()] == ROCK {
                let mut touched = flood(&mut grid, start, ROCK).into_iter().flat_map(around);
                assert!(
                    touched.any(|cell| grid.get(cell) == Some(&BEDROCK)),
                    "the rock at cell {start} is held in {recipe:?}"
                );
            }
        }
    }
}

#[test]
fn three_metres_of_rock_part_places_of_the_cave_that_are_far_apart_by_passage() {
    /// Fifty metres, counted along the axes.
    const FAR: u16 = 100;
    let offsets = (0..13 * 13 * 7).map(|i| IVec3::new(i / 169, i / 13 % 13 - 6, i % 13 - 6));
    let offsets: Vec<_> = offsets
        .filter(|at| (25..36).contains(&at.length_squared()))
        .collect();
    for Sample { recipe, cave, .. } in Sample::standard() {
        // Two places are at least as far apart as the difference of their walks from a third.
        for origin in [cave.layout.lift, cave.layout.lair] {
            let mut grid = phases(&cave.field);
            let air = flood(&mut grid, cell_of(origin + Vec3::Y), AIR);
            let in_cave = |cell: &IVec3| !is_in_ruin(cave, cell.as_vec3() * CELL);
            let by_walls = air.iter().filter(|&&cell| cave.field.density(cell) > 70);
            for cell in by_walls.copied().filter(in_cave) {
                let beyond = offsets.iter().map(|&offset| cell + offset).filter(in_cave);
                let beyond = beyond.filter_map(|cell| grid.get(cell));
                let mut walks = beyond.filter(|&&steps| steps < ROCK);
                let near = |steps: &u16| steps.abs_diff(grid[cell.as_uvec3()]) < FAR;
                assert!(
                    walks.all(near),
                    "the wall at cell {cell} is thick in {recipe:?}"
                );
            }
        }
    }
}

#[test]
fn halls_are_many_and_of_a_size_to_reverberate() {
    for Sample { recipe, cave, .. } in Sample::standard() {
        let halls = &cave.layout.halls;
        assert!(
            (8..=11).contains(&halls.len()),
            "{} halls in {recipe:?}",
            halls.len()
        );
        let air = flood(
            &mut phases(&cave.field),
            cell_of(cave.layout.lift + Vec3::Y),
            AIR,
        );
        for hall in halls {
            let from_middle = |cell: &IVec3| (cell.as_vec3() * CELL - hall.floor).with_y(0.0);
            let within = air
                .iter()
                .map(from_middle)
                .filter(|at| at.length() < 1.5 * hall.radius);
            let volume = within.count() as f32 * CELL.powi(3);
            assert!(
                (800.0..8000.0).contains(&volume),
                "a hall is {volume} m³ in {recipe:?}"
            );
        }
    }
}

#[test]
fn the_density_near_the_surface_is_a_signed_distance() {
    for Sample { recipe, cave, .. } in Sample::standard() {
        let field = &cave.field;
        let (mut close, mut all) = (0, 0);
        for (_, chunk) in mesh::field(field) {
            for (&p, &normal) in chunk.mesh.positions.iter().zip(&chunk.mesh.normals) {
                let (p, step) = (Vec3::from(p), Vec3::from(normal) * 0.3);
                let metres = 2.0 * (field.sample(p - step) - field.sample(p + step));
                close += usize::from((metres / 0.6 - 1.0).abs() < 0.3);
                all += 1;
            }
        }
        assert!(
            close * 10 > all * 9,
            "the slope is near 1 at {close} of {all} in {recipe:?}"
        );
    }
}
