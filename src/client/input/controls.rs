//! Which button does what, and what prompts call it.

use bevy::{input::gamepad::GamepadButtonChangedEvent, input::keyboard::KeyboardInput, prelude::*};
use bevy_enhanced_input::prelude::*;

use crate::protocol::Act;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Device>()
        .add_systems(Update, notice_device);
}

/// What the player pressed last, and so which buttons prompts name.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(in crate::client) enum Device {
    #[default]
    Keyboard,
    Gamepad,
}

#[derive(Component, Clone, Copy, PartialEq)]
pub(in crate::client) enum Control {
    Dig,
    Jump,
    Sprint,
    Crouch,
    Act(Act),
    NextTool,
    Journal,
    Talk,
    Chat,
}

impl Control {
    pub const ALL: [Self; 15] = [
        Self::Act(Act::Call),
        Self::Act(Act::Knock),
        Self::Dig,
        Self::Act(Act::PlaceClay),
        Self::NextTool,
        Self::Act(Act::Use),
        Self::Act(Act::Throw),
        Self::Crouch,
        Self::Sprint,
        Self::Jump,
        Self::Act(Act::SwitchLamp),
        Self::Journal,
        Self::Talk,
        Self::Chat,
        Self::Act(Act::Point),
    ];

    pub fn needs_a_crew(self) -> bool {
        matches!(self, Self::Chat | Self::Act(Act::Point))
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Self::Dig => "dig, fight, use a tool",
            Self::NextTool => "change tool",
            Self::Jump => "jump, climb",
            Self::Sprint => "run, loudly",
            Self::Crouch => "creep",
            Self::Act(Act::Call) => "call",
            Self::Act(Act::Knock) => "knock",
            Self::Act(Act::PlaceClay) => "place clay, aim",
            Self::Act(Act::Use) => "take, use",
            Self::Act(Act::Throw) => "throw",
            Self::Act(Act::SwitchLamp) => "lamp",
            Self::Act(Act::Point) => "point",
            Self::Journal => "journal",
            Self::Talk => "talk",
            Self::Chat => "type",
        }
    }

    pub fn label(self, device: Device) -> &'static str {
        let ((_, key), (_, button)) = self.buttons();
        match device {
            Device::Keyboard => key,
            Device::Gamepad => button,
        }
    }

    pub(super) fn bindings(self) -> Vec<Binding> {
        let ((key, _), (button, _)) = self.buttons();
        let second = match self {
            Self::Crouch => Some(KeyCode::ControlLeft.into()),
            Self::Act(Act::Point) => Some(MouseButton::Middle.into()),
            _ => None,
        };
        [key, button.into()].into_iter().chain(second).collect()
    }

    fn buttons(self) -> ((Binding, &'static str), (GamepadButton, &'static str)) {
        use {GamepadButton as Pad, KeyCode as Key};
        match self {
            Self::Dig => (
                (MouseButton::Left.into(), "Left mouse"),
                (Pad::RightTrigger2, "RT"),
            ),
            Self::Jump => ((Key::Space.into(), "Space"), (Pad::South, "A")),
            Self::Sprint => ((Key::ShiftLeft.into(), "Shift"), (Pad::LeftThumb, "L3")),
            Self::Crouch => ((Key::KeyC.into(), "C"), (Pad::LeftTrigger, "LB")),
            Self::Act(Act::Call) => ((Key::KeyQ.into(), "Q"), (Pad::North, "Y")),
            Self::Act(Act::Knock) => ((Key::KeyR.into(), "R"), (Pad::RightTrigger, "RB")),
            Self::Act(Act::PlaceClay) => (
                (MouseButton::Right.into(), "Right mouse"),
                (Pad::LeftTrigger2, "LT"),
            ),
            Self::Act(Act::Use) => ((Key::KeyE.into(), "E"), (Pad::West, "X")),
            Self::Act(Act::Throw) => ((Key::KeyG.into(), "G"), (Pad::East, "B")),
            Self::Act(Act::SwitchLamp) => ((Key::KeyF.into(), "F"), (Pad::DPadUp, "D-pad up")),
            Self::Act(Act::Point) => ((Key::KeyZ.into(), "Z"), (Pad::DPadRight, "D-pad right")),
            Self::NextTool => (
                (Key::KeyX.into(), "X, 1 to 6"),
                (Pad::DPadLeft, "D-pad left"),
            ),
            Self::Journal => ((Key::KeyJ.into(), "J"), (Pad::DPadDown, "D-pad down")),
            Self::Talk => ((Key::KeyV.into(), "V"), (Pad::RightThumb, "R3")),
            Self::Chat => ((Key::KeyT.into(), "T"), (Pad::Select, "Select")),
        }
    }
}

fn notice_device(
    mut keys: MessageReader<KeyboardInput>,
    mut buttons: MessageReader<GamepadButtonChangedEvent>,
    mut device: ResMut<Device>,
) {
    if keys.read().count() > 0 {
        device.set_if_neq(Device::Keyboard);
    }
    if buttons.read().count() > 0 {
        device.set_if_neq(Device::Gamepad);
    }
}
