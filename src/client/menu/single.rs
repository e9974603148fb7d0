//! One descent alone, from a seed that can be typed in, with any two tools and no camp.

use bevy::{input_focus::AutoFocus, prelude::*, text::EditableText};
use clap::ValueEnum;

use super::{
    Menu,
    choice::{Choice, choice, cycle},
    field::{field, on_enter, typed},
    home::back,
    title::LONGEST_SEED,
    widgets::{button, gap, open, page, run},
};
use crate::{
    client::{
        Settings,
        theme::{self, Theme},
    },
    protocol::{Descent, Difficulty},
    sim::{Descend, fresh_seed},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Single), spawn);
}

fn spawn(theme: Res<Theme>, mut commands: Commands) {
    let difficulty = Choice {
        show: |settings| format!("{:?}", settings.difficulty),
        step: |settings, forward| {
            cycle(
                &mut settings.difficulty,
                Difficulty::value_variants(),
                forward,
            )
        },
    };
    commands.spawn((
        page(Menu::Single),
        children![
            theme.heading("SINGLE DESCENT", 6.0),
            theme.aside("The same name always gives the same cave.", theme::ASH),
            gap(3.0),
            (button(&theme, "Descend alone", run(descend)), AutoFocus),
            choice(&theme, "Difficulty", difficulty),
            field(
                &theme,
                "Cave",
                &fresh_seed(),
                LONGEST_SEED,
                on_enter(descend)
            ),
            button(&theme, "Tools", open(Menu::Pack)),
            button(&theme, "Back", back),
        ],
    ));
}

fn descend(settings: Res<Settings>, seed: Single<&EditableText>, mut commands: Commands) {
    let seed = typed(&seed).unwrap_or_else(fresh_seed);
    commands.trigger(Descend::alone(Descent::to(1, seed, settings.difficulty)));
}
