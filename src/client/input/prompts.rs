//! What prompts call a control: the player's own binding, on the device that they last touched.

use bevy::{
    ecs::system::SystemParam,
    input::{
        gamepad::GamepadButtonChangedEvent,
        keyboard::{self, KeyboardInput},
    },
    platform::collections::HashMap,
    prelude::*,
};

use super::{Control, names::Key};
use crate::client::Settings;

pub(in crate::client) fn plugin(app: &mut App) {
    app.init_resource::<Device>()
        .init_resource::<Legends>()
        .add_systems(Update, notice);
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(in crate::client) enum Device {
    #[default]
    Keyboard,
    Gamepad,
}

/// The letter on each key that has been pressed. The system tells of a layout in no other way.
#[derive(Resource, Default)]
struct Legends(HashMap<KeyCode, char>);

#[derive(SystemParam)]
pub(in crate::client) struct Prompts<'w> {
    pub device: Res<'w, Device>,
    pub settings: Res<'w, Settings>,
    legends: Res<'w, Legends>,
}

impl Prompts<'_> {
    /// A control that the gamepad lacks is given its key.
    pub fn label(&self, control: Control) -> String {
        match self.settings.buttons.of(control) {
            Some(button) if *self.device == Device::Gamepad && button.0.is_some() => button.into(),
            _ => self.key_label(control),
        }
    }

    pub fn key_label(&self, control: Control) -> String {
        let key = self.settings.keys.of(control).unwrap_or(Key::None);
        match key {
            Key::Board(code) if self.legends.0.contains_key(&code) => self.legends.0[&code].into(),
            key => key.into(),
        }
    }

    /// As it stands in a sentence.
    pub fn key(&self, control: Control) -> String {
        format!("[{}]", self.label(control))
    }

    pub fn walk(&self) -> String {
        match *self.device {
            Device::Keyboard => Control::WALK.map(|way| self.label(way)).join(" "),
            Device::Gamepad => "Left stick".into(),
        }
    }

    pub fn menu(&self) -> &'static str {
        match *self.device {
            Device::Keyboard => "Esc",
            Device::Gamepad => "Start",
        }
    }

    /// "Hold [C]", or "Press [C]" for someone who toggles it.
    pub fn engage(&self, control: Control) -> String {
        let verb = if self.settings.toggles(control) {
            "Press"
        } else {
            "Hold"
        };
        format!("{verb} {}", self.key(control))
    }
}

fn notice(
    mut keys: MessageReader<KeyboardInput>,
    mut buttons: MessageReader<GamepadButtonChangedEvent>,
    mut device: ResMut<Device>,
    mut legends: ResMut<Legends>,
) {
    for key in keys.read() {
        device.set_if_neq(Device::Keyboard);
        // A keyboard with another script has the Latin letters too, where a US one has them.
        if let keyboard::Key::Character(text) = &key.logical_key
            && let Ok(letter) = text.parse::<char>()
            && letter.is_ascii_alphabetic()
        {
            legends.0.insert(key.key_code, letter.to_ascii_uppercase());
        }
    }
    if buttons.read().count() > 0 {
        device.set_if_neq(Device::Gamepad);
    }
}
