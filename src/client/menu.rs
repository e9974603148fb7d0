//! The screens that are read rather than played.

mod choice;
mod curtain;
mod ending;
mod epilogue;
mod field;
mod games;
mod home;
mod host;
mod join;
mod journal;
mod keypad;
mod lobby;
mod navigation;
mod pack;
mod pause;
mod roster;
mod saves;
mod settings;
mod shaft;
mod single;
mod stall;
mod title;
mod trouble;
mod welcome;
mod widgets;

use bevy::prelude::*;

pub(super) use self::{
    curtain::curtain,
    epilogue::show_card,
    field::{field, on_enter},
    keypad::Keypad,
    title::LIFT_ASIDE,
    trouble::Trouble,
};
use super::theme::Theme;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((pages, navigation::plugin, home::plugin, games::plugin))
        .add_systems(Startup, |theme: Res<Theme>, mut commands: Commands| {
            commands.spawn(curtain(&theme));
        });
}

/// All that `photo` shows too. It reads no button, and opens no socket.
pub(super) fn pages(app: &mut App) {
    app.init_state::<Menu>()
        .add_plugins((
            widgets::plugin,
            choice::plugin,
            curtain::plugin,
            keypad::plugin,
        ))
        .add_plugins((
            title::plugin,
            welcome::plugin,
            single::plugin,
            pack::plugin,
            saves::plugin,
            settings::plugin,
            pause::plugin,
        ))
        .add_plugins((
            host::plugin,
            join::plugin,
            lobby::plugin,
            roster::plugin,
            trouble::plugin,
        ))
        .add_plugins((
            shaft::plugin,
            stall::plugin,
            journal::plugin,
            ending::plugin,
            epilogue::plugin,
        ));
}

/// The menu that is open over the cave.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Menu {
    #[default]
    Closed,
    Title,
    Single,
    Saves,
    Host,
    Join,
    Joining,
    Lobby,
    Trouble,
    Pack,
    Pause,
    Chat,
    Settings,
    Picture,
    Sound,
    Voice,
    Controls,
    Keys,
    Buttons,
    Access,
    Brightness,
    Headphones,
    Welcome,
    Taught,
    Stall,
    Shaft,
    Journal,
    Ending,
    Epilogue,
}

impl Menu {
    pub fn shows_hud(self) -> bool {
        matches!(self, Self::Closed | Self::Chat)
    }
}
