//! Keys and buttons, as they are written on screen and in the settings file.

use std::fmt::{self, Display};

use bevy::{
    prelude::*,
    reflect::{
        Typed,
        enums::{DynamicEnum, DynamicVariant},
    },
};
use serde::{Deserialize, Serialize};

const MOUSE: [(MouseButton, &str); 5] = [
    (MouseButton::Left, "Left mouse"),
    (MouseButton::Right, "Right mouse"),
    (MouseButton::Middle, "Middle mouse"),
    (MouseButton::Back, "Mouse 4"),
    (MouseButton::Forward, "Mouse 5"),
];

/// Start is not among them, since it opens the menu.
const PAD: [(GamepadButton, &str); 15] = [
    (GamepadButton::South, "A"),
    (GamepadButton::East, "B"),
    (GamepadButton::West, "X"),
    (GamepadButton::North, "Y"),
    (GamepadButton::LeftTrigger, "LB"),
    (GamepadButton::RightTrigger, "RB"),
    (GamepadButton::LeftTrigger2, "LT"),
    (GamepadButton::RightTrigger2, "RT"),
    (GamepadButton::LeftThumb, "L3"),
    (GamepadButton::RightThumb, "R3"),
    (GamepadButton::Select, "Select"),
    (GamepadButton::DPadUp, "D-pad up"),
    (GamepadButton::DPadDown, "D-pad down"),
    (GamepadButton::DPadLeft, "D-pad left"),
    (GamepadButton::DPadRight, "D-pad right"),
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(in crate::client) enum Key {
    /// By its place on a US keyboard.
    Board(KeyCode),
    Mouse(MouseButton),
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(in crate::client) struct Pad(pub Option<GamepadButton>);

impl Key {
    /// All that can be bound. Escape opens the menu.
    pub fn all() -> impl Iterator<Item = Self> {
        let names = KeyCode::type_info().as_enum().into_iter();
        let codes = names
            .flat_map(|info| info.variant_names())
            .filter(|name| !["Escape", "Unidentified"].contains(name))
            .filter_map(|&name| {
                KeyCode::from_reflect(&DynamicEnum::new(name, DynamicVariant::Unit))
            });
        let buttons = MOUSE.map(|(button, _)| Self::Mouse(button));
        codes.map(Self::Board).chain(buttons).chain([Self::None])
    }
}

impl Pad {
    pub fn all() -> impl Iterator<Item = Self> {
        let buttons = PAD.into_iter().map(|(button, _)| Some(button));
        buttons.chain([None]).map(Self)
    }
}

impl From<KeyCode> for Key {
    fn from(code: KeyCode) -> Self {
        Self::Board(code)
    }
}

impl Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self::Board(code) = self else {
            let named = MOUSE
                .iter()
                .find(|(button, _)| *self == Self::Mouse(*button));
            return out.write_str(named.map_or("None", |(_, name)| name));
        };
        let name = format!("{code:?}").replace("Control", "Ctrl");
        let side = ["Left", "Right", "Up", "Down"]
            .into_iter()
            .find_map(|side| Some((side, name.strip_suffix(side)?)));
        match side {
            Some((side, key)) if ["Shift", "Ctrl", "Alt", "Super", "Arrow"].contains(&key) => {
                write!(out, "{side} {key}")
            }
            _ => out.write_str(name.trim_start_matches("Key").trim_start_matches("Digit")),
        }
    }
}

impl Display for Pad {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let named = PAD.iter().find(|(button, _)| self.0 == Some(*button));
        out.write_str(named.map_or("None", |(_, name)| name))
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}

impl From<Pad> for String {
    fn from(button: Pad) -> Self {
        button.to_string()
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        // "Shift" is the left one.
        let found = find(Self::all(), &name).or_else(|| find(Self::all(), &format!("left {name}")));
        found.filter(|_| !name.is_empty()).ok_or_else(|| {
            format!("no key that can be bound is called \"{name}\": try \"Q\", \"Left Shift\" or \"Right mouse\"")
        })
    }
}

impl TryFrom<String> for Pad {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        find(Self::all(), &name).ok_or_else(|| {
            let names: Vec<_> = Self::all().map(String::from).collect();
            format!("expected one of {}", names.join(", "))
        })
    }
}

/// Letter case, spaces and hyphens do not matter.
fn find<T: Display>(mut all: impl Iterator<Item = T>, name: &str) -> Option<T> {
    let bare = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    all.find(|one| bare(&one.to_string()) == bare(name))
}
