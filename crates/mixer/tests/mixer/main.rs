//! Tests of the mixer crate, a module per topic.

mod arrivals;
mod glides;
mod measure;
mod realtime;
mod reverb;
mod rig;
mod synth;
mod voices;
