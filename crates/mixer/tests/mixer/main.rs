//! Tests of the mixer crate, a module per topic.

mod arrivals;
mod caves;
mod feeds;
mod glides;
mod listening;
mod measure;
mod music;
mod night;
mod realtime;
mod reverb;
mod rig;
mod synth;
mod traced;
mod underwater;
mod voices;
