//! What can go wrong with a save.

use std::{io, path::PathBuf};

use crate::VERSION;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("another game or server has this save open")]
    InUse,
    #[error(
        "it is from a newer version of the game (format {0}, and this one reads up to {VERSION}), and is left as it is"
    )]
    Newer(u32),
    #[error("it is damaged: {0}")]
    Damaged(#[from] Damage),
}

impl Error {
    pub(crate) fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io {
            path: path.into(),
            cause,
        }
    }
}

/// Why a file is not a whole save.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("it does not begin as a save does")]
    Magic,
    #[error("it is cut short")]
    Truncated,
    #[error("a checksum does not match")]
    Checksum,
    #[error("it is larger than any save")]
    TooLarge,
    /// The framing is whole, and this is what the game made of its contents.
    #[error("{0}")]
    Contents(String),
}
