//! Which menu the others lead back to. Away from play, it follows the game that is hosted or joined.

use bevy::{ecs::system::SystemParam, prelude::*, ui_widgets::Activate};

use super::{Menu, trouble::Trouble};
use crate::{
    client::{Profile, screen::Screen},
    net::Visit,
    protocol::Lobby,
    sim::Surface,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow.run_if(in_state(Screen::Title)));
}

#[derive(SystemParam)]
pub(super) struct Home<'w, 's> {
    screen: Res<'w, State<Screen>>,
    profile: Res<'w, Profile>,
    trouble: Option<Res<'w, Trouble>>,
    visit: Option<Res<'w, Visit>>,
    camp: Option<Res<'w, Surface>>,
    lobby: Query<'w, 's, (), With<Lobby>>,
}

impl Home<'_, '_> {
    fn menu(&self) -> Menu {
        match &self.visit {
            _ if *self.screen == Screen::Playing => Menu::Pause,
            Some(visit) if !visit.is_seated() || self.lobby.is_empty() => Menu::Joining,
            _ if !self.lobby.is_empty() => Menu::Lobby,
            _ if self.trouble.is_some() => Menu::Trouble,
            _ if !self.profile.is_welcomed => Menu::Brightness,
            _ => Menu::Title,
        }
    }

    pub fn is_first_run(&self) -> bool {
        self.menu() == Menu::Brightness
    }

    /// Where Escape leads from `menu`, if anywhere.
    pub fn behind(&self, menu: Menu) -> Option<Menu> {
        let playing = *self.screen == Screen::Playing;
        let is_first_run = self.is_first_run();
        match menu {
            Menu::Brightness if is_first_run => None,
            Menu::Headphones if is_first_run => Some(Menu::Brightness),
            Menu::Welcome => Some(Menu::Headphones),
            Menu::Brightness => Some(Menu::Picture),
            Menu::Headphones => Some(Menu::Sound),
            Menu::Keys | Menu::Buttons => Some(Menu::Controls),
            Menu::Picture | Menu::Sound | Menu::Voice | Menu::Controls | Menu::Access => {
                Some(Menu::Settings)
            }
            Menu::Pack if self.menu() == Menu::Title => Some(Menu::Single),
            Menu::Settings | Menu::Pack | Menu::Single | Menu::Saves | Menu::Host | Menu::Join => {
                Some(self.menu())
            }
            Menu::Lobby if playing && self.camp.is_some() => Some(Menu::Closed),
            Menu::Closed | Menu::Lobby if playing => Some(Menu::Pause),
            Menu::Pause
            | Menu::Chat
            | Menu::Stall
            | Menu::Shaft
            | Menu::Journal
            | Menu::Epilogue => Some(Menu::Closed),
            _ => None,
        }
    }
}

pub(super) fn back(
    _: On<Activate>,
    home: Home,
    menu: Res<State<Menu>>,
    mut next: ResMut<NextState<Menu>>,
) {
    if let Some(behind) = home.behind(**menu) {
        next.set(behind);
    }
}

fn follow(home: Home, menu: Res<State<Menu>>, mut next: ResMut<NextState<Menu>>) {
    let wanted = home.menu();
    let may_stay = match **menu {
        Menu::Welcome => wanted == Menu::Brightness,
        Menu::Brightness | Menu::Headphones if wanted == Menu::Brightness => true,
        Menu::Settings
        | Menu::Picture
        | Menu::Sound
        | Menu::Voice
        | Menu::Controls
        | Menu::Keys
        | Menu::Buttons
        | Menu::Access
        | Menu::Brightness
        | Menu::Headphones
        | Menu::Pack => matches!(wanted, Menu::Title | Menu::Lobby),
        Menu::Single | Menu::Saves | Menu::Host | Menu::Join => wanted == Menu::Title,
        open => open == wanted,
    };
    if !may_stay && matches!(*next, NextState::Unchanged) {
        next.set(wanted);
    }
}
