//! The cave crate's tests, a module per topic.

mod edits;
mod field;
mod files;
mod mesh;
mod rays;
mod surface;
