//! What is written over the cave in play.

mod captions;
mod guidance;
mod vitals;

use bevy::prelude::*;

pub(super) use self::captions::Captioned;
use super::{
    menu::Menu,
    screen::Screen,
    theme::{self, Layer},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((captions::plugin, guidance::plugin, vitals::plugin))
        .add_systems(Update, hide_under_menus.run_if(state_changed::<Menu>));
}

#[derive(Component)]
struct Hud;

/// A sheet over the whole window, for as long as the descent is played.
fn sheet() -> impl Bundle {
    (
        Hud,
        theme::whole_screen(),
        Layer::Hud.z(),
        Pickable::IGNORE,
        DespawnOnExit(Screen::Playing),
    )
}

fn hide_under_menus(menu: Res<State<Menu>>, mut sheets: Query<&mut Visibility, With<Hud>>) {
    for mut visibility in &mut sheets {
        *visibility = if *menu == Menu::Closed {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        };
    }
}

/// Text is laid out again whenever it is written to.
fn rewrite(mut text: Mut<Text>, words: &str) {
    if text.0 != words {
        words.clone_into(&mut text.0);
    }
}
