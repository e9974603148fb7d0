//! The loading screen: a black curtain that shows how far the cave has come, and then lifts.

use bevy::prelude::*;

use super::widgets::gap;
use crate::{
    client::{
        scene::Meshing,
        screen::Screen,
        theme::{self, Layer, Theme, unit},
    },
    sim::{CaveState, Generating},
};

const LIFTING_SECONDS: f32 = 1.5;
/// The share of the bar that generation fills. Meshing and shaders have the rest.
const GENERATION: f32 = 0.8;
/// One for each load, in turn.
const ADVICE: [&str; 8] = [
    "Stones answer a call from 60 m away. The Listener hears it just as far.",
    "It goes to the last sound that it heard. Be somewhere else.",
    "A knock is quieter than a call, and tells you as much from close by.",
    "Standing still makes no sound at all.",
    "Clay that you put down is rock again. A plug deadens a passage.",
    "A pebble makes its noise where it lands, and not where you stand.",
    "The cage's bell answers every call, so home can always be found.",
    "Do not wall yourself in. The air goes, and then you cough.",
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(Screen::Loading), advise_anew)
        .add_systems(Update, (show_progress, lift));
}

#[derive(Component)]
struct Curtain;

#[derive(Component)]
struct Stage;

#[derive(Component)]
struct Bar;

#[derive(Component)]
struct Advice;

pub(in crate::client) fn curtain(theme: &Theme) -> impl Bundle + use<> {
    let column = Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        margin: UiRect::all(auto()),
        ..default()
    };
    let track = Node {
        width: unit(50),
        height: unit(0.3),
        ..default()
    };
    (
        Curtain,
        theme::whole_screen(),
        Layer::Curtain.z(),
        BackgroundColor(Color::BLACK),
        Pickable::IGNORE,
        children![(
            column,
            Pickable::IGNORE,
            children![
                theme.heading("UNDERHUSH", 5.0),
                gap(5.0),
                (Stage, theme.aside("", theme::ASH)),
                gap(2.0),
                (
                    track,
                    BackgroundColor(theme::ASH.with_alpha(0.1)),
                    children![(Bar, Node::default(), BackgroundColor(theme::EMBER))],
                ),
                gap(12.0),
                (Advice, theme.aside(ADVICE[0], theme::BONE)),
            ],
        )],
    )
}

fn advise_anew(mut loads: Local<usize>, mut text: Single<&mut Text, With<Advice>>) {
    *loads += 1;
    text.0 = ADVICE[*loads % ADVICE.len()].into();
}

fn show_progress(
    screen: Res<State<Screen>>,
    cave: Res<State<CaveState>>,
    meshing: Res<Meshing>,
    generating: Option<Single<&Generating>>,
    mut stage: Single<&mut Text, With<Stage>>,
    mut bar: Single<&mut Node, With<Bar>>,
) {
    let (words, done) = match (**screen, generating) {
        (Screen::Boot, _) => ("Forging the pick, tuning the stones".into(), 0.0),
        (Screen::Loading, Some(cave)) => (
            cave.progress.stage().to_string(),
            cave.progress.fraction() * GENERATION,
        ),
        (Screen::Loading, None) if *cave != CaveState::Ready => {
            ("Learning the way".into(), GENERATION)
        }
        (Screen::Loading, None) if meshing.is_busy() => ("Finding the walls".into(), GENERATION),
        (Screen::Loading, None) => ("Lighting the lamp".into(), 0.95),
        _ => return,
    };
    stage.0 = words;
    bar.width = percent(100.0 * done);
}

fn lift(
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    curtain: Single<(&mut BackgroundColor, &Children), With<Curtain>>,
    mut visibilities: Query<&mut Visibility>,
) -> Result {
    let (mut color, parts) = curtain.into_inner();
    let down = matches!(**screen, Screen::Boot | Screen::Loading);
    let alpha = if down {
        1.0
    } else {
        (color.0.alpha() - time.delta_secs() / LIFTING_SECONDS).max(0.0)
    };
    color.set_if_neq(BackgroundColor(Color::BLACK.with_alpha(alpha)));
    visibilities.get_mut(parts[0])?.set_if_neq(if down {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    });
    Ok(())
}
