//! A save's name, which is a file's name in one folder on every platform.

use std::{fmt, str::FromStr};

/// Windows gives these to devices, in any folder and with any extension.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name(String);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadName {
    #[error("a save's name has from 1 to {} characters", Name::LONGEST)]
    Length,
    #[error("a save's name has only letters, digits, spaces, '-', '_' and '.', and not {0:?}")]
    Character(char),
    #[error("a save's name cannot begin with '.'")]
    Hidden,
    #[error("Windows keeps that name for a device, so no save can have it")]
    Device,
}

impl Name {
    /// In characters.
    pub const LONGEST: usize = 48;

    /// As near to any text as a name can be, with `number` after it unless that is 1.
    pub(crate) fn like(text: &str, number: u32) -> Self {
        const ROOM_FOR_A_NUMBER: usize = 11;

        let plain = text.chars().filter(|&letter| is_allowed(letter));
        let plain: String = plain.take(Self::LONGEST - ROOM_FOR_A_NUMBER).collect();
        let stem = plain.parse().map_or("descent".into(), |Self(stem)| stem);
        match number {
            1 => Self(stem),
            _ => Self(format!("{stem} {number}")),
        }
    }
}

fn is_allowed(letter: char) -> bool {
    letter.is_alphanumeric() || " -_.".contains(letter)
}

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name);
    let stem = stem.trim_end().to_lowercase();
    let family = stem.strip_suffix(char::is_numeric);
    DEVICES.contains(&stem.as_str()) || family.is_some_and(|it| NUMBERED_DEVICES.contains(&it))
}

impl FromStr for Name {
    type Err = BadName;

    fn from_str(text: &str) -> Result<Self, BadName> {
        let text = text.trim();
        if !(1..=Self::LONGEST).contains(&text.chars().count()) {
            Err(BadName::Length)
        } else if let Some(letter) = text.chars().find(|&letter| !is_allowed(letter)) {
            Err(BadName::Character(letter))
        } else if text.starts_with('.') {
            Err(BadName::Hidden)
        } else if is_device(text) {
            Err(BadName::Device)
        } else {
            Ok(Self(text.into()))
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}
