//! The ruins crate's tests, a module per topic.

mod hollows;
mod layout;
mod samples;
mod sight;
