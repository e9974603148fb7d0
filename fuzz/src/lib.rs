//! What the fuzz targets have in common. `scripts/fuzz` builds and runs them.

pub mod pair;

use std::{env, fs, path::PathBuf};

use bevy::prelude::*;
use underhush::protocol::{Descent, Difficulty};
use underhush_cave::generate::Recipe;

/// Gives the fuzzer an honest input to start from, if `CORPUS` names its folder.
pub fn seed(input: &[u8]) {
    if let Some(folder) = env::var_os("CORPUS").map(PathBuf::from) {
        let name = blake3::hash(input).to_hex();
        fs::write(folder.join(&name[..16]), input).expect("the corpus can be written to");
    }
}

/// Small, since it is made again and again.
pub fn descent() -> Descent {
    Descent {
        recipe: Recipe {
            size: uvec3(224, 80, 224),
            ..Recipe::new("fuzz", 1)
        },
        difficulty: Difficulty::Normal,
    }
}
