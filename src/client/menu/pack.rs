//! The choice of two tools to take down.

use bevy::{input_focus::AutoFocus, prelude::*};

use super::{
    Menu,
    choice::{Choice, choice, cycle},
    home::back,
    widgets::{button, gap, note, page},
};
use crate::{
    client::{
        Settings,
        theme::{self, Theme, rewrite},
        words::{tool_name, tool_purpose},
    },
    protocol::{Pack, Tool},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Pack), spawn)
        .add_systems(Update, describe.run_if(in_state(Menu::Pack)));
}

/// Says what the tool in this place of the pack is for.
#[derive(Component)]
struct Purpose(usize);

fn step(tool: &mut Tool, other: Tool, forward: bool) {
    let spare: Vec<_> = Tool::OPTIONAL
        .into_iter()
        .filter(|&tool| tool != other)
        .collect();
    cycle(tool, &spare, forward);
}

fn spawn(theme: Res<Theme>, mut commands: Commands) {
    let first = Choice {
        show: |settings: &Settings| tool_name(settings.first_tool).into(),
        step: |settings, forward| step(&mut settings.first_tool, settings.second_tool, forward),
    };
    let second = Choice {
        show: |settings| tool_name(settings.second_tool).into(),
        step: |settings, forward| step(&mut settings.second_tool, settings.first_tool, forward),
    };
    commands.spawn((
        page(Menu::Pack),
        children![
            theme.heading("TOOLS", 6.0),
            theme.aside(
                "Besides a pick, flares, pebbles and chalk, you can carry two.",
                theme::ASH
            ),
            gap(3.0),
            (choice(&theme, "First", first), AutoFocus),
            (Purpose(0), note(&theme, "", theme::ASH)),
            gap(2.0),
            choice(&theme, "Second", second),
            (Purpose(1), note(&theme, "", theme::ASH)),
            gap(2.0),
            button(&theme, "Back", back),
        ],
    ));
}

fn describe(pack: Res<Pack>, mut notes: Query<(&Purpose, &mut Text)>) {
    for (purpose, text) in &mut notes {
        rewrite(text, tool_purpose(pack.0[purpose.0]));
    }
}
