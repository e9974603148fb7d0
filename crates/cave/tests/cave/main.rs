//! The cave crate's tests, a module per topic.

mod field;
mod mesh;
mod surface;
