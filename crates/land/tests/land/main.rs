//! The land, tested through its public interface.

mod camp;
mod edits;
mod ground;
mod meshes;
mod store;
mod streaming;
mod world;
