//! What can be asked for with a button, and which buttons ask for it at first.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::names::{Key, Pad};
use crate::protocol::Act;

/// In the order that they are listed.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::client) enum Control {
    Forward,
    Left,
    Back,
    Right,
    Call,
    Knock,
    Dig,
    Clay,
    NextTool,
    Use,
    Throw,
    Creep,
    Run,
    Jump,
    Lamp,
    Map,
    View,
    Journal,
    Talk,
    Chat,
    Point,
}

impl Control {
    pub const WALK: [Self; 4] = [Self::Forward, Self::Left, Self::Back, Self::Right];
    pub const BUTTONS: [Self; 17] = [
        Self::Call,
        Self::Knock,
        Self::Dig,
        Self::Clay,
        Self::NextTool,
        Self::Use,
        Self::Throw,
        Self::Creep,
        Self::Run,
        Self::Jump,
        Self::Lamp,
        Self::Map,
        Self::View,
        Self::Journal,
        Self::Talk,
        Self::Chat,
        Self::Point,
    ];

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::WALK.into_iter().chain(Self::BUTTONS)
    }

    pub fn needs_a_crew(self) -> bool {
        matches!(self, Self::Chat | Self::Point)
    }

    pub(super) fn act(self) -> Option<Act> {
        Some(match self {
            Self::Call => Act::Call,
            Self::Knock => Act::Knock,
            Self::Clay => Act::PlaceClay,
            Self::Use => Act::Use,
            Self::Throw => Act::Throw,
            Self::Lamp => Act::SwitchLamp,
            Self::Point => Act::Point,
            _ => return None,
        })
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Self::Forward => "Forward",
            Self::Left => "Left",
            Self::Back => "Back",
            Self::Right => "Right",
            Self::Call => "Call out",
            Self::Knock => "Knock",
            Self::Dig => "Dig, fight, use a tool",
            Self::Clay => "Place clay, aim",
            Self::NextTool => "Change tool",
            Self::Use => "Take, use",
            Self::Throw => "Throw",
            Self::Creep => "Creep",
            Self::Run => "Run, loudly",
            Self::Jump => "Jump, climb",
            Self::Lamp => "Lamp",
            Self::Map => "Echo map",
            Self::View => "Third-person view",
            Self::Journal => "Journal",
            Self::Talk => "Voice chat",
            Self::Chat => "Text chat",
            Self::Point => "Point",
        }
    }

    pub(super) fn usual(self) -> (Key, Pad) {
        use {GamepadButton as Button, KeyCode as Code};
        let (key, button) = match self {
            Self::Forward => (Code::KeyW.into(), None),
            Self::Left => (Code::KeyA.into(), None),
            Self::Back => (Code::KeyS.into(), None),
            Self::Right => (Code::KeyD.into(), None),
            Self::Call => (Code::KeyQ.into(), Some(Button::North)),
            Self::Knock => (Code::KeyR.into(), Some(Button::RightTrigger)),
            Self::Dig => (Key::Mouse(MouseButton::Left), Some(Button::RightTrigger2)),
            Self::Clay => (Key::Mouse(MouseButton::Right), Some(Button::LeftTrigger2)),
            Self::NextTool => (Code::KeyX.into(), Some(Button::DPadLeft)),
            Self::Use => (Code::KeyE.into(), Some(Button::West)),
            Self::Throw => (Code::KeyG.into(), Some(Button::East)),
            Self::Creep => (Code::KeyC.into(), Some(Button::LeftTrigger)),
            Self::Run => (Code::ShiftLeft.into(), Some(Button::LeftThumb)),
            Self::Jump => (Code::Space.into(), Some(Button::South)),
            Self::Lamp => (Code::KeyF.into(), Some(Button::DPadUp)),
            Self::Map => (Code::KeyM.into(), Some(Button::Select)),
            Self::View => (Code::KeyB.into(), Some(Button::DPadDown)),
            Self::Journal => (Code::KeyJ.into(), None),
            Self::Talk => (Code::KeyV.into(), Some(Button::RightThumb)),
            Self::Chat => (Code::KeyT.into(), None),
            Self::Point => (Code::KeyZ.into(), Some(Button::DPadRight)),
        };
        (key, Pad(button))
    }

    /// A second key, which works for as long as the player has given it no other use.
    pub(super) fn spare(self) -> Option<Key> {
        Some(match self {
            Self::Forward => KeyCode::ArrowUp.into(),
            Self::Left => KeyCode::ArrowLeft.into(),
            Self::Back => KeyCode::ArrowDown.into(),
            Self::Right => KeyCode::ArrowRight.into(),
            Self::Creep => KeyCode::ControlLeft.into(),
            Self::Point => Key::Mouse(MouseButton::Middle),
            Self::Map => KeyCode::Tab.into(),
            _ => return None,
        })
    }
}
