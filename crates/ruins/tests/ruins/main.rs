//! The ruins crate's tests, a module per topic.

mod furnishing;
mod hollows;
mod layout;
mod room_files;
mod samples;
mod sight;
