//! Save files: their names, their framing, and how they are replaced and recovered.
//!
//! What the sections of a save hold is the game's business.

mod error;
mod folder;
mod format;
mod name;
mod slot;

pub use self::{
    error::{Damage, Error},
    folder::{Entry, Folder},
    format::{Contents, LARGEST, Section, Tag, VERSION},
    name::{BadName, Name},
    slot::{Opened, SetAside, Slot},
};
