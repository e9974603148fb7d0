//! Says why a game together ended, or never began.

use bevy::{input_focus::AutoFocus, prelude::*};

use super::{
    Menu,
    widgets::{button, gap, open, page},
};
use crate::{
    client::theme::{self, Theme, unit},
    net::{Parted, Parting, Visit},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(take_note)
        .add_systems(OnEnter(Menu::Trouble), spawn)
        .add_systems(OnExit(Menu::Trouble), |mut commands: Commands| {
            commands.remove_resource::<Trouble>();
        });
}

#[derive(Resource)]
pub(in crate::client) struct Trouble {
    pub why: Parting,
    pub was_seated: bool,
}

fn take_note(parted: On<Parted>, visit: Option<Res<Visit>>, mut commands: Commands) {
    if parted.0 != Parting::Left {
        warn!("{}", parted.0);
        commands.insert_resource(Trouble {
            why: parted.0.clone(),
            was_seated: visit.is_some_and(|visit| visit.is_seated()),
        });
    }
}

fn spawn(theme: Res<Theme>, trouble: Res<Trouble>, mut commands: Commands) {
    let heading = if trouble.was_seated {
        "CUT OFF"
    } else {
        "NOT JOINED"
    };
    let mut sentence = format!("{}.", trouble.why.to_string().trim_end_matches('.'));
    if let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    let paragraph = Node {
        max_width: unit(90),
        ..default()
    };
    commands.spawn((
        page(Menu::Trouble),
        children![
            theme.heading(heading, 6.0),
            (theme.body(&sentence, theme::BONE), paragraph),
            gap(3.0),
            (button(&theme, "Join again", open(Menu::Join)), AutoFocus),
            button(&theme, "Back to the title", open(Menu::Title)),
        ],
    ));
}
