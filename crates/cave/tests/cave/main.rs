//! The cave crate's tests, a module per topic.

mod automaton;
mod course;
mod edits;
mod errand;
mod field;
mod files;
mod generate;
mod loose;
mod mesh;
mod navigation;
mod nest;
mod rays;
mod replay;
mod rope;
mod rough;
mod sanity;
mod surface;
mod swim;
mod swim_routes;
mod tour;
mod transfer;
mod walk;
mod walker;
mod water;
