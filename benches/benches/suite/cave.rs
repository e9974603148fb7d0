//! Making, meshing, digging and casting rays in a cave.
//!
//! Inputs are made lazily, so that a filter spares the work of those that it leaves out.

use std::{hint::black_box, sync::LazyLock};

use criterion::{BatchSize, BenchmarkId, Criterion, SamplingMode, Throughput};
use glam::UVec3;
use rayon::prelude::*;
use underhush_benches::{
    automaton::{CYCLES, random_field},
    level::{self, SIZE},
    measure::pool,
    rays, strokes,
};
use underhush_cave::{CELL, Edit, automaton::smooth, generate::Recipe, mesh};

use crate::thread_counts;

const SIZES: [UVec3; 3] = [UVec3::new(192, 64, 192), Recipe::DEFAULT_SIZE, SIZE];

/// Times `work` at every size and thread count, on what `prepare` makes for the size.
fn by_size_and_threads<I: Sync, O: Send>(
    criterion: &mut Criterion,
    name: &str,
    prepare: impl Fn(UVec3) -> I + Sync,
    work: impl Fn(&I) -> O + Sync,
) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for size in SIZES {
        let input = LazyLock::new(|| prepare(size));
        group.throughput(Throughput::Elements(cells(size)));
        for threads in thread_counts() {
            group.bench_function(id(size, threads), |bencher| {
                let (input, pool) = (&*input, pool(threads));
                bencher.iter(|| pool.install(|| work(input)));
            });
        }
    }
}

fn id(size: UVec3, threads: usize) -> BenchmarkId {
    BenchmarkId::new(level::name(size), format!("threads={threads}"))
}

fn cells(size: UVec3) -> u64 {
    size.as_u64vec3().element_product()
}

pub fn automaton(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("automaton");
    group.sampling_mode(SamplingMode::Flat);
    for size in SIZES {
        let field = LazyLock::new(|| random_field(size));
        group.throughput(Throughput::Elements(cells(size) * u64::from(CYCLES)));
        for threads in thread_counts() {
            group.bench_function(id(size, threads), |bencher| {
                let pool = pool(threads);
                bencher.iter_batched_ref(
                    || field.clone(),
                    |field| pool.install(|| smooth(field, CYCLES)),
                    BatchSize::PerIteration,
                );
            });
        }
    }
}

pub fn generation(criterion: &mut Criterion) {
    by_size_and_threads(criterion, "level", |size| size, |&size| level::meshed(size));
}

pub fn meshing(criterion: &mut Criterion) {
    let field = |size| level::cave(size).field;
    by_size_and_threads(criterion, "mesh-chunks", field, mesh::field);
    let dense = |size| field(size).to_grid();
    by_size_and_threads(criterion, "mesh-dense", dense, |grid| {
        mesh::grid(grid, 0.5, CELL)
    });
}

/// One edit is never split between threads, so these go by the size of the edit.
pub fn digging(criterion: &mut Criterion) {
    let cave = LazyLock::new(|| level::cave(Recipe::DEFAULT_SIZE));
    let mut group = criterion.benchmark_group("dig");
    let mut bench = |name: &str, edit: &dyn Fn(Edit) -> Edit| {
        let edits = LazyLock::new(|| Vec::from_iter(strokes::plan(&cave).into_iter().map(edit)));
        group.bench_function(name, |bencher| {
            let mut edits = edits.iter().cycle();
            bencher.iter_batched(
                || (cave.field.clone(), edits.next().expect("a cave has walls")),
                |(mut field, edit)| strokes::strike(&mut field, edit),
                BatchSize::SmallInput,
            );
        });
    };
    bench("stroke", &|stroke| stroke);
    for radius in [1.0, 2.0, 4.0] {
        bench(&format!("hollow/radius={radius}"), &|stroke| {
            Edit::hollow(stroke.centre(), radius)
        });
    }
}

pub fn rays(criterion: &mut Criterion) {
    const RAYS: usize = 20_000;

    let mut group = criterion.benchmark_group("rays");
    group.throughput(Throughput::Elements(RAYS as u64));
    group.sampling_mode(SamplingMode::Flat);
    for size in SIZES {
        let input = LazyLock::new(|| {
            let cave = level::cave(size);
            let rays: Vec<_> = rays::acoustic(&cave)
                .into_iter()
                .cycle()
                .take(RAYS)
                .collect();
            (cave.field, rays)
        });
        for threads in thread_counts() {
            group.bench_function(id(size, threads), |bencher| {
                let ((field, rays), pool) = (&*input, pool(threads));
                let cast = |ray| black_box(rays::ours(field, ray));
                bencher.iter(|| pool.install(|| rays.par_iter().filter_map(cast).count()));
            });
        }
    }
}
