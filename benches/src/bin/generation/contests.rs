//! Ours and each peer at the same work. Both have one thread, and are timed by its clock.

use std::{hint::black_box, path::Path};

use anyhow::{Result, ensure};
use fast_surface_nets::{SurfaceNetsBuffer, ndshape::ConstShape3u32, surface_nets};
use parry3d::query::Ray;
use tempfile::TempDir;
use underhush_benches::{
    automaton::{CYCLES, plain_cycle, random_field},
    level::SIZE,
    measure::{percentiles, race, thread_seconds},
    rays, strokes,
};
use underhush_cave::{CELL, automaton::smooth, files, generate::Cave, mesh};

use crate::{
    RUNS,
    python::Peer,
    table::{Table, Target},
};

const MILLI: f64 = 1e3;
const THRESHOLD: f32 = 0.5;

pub fn automaton(table: &mut Table) -> Result<()> {
    let field = random_field(SIZE);
    let [mut smoothed, mut copied, mut looped] = [(); 3].map(|()| field.clone());
    let [cycle, copy, plain] = race(
        RUNS,
        [
            &mut || {
                smoothed.as_mut_slice().copy_from_slice(field.as_slice());
                thread_seconds(|| smooth(&mut smoothed, CYCLES)) / f64::from(CYCLES)
            },
            &mut || {
                thread_seconds(|| {
                    black_box(copied.as_mut_slice()).copy_from_slice(field.as_slice())
                })
            },
            &mut || thread_seconds(|| plain_cycle(&field, &mut looped)),
        ],
    );
    smooth(&mut copied, 1);
    let cells = copied.as_slice().iter().zip(looped.as_slice());
    let gap = cells.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    ensure!(
        gap < 1e-5,
        "the plain loop and the automaton differ by {gap}"
    );
    table
        .work("automaton, a cycle of 8", cycle * MILLI, "ms")
        .against("copying the array", copy * MILLI, Target::Within(1.25))
        .against("plain 27-step loop", plain * MILLI, Target::None);
    table.note(format!(
        "The plain loop sums in another order, so a cell differs by up to {gap:.0e}."
    ));
    Ok(())
}

/// Gives the seconds that Flying Edges took, if it ran.
pub fn meshing(table: &mut Table, cave: &Cave, python: Option<&Path>) -> Result<Option<f64>> {
    const WORK: &str = "mesh of the dense array";
    const TARGET: Target = Target::Faster(3.0);

    let grid = cave.field.to_grid();
    // Its first axis varies fastest. A constant shape and a buffer that is used again suit it best.
    let shape = ConstShape3u32::<{ SIZE.z }, { SIZE.y }, { SIZE.x }>;
    let last = [SIZE.z - 1, SIZE.y - 1, SIZE.x - 1];
    let distances: Vec<_> = grid.as_slice().iter().map(|it| THRESHOLD - it).collect();
    let mut buffer = SurfaceNetsBuffer::default();
    let folder = TempDir::new()?;
    let file = folder.path().join("field.npy");
    if python.is_some() {
        files::write_npy(&file, &grid)?;
    }
    let names = ["Flying Edges", "scikit-image"];
    let [mut edges, mut scikit] = names.map(|name| Peer::start(python, name, &file));
    let mesh = || mesh::grid(&grid, THRESHOLD, CELL);
    let [ours, nets, edges_seconds, scikit_seconds] = race(
        RUNS,
        [
            &mut || thread_seconds(mesh),
            &mut || thread_seconds(|| surface_nets(&distances, &shape, [0; 3], last, &mut buffer)),
            &mut || edges.run(),
            &mut || scikit.run(),
        ],
    );

    table.note(format!("Our mesh has {} triangles.", mesh().triangles()));
    let work = table.work(WORK, ours * MILLI, "ms");
    work.against("fast-surface-nets 0.2.1", nets * MILLI, TARGET);
    table.note(format!(
        "fast-surface-nets makes {}, with a vertex in each cube, and normals that are not unit.",
        buffer.indices.len() / 3
    ));
    let mut enter = |name: &str, peer: Peer, seconds: f64, target: Target| match peer.finish() {
        Ok(run) => {
            let work = table.work(WORK, ours * MILLI, "ms");
            work.against(run.name, seconds * MILLI, target);
            table.note(format!(
                "{name} makes {}, from its own table of cases.",
                run.triangles
            ));
            Some(seconds)
        }
        Err(why) => {
            table.note(format!("SKIPPED {name}: {why:#}."));
            None
        }
    };
    let flying_edges = enter(names[0], edges, edges_seconds, TARGET);
    enter(names[1], scikit, scikit_seconds, Target::None);
    Ok(flying_edges)
}

pub fn rays(table: &mut Table, cave: &Cave) {
    /// Metres between two hits that count as the same.
    const NEAR: f32 = 0.1;

    let (field, surface) = (&cave.field, rays::parry_mesh(&cave.field));
    let rays = rays::acoustic(cave);
    let [ours, parry] = race(
        RUNS,
        [
            &mut || nanoseconds_each(&rays, |ray| rays::ours(field, ray)),
            &mut || nanoseconds_each(&rays, |ray| rays::parry(&surface, ray)),
        ],
    );
    table.work("an acoustic ray", ours, "ns").against(
        "parry, on the mesh",
        parry,
        Target::Faster(2.0),
    );
    let hits = rays
        .iter()
        .filter_map(|ray| rays::ours(field, ray).zip(rays::parry(&surface, ray)));
    let alike = hits.filter(|(ours, parry)| (ours.distance - parry.time_of_impact).abs() < NEAR);
    table.note(format!(
        "parry meets triangles and gives no material, and we meet the smooth surface. Of {} rays, \
         {:.1}% end within {NEAR} m.",
        rays.len(),
        100.0 * alike.count() as f64 / rays.len() as f64
    ));
}

fn nanoseconds_each<T>(rays: &[Ray], cast: impl Fn(&Ray) -> T) -> f64 {
    let seconds = thread_seconds(|| rays.iter().for_each(|ray| _ = black_box(cast(ray))));
    seconds * 1e9 / rays.len() as f64
}

pub fn strokes(table: &mut Table, cave: &Cave) {
    let (mut field, edits) = (cave.field.clone(), strokes::plan(cave));
    let strike = |edit| thread_seconds(|| drop(black_box(strokes::strike(&mut field, edit))));
    let times = edits.iter().map(strike).map(|seconds| seconds * MILLI);
    let [median, slow, slowest] = percentiles(times.collect(), [50, 99, 100]);
    table.work("a stroke, 99th percentile", slow, "ms").against(
        "the budget",
        2.0,
        Target::Within(1.0),
    );
    table.note(format!(
        "{} strokes to new meshes and colliders, each timed once: median {median:.2} ms, slowest \
         {slowest:.2} ms.",
        edits.len()
    ));
}
