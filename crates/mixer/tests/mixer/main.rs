//! Tests of the mixer crate, a module per topic.

mod synth;
