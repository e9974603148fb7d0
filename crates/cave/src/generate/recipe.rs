//! What a cave is made from, and the limits on it.

use glam::UVec3;
use serde::{Deserialize, Serialize};
use thiserror::Error;
use underhush_ruins::CatalogueError;

use super::Stratum;

/// Everything that a cave depends on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    /// Any text.
    pub seed: String,
    /// Which descent of a campaign this is, from 1 to [`Recipe::MAX_DEPTH`].
    pub depth: u8,
    /// Cells along each axis.
    pub size: UVec3,
    /// Cycles of the automaton.
    pub cycles: u32,
    /// Whether it is the nest, below the last descent. The automaton does not shape that.
    pub nest: bool,
}

/// Why a recipe makes no cave.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum RecipeError {
    /// There is no such descent.
    #[error("depth {0} is not from 1 to {max}", max = Recipe::MAX_DEPTH)]
    Depth(u8),
    /// An axis is too short to hold a cave.
    #[error("size {} is too small: the least is {}", words(*.0), words(Recipe::MIN_SIZE))]
    TooSmall(UVec3),
    /// An axis is too long, or there are too many cells in all.
    #[error(
        "size {} is too large: the most is {} along the axes, and {} cells in all",
        words(*.0), words(Recipe::MAX_SIZE), Recipe::MAX_CELLS
    )]
    TooLarge(UVec3),
    /// More cycles would only blur the halls away.
    #[error("{0} cycles are too many: the most is {max}", max = Recipe::MAX_CYCLES)]
    Cycles(u32),
    /// The nest lies under the last descent only.
    #[error("the nest is at depth {max}, not {0}", max = Recipe::MAX_DEPTH)]
    NestDepth(u8),
    /// The nest does not shrink to fit.
    #[error("size {} is too small for the nest: the least is {}", words(*.0), words(Recipe::NEST_SIZE))]
    NestSize(UVec3),
    /// One of the files that describe the ruin's rooms is faulty.
    #[error(transparent)]
    Room(#[from] CatalogueError),
    /// Every entrance among them is too large, or has its doorways too low.
    #[error("no room file's entrance fits at the ruin's gate, on the middle of three storeys")]
    Entrance,
}

impl Recipe {
    /// The size of the game's caves.
    pub const DEFAULT_SIZE: UVec3 = UVec3::new(384, 128, 384);
    /// The size of the nest, and the least that holds it.
    pub const NEST_SIZE: UVec3 = UVec3::new(208, 96, 208);
    /// The least size along each axis.
    pub const MIN_SIZE: UVec3 = UVec3::new(64, 32, 64);
    /// The greatest size along each axis.
    pub const MAX_SIZE: UVec3 = UVec3::new(2048, 512, 2048);
    /// The most cells in all.
    pub(crate) const MAX_CELLS: u64 = 1 << 29;
    /// The cycles that shape the game's caves.
    pub const DEFAULT_CYCLES: u32 = 3;
    /// The most cycles.
    pub const MAX_CYCLES: u32 = 64;
    /// The last descent.
    pub const MAX_DEPTH: u8 = 5;

    /// The game's own cave for a seed and depth.
    pub fn new(seed: impl Into<String>, depth: u8) -> Self {
        Self {
            seed: seed.into(),
            depth,
            size: Self::DEFAULT_SIZE,
            cycles: Self::DEFAULT_CYCLES,
            nest: false,
        }
    }

    /// The nest that ends the campaign of a seed.
    pub fn nest(seed: impl Into<String>) -> Self {
        Self {
            size: Self::NEST_SIZE,
            nest: true,
            ..Self::new(seed, Self::MAX_DEPTH)
        }
    }

    /// The stratum at its depth, or at the nearest depth that has one.
    pub fn stratum(&self) -> Stratum {
        Stratum::ALL[usize::from(self.depth.clamp(1, Self::MAX_DEPTH) - 1)]
    }

    /// Checks the recipe against the limits, without generating anything.
    ///
    /// # Errors
    /// The first limit that it breaks.
    pub fn check(&self) -> Result<(), RecipeError> {
        if !(1..=Self::MAX_DEPTH).contains(&self.depth) {
            Err(RecipeError::Depth(self.depth))
        } else if self.size.cmplt(Self::MIN_SIZE).any() {
            Err(RecipeError::TooSmall(self.size))
        } else if self.size.cmpgt(Self::MAX_SIZE).any()
            || self.size.as_u64vec3().element_product() > Self::MAX_CELLS
        {
            Err(RecipeError::TooLarge(self.size))
        } else if self.cycles > Self::MAX_CYCLES {
            Err(RecipeError::Cycles(self.cycles))
        } else if self.nest && self.depth != Self::MAX_DEPTH {
            Err(RecipeError::NestDepth(self.depth))
        } else if self.nest && self.size.cmplt(Self::NEST_SIZE).any() {
            Err(RecipeError::NestSize(self.size))
        } else {
            Ok(())
        }
    }
}

fn words(size: UVec3) -> String {
    format!("{}x{}x{}", size.x, size.y, size.z)
}
