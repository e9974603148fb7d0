//! Generated caves, held to their rules by measurements of the field alone.

mod air;
mod floors;
mod places;
mod recipes;
mod walking;

use std::sync::LazyLock;

use glam::{UVec3, Vec3};
use underhush_cave::{
    Field,
    generate::{self, Cave, Progress, Recipe},
};

use floors::Floors;

/// A cave that several tests look at.
struct Sample {
    recipe: Recipe,
    cave: Cave,
    floors: Floors,
}

/// Caves of the game's own size, then small and lopsided ones, and the extremes of the automaton.
/// Any text in `CAVE_SEED` chooses other caves.
static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let cycles = Recipe::DEFAULT_CYCLES;
    let kinds = [
        (4, Recipe::DEFAULT_SIZE, cycles),
        (8, Recipe::MIN_SIZE, cycles),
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
    recipes.map(Sample::new).collect()
});

impl Sample {
    fn new(recipe: Recipe) -> Self {
        let cave = make(&recipe);
        Self {
            floors: Floors::new(&cave.field),
            recipe,
            cave,
        }
    }

    /// The caves that the game plays in.
    fn standard() -> impl Iterator<Item = &'static Self> {
        let samples = SAMPLES.iter();
        samples.filter(|sample| sample.recipe.size == Recipe::DEFAULT_SIZE)
    }
}

fn make(recipe: &Recipe) -> Cave {
    generate::cave(recipe, &Progress::default()).expect("a recipe within the limits makes a cave")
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
