//! The lift head, for someone who plays alone, and the choice of level that a host has too.

use bevy::{input_focus::AutoFocus, prelude::*, text::EditableText, ui_widgets::observe};
use clap::ValueEnum;
use underhush_story::story;

use super::{
    Menu,
    choice::{Step, Stepper, cycle, stepper},
    field::{field, on_enter, typed},
    home::back,
    title::LONGEST_SEED,
    widgets::{button, gap, note, page, prose, run},
};
use crate::{
    client::{
        theme::{self, Theme, rewrite},
        words::tool_name,
    },
    protocol::{Campaign, Descent, Difficulty, Pack},
    sim::{Descend, fresh_seed},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Shaft), spawn)
        .add_systems(Update, (show_rows, describe));
}

/// On a [`Stepper`], what of the campaign it shows.
#[derive(Component)]
enum Term {
    Level,
    Difficulty,
}

/// Says what lies at the level that is chosen.
#[derive(Component)]
struct Prospect;

pub(super) fn level_row(theme: &Theme) -> impl Bundle + use<> {
    let step = |step: On<Step>, mut campaign: ResMut<Campaign>| {
        let open: Vec<_> = (1..=campaign.depth).collect();
        cycle(&mut campaign.bound_for, &open, step.forward);
    };
    (Term::Level, stepper(theme, "Depth"), observe(step))
}

fn spawn(theme: Res<Theme>, campaign: Res<Campaign>, pack: Res<Pack>, mut commands: Commands) {
    let step_difficulty = |step: On<Step>, mut campaign: ResMut<Campaign>| {
        cycle(
            &mut campaign.difficulty,
            Difficulty::value_variants(),
            step.forward,
        );
    };
    let tools: Vec<_> = campaign.outfit(*pack).into_iter().map(tool_name).collect();
    let packed = match tools.is_empty() {
        true => "You have a pick, flares, pebbles and chalk. The stall has more.".into(),
        false => format!("From the stall you take: {}.", tools.join(", ")),
    };
    commands.spawn((
        page(Menu::Shaft),
        children![
            theme.heading("THE LIFT", 6.0),
            gap(2.0),
            (button(&theme, "Go down", run(descend)), AutoFocus),
            level_row(&theme),
            (
                Term::Difficulty,
                stepper(&theme, "Difficulty"),
                observe(step_difficulty)
            ),
            field(
                &theme,
                "Cave",
                &fresh_seed(),
                LONGEST_SEED,
                on_enter(descend)
            ),
            button(&theme, "Back to the camp", back),
            gap(2.0),
            (Prospect, prose(&theme, "")),
            gap(1.0),
            note(&theme, &packed, theme::ASH),
        ],
    ));
}

fn show_rows(campaign: Res<Campaign>, mut rows: Query<(&Term, &mut Stepper)>) {
    for (term, mut row) in &mut rows {
        row.set_if_neq(Stepper(match (term, campaign.bound_for) {
            (Term::Level, Descent::NEST) => "The nest".into(),
            (Term::Level, depth) => format!("{depth} of {}", Descent::NEST - 1),
            (Term::Difficulty, _) => format!("{:?}", campaign.difficulty),
        }));
    }
}

fn describe(campaign: Res<Campaign>, text: Single<&mut Text, With<Prospect>>) {
    let place = story().depth(campaign.bound_for);
    rewrite(
        text.into_inner(),
        &format!("{}. {}", place.title, place.text),
    );
}

fn descend(campaign: Res<Campaign>, seed: Single<&EditableText>, mut commands: Commands) {
    let seed = typed(&seed).unwrap_or_else(fresh_seed);
    commands.trigger(Descend::alone(campaign.descent(seed)));
}
