//! How the descent ended, and the way down again.

use bevy::{input_focus::AutoFocus, prelude::*, ui_widgets::Activate};
use underhush_cave::generate::Recipe;

use super::{
    Menu,
    widgets::{button, gap, page},
};
use crate::{
    client::{
        LocalPlayer,
        screen::{Begin, Screen, fresh_seed},
        theme::{self, Theme},
    },
    protocol::{Banked, Dead, Descent, Outcome, Stone, Tally},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Ending), linger)
        .add_systems(OnEnter(Menu::Ending), spawn);
}

/// A death is given a moment, and a button that was being hammered must not dismiss the page.
fn linger(outcome: Single<&Outcome>, mut commands: Commands) {
    let seconds = if **outcome == Outcome::Lost { 2.5 } else { 0.5 };
    commands.delayed().secs(seconds).set_state(Menu::Ending);
}

fn spawn(
    theme: Res<Theme>,
    descent: Single<(&Descent, &Outcome, &Tally)>,
    dead: Single<Option<&Dead>, With<LocalPlayer>>,
    stones: Query<Has<Banked>, With<Stone>>,
    mut commands: Commands,
) {
    let (descent, outcome, tally) = *descent;
    let (heading, epitaph) = match (outcome, *dead) {
        (Outcome::Escaped, _) => (
            "DAYLIGHT",
            "The stones hum all the way up. Far below, something hums back.",
        ),
        (Outcome::Retreated, _) => ("ALIVE", "You can still hear what you left down there."),
        (Outcome::Lost, Some(Dead::Fell)) => ("FALLEN", "The sound of it carried a long way."),
        (Outcome::Lost, _) => ("HEARD", "The cave is quiet again."),
    };
    let seconds = tally.seconds as u32;
    let record = format!(
        "Stones {} of {}     Time {}:{:02}     Strokes {}     Hunts {}\nCave {}, {:?}",
        stones.iter().filter(|banked| *banked).count(),
        stones.count(),
        seconds / 60,
        seconds % 60,
        tally.digs,
        tally.hunts,
        descent.recipe.seed,
        descent.difficulty,
    );
    let begin = |descent: Option<Descent>| {
        move |_: On<Activate>, mut commands: Commands| commands.trigger(Begin(descent.clone()))
    };
    let elsewhere = Descent {
        recipe: Recipe::new(fresh_seed(), descent.recipe.depth),
        difficulty: descent.difficulty,
    };
    commands.spawn((
        page(Menu::Ending),
        children![
            theme.heading(heading, 9.0),
            theme.aside(epitaph, theme::BONE),
            gap(2.5),
            theme.small(&record, theme::ASH),
            gap(5.0),
            (
                button(&theme, "Descend a new cave", begin(Some(elsewhere))),
                AutoFocus
            ),
            button(&theme, "Try this cave again", begin(Some(descent.clone()))),
            button(&theme, "Back to the title", begin(None)),
        ],
    ));
}
