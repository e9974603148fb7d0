//! Times each stage of making a cave, and then digging and casting rays in it.

use std::{error::Error, f32::consts::PI, hint::black_box, time::Instant};

use glam::Vec3;
use underhush_cave::{
    CELL, Edit,
    generate::{self, Cave, Progress, Recipe, RecipeError},
    mesh,
};

const SEED: &str = "bench";
const RUNS: usize = 5;
const STROKES_PER_HALL: usize = 100;
const RAYS_PER_HALL: usize = 10_000;
const BOUNCES: usize = 8;
const EYE_HEIGHT: f32 = 1.65;

/// Named times in seconds.
type Column = Vec<(&'static str, f64)>;

fn main() -> Result<(), Box<dyn Error>> {
    let recipe = Recipe::new(SEED, 1);
    let cave = generate::cave(&recipe, &Progress::default())?;
    let (size, threads) = (recipe.size, rayon::current_num_threads());
    let cells = size.as_dvec3().element_product();
    let meshes = mesh::field(&cave.field);
    let triangles: usize = meshes.iter().map(|(_, chunk)| chunk.mesh.triangles()).sum();
    println!(
        "Seed \"{SEED}\": {}x{}x{} cells, {triangles} triangles. Medians of {RUNS} runs.\n",
        size.x, size.y, size.z
    );

    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let (alone, together) = (one_thread.install(|| medians(&recipe))?, medians(&recipe)?);
    let heading = format!("{threads} threads");
    println!(
        "{:<24}{:>12}{heading:>12}{:>10}",
        "", "1 thread", "speed-up"
    );
    for ((name, alone), (_, together)) in alone.into_iter().zip(together) {
        let (speed_up, alone, together) = (alone / together, alone * 1e3, together * 1e3);
        println!("{name:<24}{alone:>9.1} ms{together:>9.1} ms{speed_up:>9.2}x");
    }

    let bytes = cave.field.bytes() as f64 / cells;
    let [median, slow] = quantiles(strokes(&cave), [0.5, 0.99]).map(|seconds| seconds * 1e3);
    let rays = rays_per_second(&cave) / 1e6;
    println!("\n{:<24}{bytes:>9.3} bytes a cell", "field, with materials");
    println!(
        "{:<24}{median:>9.3} ms; 99th percentile {slow:.3} ms",
        "a stroke to new meshes"
    );
    println!(
        "{:<24}{rays:>9.2} million a second on one thread",
        "bouncing rays"
    );
    Ok(())
}

fn medians(recipe: &Recipe) -> Result<Column, RecipeError> {
    let runs: Vec<_> = (0..RUNS).map(|_| run(recipe)).collect::<Result<_, _>>()?;
    let median = |row: usize| quantiles(runs.iter().map(|run| run[row].1).collect(), [0.5])[0];
    let rows = runs[0].iter().enumerate();
    Ok(rows.map(|(row, &(name, _))| (name, median(row))).collect())
}

fn run(recipe: &Recipe) -> Result<Column, RecipeError> {
    let (cave, generating) = timed(|| generate::cave(recipe, &Progress::default()));
    let cave = cave?;
    let (_, meshing) = timed(|| mesh::field(&cave.field));
    let grid = cave.field.to_grid();
    let (_, meshing_dense) = timed(|| mesh::grid(&grid, 0.5, CELL));
    let stages = cave
        .seconds
        .iter()
        .map(|&(stage, time)| (stage.key(), time));
    let rest = [
        ("meshes", meshing),
        ("total, seed to meshes", generating + meshing),
        ("mesh of the dense array", meshing_dense),
    ];
    Ok(stages.chain(rest).collect())
}

/// The time of each stroke with its new meshes. The game keeps snapshots, so this does too.
fn strokes(cave: &Cave) -> Vec<f64> {
    let mut field = cave.field.clone();
    let mut times = Vec::new();
    for (eye, aim) in glances(cave, STROKES_PER_HALL) {
        let Some(hit) = field.raycast(eye, aim, f32::INFINITY) else {
            continue;
        };
        let (_, time) = timed(|| {
            let snapshot = field.clone();
            let chunks = field.apply(&Edit::stroke(&hit, aim)).chunks.into_iter();
            let meshes: Vec<_> = chunks.map(|chunk| mesh::chunk(&field, chunk, 1)).collect();
            (snapshot, meshes)
        });
        times.push(time);
    }
    times
}

/// Rays that leave each hall in all directions and bounce, as sound does.
fn rays_per_second(cave: &Cave) -> f64 {
    const LIFT_OFF: f32 = 0.02;
    let starts: Vec<_> = glances(cave, RAYS_PER_HALL).collect();
    let (rays, time) = timed(|| {
        let mut rays = 0;
        for (mut origin, mut direction) in starts {
            for _ in 0..BOUNCES {
                match cave.field.raycast(origin, direction, f32::INFINITY) {
                    Some(hit) if hit.distance > 0.0 => {
                        origin = hit.point + hit.normal * LIFT_OFF;
                        direction = direction.reflect(hit.normal);
                        rays += 1;
                    }
                    _ => break,
                }
            }
        }
        rays
    });
    f64::from(rays) / time
}

/// `count` evenly spread directions from an eye in each hall.
fn glances(cave: &Cave, count: usize) -> impl Iterator<Item = (Vec3, Vec3)> {
    let golden_angle = PI * (3.0 - 5_f32.sqrt());
    cave.layout.halls.iter().flat_map(move |hall| {
        (0..count).map(move |i| {
            let up = 1.0 - (2 * i + 1) as f32 / count as f32;
            let level = Vec3::X.rotate_y(golden_angle * i as f32) * (1.0 - up * up).sqrt();
            (hall.floor + Vec3::Y * EYE_HEIGHT, level.with_y(up))
        })
    })
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = black_box(work());
    (result, start.elapsed().as_secs_f64())
}

fn quantiles<const N: usize>(mut times: Vec<f64>, shares: [f64; N]) -> [f64; N] {
    times.sort_by(f64::total_cmp);
    shares.map(|share| times[((times.len() - 1) as f64 * share).round() as usize])
}
