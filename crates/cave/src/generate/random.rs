//! Random streams that depend on nothing but the seed, the depth and their name.

use std::{f32::consts::TAU, ops::Range};

use glam::{Vec2, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Recipe;

/// The source of every stream of one cave.
pub struct Streams([u8; 32]);

impl Streams {
    pub fn new(recipe: &Recipe) -> Self {
        let mut hasher = blake3::Hasher::new();
        hasher
            .update(&[recipe.depth])
            .update(recipe.seed.as_bytes());
        Self(hasher.finalize().into())
    }

    /// The stream for one part of one stage. Parallel jobs each take a part.
    pub fn open(&self, stage: &str, part: usize) -> Dice {
        let mut hasher = blake3::Hasher::new_keyed(&self.0);
        hasher.update(&(part as u64).to_le_bytes());
        let mut seed = [0; 16];
        let mut digest = hasher.update(stage.as_bytes()).finalize_xof();
        digest.fill(&mut seed);
        Dice(Pcg64Mcg::from_seed(seed))
    }
}

/// One random stream.
pub struct Dice(Pcg64Mcg);

impl Dice {
    pub fn bits(&mut self) -> u32 {
        self.0.random()
    }

    /// Passes over what would have been `count` calls of [`Self::between`].
    pub(super) fn skip(&mut self, count: usize) {
        for _ in 0..count {
            self.bits();
        }
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    /// A number from `-reach` to `reach`.
    pub fn spread(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    /// Like [`Self::between`], but mostly near `low`.
    pub fn mostly_low(&mut self, low: f32, high: f32) -> f32 {
        let share = self.between(0.0, 1.0);
        low + (high - low) * share * share * share
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    /// 1 or -1.
    pub fn sign(&mut self) -> f32 {
        if self.chance(0.5) { 1.0 } else { -1.0 }
    }

    pub fn count(&mut self, range: Range<usize>) -> usize {
        self.0.random_range(range)
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.count(0..items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        rand::seq::SliceRandom::shuffle(items, &mut self.0);
    }

    /// A unit vector in plan.
    pub fn heading(&mut self) -> Vec2 {
        self.veer(Vec2::X, TAU / 2.0)
    }

    /// `heading` turned by up to `radians` either way.
    pub fn veer(&mut self, heading: Vec2, radians: f32) -> Vec2 {
        let (sin, cos) = libm::sincosf(self.spread(radians));
        Vec2::new(cos, sin).rotate(heading)
    }

    /// A point of the disc of `radius` about the origin.
    pub fn scatter(&mut self, radius: f32) -> Vec2 {
        self.heading() * radius * self.between(0.0, 1.0).sqrt()
    }

    /// A unit vector.
    pub fn direction(&mut self) -> Vec3 {
        let y = self.spread(1.0);
        let level = self.heading() * (1.0 - y * y).sqrt();
        Vec3::new(level.x, y, level.y)
    }
}
