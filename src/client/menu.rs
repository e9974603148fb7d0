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
mod voice;
mod widgets;

use bevy::prelude::*;

pub(super) use self::{
    field::{field, on_enter},
    pause::controls_card,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        exhibits,
        choice::plugin,
        navigation::plugin,
        home::plugin,
        shaft::plugin,
        single::plugin,
    ))
    .add_plugins((
        curtain::plugin,
        title::plugin,
        host::plugin,
        join::plugin,
        games::plugin,
        lobby::plugin,
        roster::plugin,
        trouble::plugin,
        pack::plugin,
        pause::plugin,
        saves::plugin,
        settings::plugin,
        voice::plugin,
        ending::plugin,
    ));
}

/// The pages that `photo` shows too.
pub(super) fn exhibits(app: &mut App) {
    app.init_state::<Menu>().add_plugins((
        widgets::plugin,
        epilogue::plugin,
        journal::plugin,
        stall::plugin,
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
    Voice,
    Stall,
    Shaft,
    Journal,
    Ending,
    Epilogue,
}
