//! The cave crate's tests, a module per topic.

mod automaton;
mod edits;
mod field;
mod files;
mod generate;
mod mesh;
mod rays;
mod surface;
