//! The acoustic model against geometry and formulae that can be worked out by hand.

mod caves;
mod chart;
mod corners;
mod doors;
mod echoes;
mod edges;
mod edits;
mod outdoors;
mod rooms;
mod scenes;
mod walls;
mod water;
