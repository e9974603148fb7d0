//! Diggable caves: how they are generated, stored, meshed, edited and walked.

pub mod automaton;
pub mod blend;
mod edit;
mod field;
pub mod files;
pub mod generate;
mod grid;
pub mod loose;
pub mod map;
mod material;
pub mod mesh;
pub mod navigation;
pub mod transfer;
pub mod walk;
pub mod water;

pub use edit::{Change, Edit};
pub use field::{CELL, CHUNK, Cell, Chunk, Field, Hit, SOLID};
pub use grid::{Grid, points};
pub use material::Material;
pub use underhush_ruins as ruins;
