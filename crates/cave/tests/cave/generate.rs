//! Generated caves, held to their rules by measurements of the field alone.

mod air;
mod floors;
mod ore;
mod places;
mod recipes;
mod ruin;
mod strata;
mod walking;
mod water;

use std::sync::LazyLock;

use glam::{IVec3, UVec3, Vec3, Vec3Swizzles};
use underhush_cave::{
    Field,
    generate::{self, Breach, Cave, Progress, Recipe},
    ruins::{Bounds, WALL},
};

use floors::Floors;

/// A cave that several tests look at.
struct Sample {
    recipe: Recipe,
    cave: Cave,
    floors: Floors,
}

/// Caves of the game's own size, a larger one, small and lopsided ones, and the extremes of the automaton.
/// They take the depths in turn. Any text in `CAVE_SEED` chooses other caves.
static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let cycles = Recipe::DEFAULT_CYCLES;
    let kinds = [
        (5, Recipe::DEFAULT_SIZE, cycles),
        (1, UVec3::new(391, 133, 470), cycles),
        (10, Recipe::MIN_SIZE, cycles),
        (2, Recipe::MIN_SIZE, 0),
        (2, UVec3::new(97, 45, 131), 1),
        (1, UVec3::new(64, 200, 300), cycles),
        (1, UVec3::new(300, 32, 260), cycles),
        (1, UVec3::new(200, 64, 200), 0),
        (1, UVec3::new(200, 64, 200), Recipe::MAX_CYCLES),
    ];
    let batch = std::env::var("CAVE_SEED").unwrap_or_else(|_| "0".into());
    let recipes = kinds.into_iter().flat_map(|(count, size, cycles)| {
        let batch = &batch;
        (0..count).map(move |seed| Recipe {
            size,
            cycles,
            ..Recipe::new(format!("{batch}-{seed}"), 1)
        })
    });
    let depths = (1..=Recipe::MAX_DEPTH).cycle();
    let sample = |(recipe, depth)| Sample::new(Recipe { depth, ..recipe });
    recipes.zip(depths).map(sample).collect()
});

impl Sample {
    fn new(recipe: Recipe) -> Self {
        let cave = make(&recipe);
        Self {
            floors: Floors::new(&cave),
            recipe,
            cave,
        }
    }

    /// The caves that the game plays in: one of each stratum, from the top down.
    fn standard() -> impl Iterator<Item = &'static Self> {
        let samples = SAMPLES.iter();
        samples.filter(|sample| sample.recipe.size == Recipe::DEFAULT_SIZE)
    }
}

fn make(recipe: &Recipe) -> Cave {
    generate::cave(recipe, &Progress::default()).expect("a recipe within the limits makes a cave")
}

/// The outer faces of a ruin.
fn walls(breach: &Breach) -> Bounds {
    let site = breach.ruin.plan.site;
    let Bounds { min, max } = site.hollow(IVec3::ZERO, site.cells - 1);
    Bounds {
        min: min - WALL,
        max: max + WALL,
    }
}

/// Whether a point lies in the cave's ruin, or over or under it.
fn is_in_ruin(cave: &Cave, point: Vec3) -> bool {
    let within = |Bounds { min, max }| point.clamp(min, max).xz() == point.xz();
    cave.layout.ruin.as_ref().map(walls).is_some_and(within)
}

/// Metres of air from a point along a direction.
fn open(field: &Field, from: Vec3, direction: Vec3) -> f32 {
    let hit = field.raycast(from, direction, 300.0);
    hit.expect("a cave is closed").distance
}

/// `count` level directions at equal angles.
fn compass(count: u32) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| {
        let (sin, cos) = (index as f32 / count as f32 * std::f32::consts::TAU).sin_cos();
        Vec3::new(cos, 0.0, sin)
    })
}
