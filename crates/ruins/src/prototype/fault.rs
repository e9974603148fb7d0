//! What is wrong with a room that reads well enough, and on which line of its file.

use ron::value::RawValue;
use serde::Deserialize;

pub(super) struct Fault {
    pub place: Place,
    pub cause: String,
}

/// A part of a room's file.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Role,
    Size,
    Sockets(usize),
    Reliquary,
    Growth,
    Fog,
    Fireflies,
    Group(usize),
    /// A group, and one of its spots.
    Spot(usize, usize),
}

/// The text of each part. RON keeps no positions, but these are slices of the file.
#[derive(Deserialize)]
#[serde(rename = "Room", bound(deserialize = "'de: 'a"))]
struct Outline<'a> {
    role: &'a RawValue,
    size: &'a RawValue,
    sockets: Vec<&'a RawValue>,
    reliquary: Option<&'a RawValue>,
    growth: Option<&'a RawValue>,
    fog: Option<&'a RawValue>,
    fireflies: Option<&'a RawValue>,
    groups: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename = "Group")]
struct Spots<'a> {
    #[serde(borrow)]
    at: Vec<&'a RawValue>,
}

impl Place {
    pub fn ensure(self, holds: bool, cause: impl Into<String>) -> Result<(), Fault> {
        let (place, cause) = (self, cause.into());
        holds.then_some(()).ok_or(Fault { place, cause })
    }

    /// The line of `text` that it starts on, counted from 1.
    pub fn line(self, text: &str) -> usize {
        let start = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
        1 + text[..self.find(text).map_or(0, start)]
            .matches('\n')
            .count()
    }

    fn find(self, text: &str) -> Option<&str> {
        let options = super::file::options();
        let outline: Outline = options.from_str(text).ok()?;
        let part = match self {
            Self::Role => outline.role,
            Self::Size => outline.size,
            Self::Sockets(row) => outline.sockets[row],
            Self::Reliquary => outline.reliquary.unwrap_or(outline.role),
            Self::Growth => outline.growth?,
            Self::Fog => outline.fog?,
            Self::Fireflies => outline.fireflies?,
            Self::Group(group) => outline.groups[group],
            Self::Spot(group, spot) => {
                let spots: Spots = options.from_str(outline.groups[group].get_ron()).ok()?;
                spots.at[spot]
            }
        };
        Some(part.trim().get_ron())
    }
}
