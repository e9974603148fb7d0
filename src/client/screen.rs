//! The way from launch to the title, down a cave, to an ending, and round again.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use rand::{RngExt, seq::IndexedRandom};
use underhush_cave::generate::Recipe;

use super::{
    LocalPlayer,
    audio::Clips,
    menu::Menu,
    renderer::Pipelines,
    scene::{Art, Meshing, Warming},
};
use crate::{
    protocol::{Descent, Difficulty, Outcome},
    sim::{CaveState, Descend},
};

/// The cave behind the title.
const SCENERY_SEED: &str = "underhush";

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_observer(begin)
        .add_observer(end)
        .add_systems(
            Update,
            (
                open.run_if(
                    in_state(Screen::Boot)
                        .and_then(resource_exists::<Art>)
                        .and_then(resource_exists::<Clips>),
                ),
                finish_loading.run_if(in_state(Screen::Loading)),
                keep_time.run_if(state_changed::<Screen>.or_else(state_changed::<Menu>)),
            ),
        )
        .add_systems(OnEnter(Screen::Loading), |mut commands: Commands| {
            commands.init_resource::<Warming>()
        })
        .add_systems(OnExit(Screen::Loading), |mut commands: Commands| {
            commands.remove_resource::<Warming>()
        });
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Screen {
    /// Models, textures and sounds are being made.
    #[default]
    Boot,
    Loading,
    Title,
    Playing,
    Ending,
}

/// The descent that the command line asked for, if any.
#[derive(Resource)]
pub(super) struct Opening(pub Option<Descent>);

/// Starts a solo descent, or with `None` goes to the title.
#[derive(Event)]
pub(super) struct Begin(pub Option<Descent>);

/// A seed that can be read out to a friend.
pub(crate) fn fresh_seed() -> String {
    const FIRST: &[&str] = &[
        "black", "blind", "cold", "deep", "dumb", "grey", "hollow", "long", "lost", "old", "still",
        "wet",
    ];
    const SECOND: &[&str] = &[
        "aven", "chasm", "crawl", "gill", "grike", "maw", "pot", "rift", "sink", "sump", "swallet",
        "throat",
    ];

    let mut random = rand::rng();
    let [first, second] =
        [FIRST, SECOND].map(|words| words.choose(&mut random).copied().unwrap_or_default());
    format!("{first}-{second}-{}", random.random_range(100..1000))
}

fn open(mut opening: ResMut<Opening>, mut commands: Commands) {
    commands.trigger(Begin(opening.0.take()));
}

fn begin(
    begin: On<Begin>,
    mut screen: ResMut<NextState<Screen>>,
    mut menu: ResMut<NextState<Menu>>,
    mut commands: Commands,
) {
    let scenery = || Descent {
        recipe: Recipe::new(SCENERY_SEED, 1),
        difficulty: Difficulty::Peaceful,
    };
    commands.trigger(Descend {
        descent: begin.0.clone().unwrap_or_else(scenery),
        crew: begin.0.iter().map(|_| ClientId::Server).collect(),
    });
    screen.set(Screen::Loading);
    menu.set(Menu::Closed);
}

fn finish_loading(
    cave: Res<State<CaveState>>,
    meshing: Res<Meshing>,
    mut pipelines: ResMut<Pipelines>,
    player: Query<(), With<LocalPlayer>>,
    mut screen: ResMut<NextState<Screen>>,
) {
    const SETTLED_FRAMES: u32 = 5;

    if *cave != CaveState::Ready || meshing.is_busy() {
        pipelines.idle_frames = 0;
    } else if pipelines.idle_frames >= SETTLED_FRAMES {
        screen.set(if player.is_empty() {
            Screen::Title
        } else {
            Screen::Playing
        });
    }
}

fn end(_: On<Add, Outcome>, mut screen: ResMut<NextState<Screen>>) {
    screen.set(Screen::Ending);
}

/// Game time stands still while the cave loads, and while a menu is open in play.
fn keep_time(screen: Res<State<Screen>>, menu: Res<State<Menu>>, mut time: ResMut<Time<Virtual>>) {
    match (**screen, **menu) {
        (Screen::Playing, Menu::Closed) | (Screen::Title | Screen::Ending, _) => time.unpause(),
        _ => time.pause(),
    }
}
