//! The player's own choice of keys and buttons, and how it reaches the actions.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_enhanced_input::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Control,
    names::{Key, Pad},
};
use crate::client::Settings;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, assign);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(in crate::client) struct Keymap<B>(BTreeMap<Control, B>);

impl Default for Keymap<Key> {
    fn default() -> Self {
        Self(
            Control::all()
                .map(|control| (control, control.usual().0))
                .collect(),
        )
    }
}

impl Default for Keymap<Pad> {
    fn default() -> Self {
        Self(
            Control::BUTTONS
                .map(|control| (control, control.usual().1))
                .into(),
        )
    }
}

impl<B: Copy + PartialEq> Keymap<B> {
    pub fn of(&self, control: Control) -> Option<B> {
        self.0.get(&control).copied()
    }

    pub fn uses(&self, button: B) -> bool {
        self.0.values().any(|&used| used == button)
    }

    /// A control that had the button takes this one's old button, so that none is left without.
    pub fn bind(&mut self, control: Control, button: B) {
        if let Some(old) = self.of(control) {
            let robbed = self.0.values_mut().filter(|used| **used == button);
            robbed.for_each(|used| *used = old);
        }
        self.0.insert(control, button);
    }
}

fn assign(settings: Res<Settings>, actions: Query<(Entity, Ref<Control>)>, mut commands: Commands) {
    for (action, control) in &actions {
        if !settings.is_changed() && !control.is_added() {
            continue;
        }
        let spare = control.spare().filter(|&key| !settings.keys.uses(key));
        let keys = settings.keys.of(*control).into_iter().chain(spare);
        let keys = keys.filter_map(|key| match key {
            Key::Board(code) => Some(Binding::from(code)),
            Key::Mouse(button) => Some(button.into()),
            Key::None => None,
        });
        let button = settings.buttons.of(*control).and_then(|pad| pad.0);
        let bindings: Vec<_> = keys.chain(button.map(Binding::from)).collect();
        commands
            .entity(action)
            .despawn_related::<Bindings>()
            .insert(Bindings::spawn(SpawnIter(bindings.into_iter())));
    }
}
