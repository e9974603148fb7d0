//! The screens that are read rather than played.

mod choice;
mod curtain;
mod ending;
mod navigation;
mod pause;
mod settings;
mod title;
mod widgets;

use bevy::prelude::*;

pub(super) use self::pause::controls_card;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Menu>().add_plugins((
        widgets::plugin,
        choice::plugin,
        navigation::plugin,
        curtain::plugin,
        title::plugin,
        pause::plugin,
        settings::plugin,
        ending::plugin,
    ));
}

/// The menu that is open over the cave.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Menu {
    #[default]
    Closed,
    Title,
    Pause,
    Settings,
    Ending,
}
