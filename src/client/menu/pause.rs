//! The pause menu, with the controls beside it.

use bevy::{input_focus::AutoFocus, prelude::*, ui_widgets::Activate};
use underhush_link::plain;

use super::{
    Menu,
    title::LONGEST_SEED,
    widgets::{button, gap, leave, open, page, quit},
};
use crate::{
    client::{
        input::{Control, Prompts},
        theme::{self, Theme, unit},
        words::level_name,
    },
    net::Hosting,
    protocol::{Descent, Free, Lobby, Request},
    sim::{LocalPlayer, Tutorial},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Pause), spawn);
}

fn spawn(
    theme: Res<Theme>,
    prompts: Prompts,
    tutorial: Query<(), With<Tutorial>>,
    free: Query<(), (With<LocalPlayer>, Free)>,
    descent: Option<Single<&Descent>>,
    lobby: Query<(), With<Lobby>>,
    hosting: Option<Res<Hosting>>,
    mut commands: Commands,
) {
    let together = !lobby.is_empty();
    let (heading, way_out) = match hosting {
        Some(_) => ("IT GOES ON", "Save, and close it for everyone"),
        None if together => ("IT GOES ON", "Leave the crew"),
        None if !tutorial.is_empty() => ("PAUSED", "Skip the tutorial"),
        None => ("PAUSED", "Save, and go to the title"),
    };
    let beside = Node {
        position_type: PositionType::Absolute,
        right: vw(10),
        ..default()
    };
    commands.spawn(page(Menu::Pause)).with_children(|page| {
        page.spawn(theme.heading(heading, 6.0));
        let place = match &descent {
            _ if !tutorial.is_empty() => "Where crews go to learn".into(),
            Some(descent) => terms(descent),
            None => "At the camp".into(),
        };
        page.spawn((
            theme.aside(&place, theme::ASH),
            TextLayout::linebreak(LineBreak::WordOrCharacter),
            Node {
                max_width: unit(70),
                ..default()
            },
        ));
        page.spawn(gap(5.0));
        page.spawn((button(&theme, "Resume", open(Menu::Closed)), AutoFocus));
        if together {
            page.spawn(button(&theme, "Crew", open(Menu::Lobby)));
        }
        if descent.is_none() {
            page.spawn(button(
                &theme,
                "Walk back to the fire",
                ask(Request::GoHome),
            ));
        } else if !free.is_empty() {
            page.spawn(button(&theme, "Get unstuck", ask(Request::Unstick)));
        }
        page.spawn(button(&theme, "Journal", open(Menu::Journal)));
        page.spawn(button(&theme, "Settings", open(Menu::Settings)));
        page.spawn(button(&theme, way_out, leave));
        page.spawn(button(&theme, "Quit to the desktop", quit));
        page.spawn((beside, children![controls_card(&theme, &prompts, together)]));
    });
}

fn ask(request: Request) -> impl Fn(On<Activate>, Commands) {
    move |_, mut commands| {
        commands.write_message(request.clone());
        commands.set_state(Menu::Closed);
    }
}

pub(super) fn terms(descent: &Descent) -> String {
    format!(
        "{}. Cave {}, {:?}",
        level_name(descent.level()),
        plain(&descent.recipe.seed, LONGEST_SEED),
        descent.difficulty
    )
}

/// Every control beside what it does.
fn controls_card(theme: &Theme, prompts: &Prompts, together: bool) -> impl Bundle + use<> {
    let buttons = Control::BUTTONS
        .into_iter()
        .filter(|control| together || !control.needs_a_crew())
        .map(|control| (prompts.label(control), control.purpose()));
    let (labels, purposes): (Vec<_>, Vec<_>) = [(prompts.walk(), "Walk")]
        .into_iter()
        .chain(buttons)
        .chain([(prompts.menu().into(), "Menu")])
        .unzip();
    (
        Node {
            column_gap: unit(2),
            ..default()
        },
        Pickable::IGNORE,
        children![
            (
                theme.small(&labels.join("\n"), theme::EMBER),
                TextLayout::justify(Justify::Right)
            ),
            theme.small(&purposes.join("\n"), theme::BONE),
        ],
    )
}
