//! Sound, ruins and the land.

use std::sync::LazyLock;

use criterion::{BatchSize, BenchmarkId, Criterion, SamplingMode};
use glam::Vec3;
use underhush_acoustics::{Acoustics, Ear, Surfaces};
use underhush_benches::{
    level::{self, EYE_HEIGHT, SEED},
    sound::{Mix, Mover, hear, sources},
};
use underhush_cave::generate::{Cave, Recipe};
use underhush_land::{Land, Store, Streamer};
use underhush_mixer::synth::Clip;
use underhush_ruins::{Catalogue, Plan};

use crate::thread_counts;

const SOURCES: [usize; 3] = [2, 8, 32];

static CAVE: LazyLock<Cave> = LazyLock::new(|| level::cave(Recipe::DEFAULT_SIZE));
static ACOUSTICS: LazyLock<Acoustics> =
    LazyLock::new(|| Acoustics::new(&CAVE.field, Surfaces::default()));

/// A listener in the first hall, with half of the sources in it and half in the passages.
fn scene(count: usize) -> (Vec3, Vec<Mover>) {
    let hall = &CAVE.layout.halls[0];
    (
        hall.floor + Vec3::Y * EYE_HEIGHT,
        sources(&CAVE, hall, count / 2, count / 2),
    )
}

pub fn tracing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("trace");
    for count in SOURCES {
        group.bench_function(format!("sources={count}"), |bencher| {
            let (acoustics, (listener, sources)) = (&*ACOUSTICS, scene(count));
            bencher.iter(|| hear(&Ear::trace(acoustics, listener), &sources));
        });
    }
}

/// A tenth of a second of sound. The mixer has one thread.
pub fn mixing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("mixer");
    let clip = LazyLock::new(|| Clip::Wind.synthesize(0));
    for count in SOURCES {
        group.bench_function(format!("sources={count}"), |bencher| {
            let (listener, sources) = scene(count);
            let ear = Ear::trace(&ACOUSTICS, listener);
            let soundings = hear(&ear, &sources);
            let mut mix = Mix::new(&clip, soundings.clone());
            bencher.iter(|| mix.advance(&ear, &soundings));
        });
    }
}

pub fn ruins(criterion: &mut Criterion) {
    const SEEDS: u64 = 32;

    let catalogue = Catalogue::built_in().expect("the built-in rooms are sound");
    let mut group = criterion.benchmark_group("ruin");
    group.sampling_mode(SamplingMode::Flat);
    for site in level::ruin_sites() {
        let mut seed = 0;
        group.bench_function(level::name(site.cells.as_uvec3()), |bencher| {
            bencher.iter(|| {
                seed += 1;
                Plan::draw(site, catalogue, seed % SEEDS)
            });
        });
    }
}

/// From nothing to the ground that a server needs round the camp, or to a player's whole view.
pub fn streaming(criterion: &mut Criterion) {
    let land = LazyLock::new(|| Land::new(SEED));
    let mut group = criterion.benchmark_group("land");
    group.sampling_mode(SamplingMode::Flat);
    for (extent, is_seen) in [("ground", false), ("view", true)] {
        for threads in thread_counts() {
            let id = BenchmarkId::new(extent, format!("threads={threads}"));
            group.bench_function(id, |bencher| {
                let fire = land.camp().fire.at;
                let streamer = || Streamer::new(&land, Store::default(), threads);
                bencher.iter_batched_ref(
                    || {
                        (
                            streamer().expect("the system starts threads"),
                            Land::field(),
                        )
                    },
                    |(streamer, field)| streamer.settle(field, &[fire], is_seen.then_some(fire)),
                    BatchSize::PerIteration,
                );
            });
        }
    }
}
