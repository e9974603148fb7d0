//! The cave crate's tests, a module per topic.

mod automaton;
mod course;
mod edits;
mod errand;
mod field;
mod files;
mod generate;
mod mesh;
mod navigation;
mod rays;
mod rough;
mod surface;
mod walk;
mod walker;
