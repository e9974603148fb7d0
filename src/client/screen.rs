//! The way from launch to the title, to the camp, down a cave, to an ending, and round again.

use bevy::prelude::*;
use underhush_cave::generate::Recipe;

use super::{
    Invitation, Opening,
    audio::Clips,
    inspection::Frozen,
    menu::Menu,
    renderer::Pipelines,
    scene::{Art, Laying, Meshing, Modelling, Sprouting, Warming},
    together,
};
use crate::{
    net::{Destination, Hosting, Invited, Parted, Parting},
    protocol::{Lobby, Motion, Outcome, Scenery, Trip},
    sim::{CaveState, Descend, Encamp, LocalPlayer, Surface, Suspended},
};

/// The cave behind the title.
const SCENERY_SEED: &str = "underhush";

pub(super) fn plugin(app: &mut App) {
    let is_made = resource_exists::<Art>.and_then(resource_exists::<Clips>);
    app.init_state::<Screen>()
        .add_observer(load)
        .add_observer(go_home)
        .add_observer(accept_invitation)
        .add_systems(
            Update,
            (
                open.run_if(in_state(Screen::Boot).and_then(is_made)),
                finish_loading.run_if(in_state(Screen::Loading)),
                together::embark
                    .run_if(in_state(Screen::Title).and_then(resource_exists::<Opening>)),
                gather.run_if(
                    in_state(Screen::Title)
                        .and_then(any_with_component::<Scenery>)
                        .and_then(has_a_crew_to_gather),
                ),
                end.run_if(in_state(Screen::Playing).and_then(any_with_component::<Outcome>)),
                keep_time,
            )
                .chain(),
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
    /// Menus and lobbies, over a cave that is not being played.
    Title,
    Playing,
    Ending,
}

fn scenery() -> Descend {
    Descend::scenery(Recipe::new(SCENERY_SEED, 1))
}

/// A saved descent's lobby waits over the title's cave, and any other at the camp.
fn has_a_crew_to_gather(hosting: Option<Res<Hosting>>, saved: Option<Res<Suspended>>) -> bool {
    hosting.is_some() && saved.is_none()
}

fn gather(lobby: Single<&Lobby>, mut commands: Commands) {
    commands.trigger(Encamp(lobby.seed.clone()));
}

fn open(opening: Option<Res<Opening>>, lobby: Option<Single<&Lobby>>, mut commands: Commands) {
    if let Some(Opening::Descent(descent)) = opening.as_deref() {
        commands.trigger(Descend::alone(descent.clone()));
        commands.remove_resource::<Opening>();
    } else if let Some(lobby) = lobby {
        gather(lobby, commands);
    } else {
        commands.trigger(scenery());
    }
}

fn load(
    _: On<Add, Trip>,
    mut screen: ResMut<NextState<Screen>>,
    mut menu: ResMut<NextState<Menu>>,
) {
    screen.set(Screen::Loading);
    menu.set(Menu::Closed);
}

/// Leaving a solo descent is a parting too.
fn go_home(
    _: On<Parted>,
    _: Populated<(), (With<Trip>, Without<Scenery>)>,
    mut commands: Commands,
) {
    commands.trigger(scenery());
}

fn accept_invitation(invited: On<Invited>, mut commands: Commands) {
    commands.trigger(Parted(Parting::Left));
    commands.insert_resource(Opening::Join(Invitation {
        to: Destination::Steam(invited.0),
        password: None,
    }));
}

fn finish_loading(
    cave: Res<State<CaveState>>,
    meshing: Res<Meshing>,
    land: Option<Res<Surface>>,
    tiles: Query<(), Or<(With<Laying>, With<Sprouting>, With<Modelling>)>>,
    idle: Query<(), Or<(With<Scenery>, With<Outcome>)>>,
    player: Query<(), (With<LocalPlayer>, With<Motion>)>,
    mut pipelines: ResMut<Pipelines>,
    mut screen: ResMut<NextState<Screen>>,
) {
    const SETTLED_FRAMES: u32 = 5;

    let is_boarding = idle.is_empty() && player.is_empty();
    let is_meshing = meshing.is_busy() || land.is_some_and(|land| !land.is_in_view());
    if *cave != CaveState::Ready || is_meshing || !tiles.is_empty() || is_boarding {
        pipelines.idle_frames = 0;
    } else if pipelines.idle_frames >= SETTLED_FRAMES && matches!(*screen, NextState::Unchanged) {
        screen.set(if idle.is_empty() {
            Screen::Playing
        } else {
            Screen::Title
        });
    }
}

fn end(mut screen: ResMut<NextState<Screen>>, mut menu: ResMut<NextState<Menu>>) {
    if matches!(*screen, NextState::Unchanged) {
        screen.set(Screen::Ending);
        menu.set(Menu::Closed);
    }
}

/// Alone, game time stands still while the cave loads, and while a menu is open in play.
fn keep_time(
    screen: Res<State<Screen>>,
    menu: Res<State<Menu>>,
    lobby: Query<(), With<Lobby>>,
    frozen: Option<Res<Frozen>>,
    mut time: ResMut<Time<Virtual>>,
) {
    match (**screen, **menu) {
        _ if !lobby.is_empty() => time.unpause(),
        (Screen::Playing, _) if frozen.is_some() => time.pause(),
        (Screen::Playing, Menu::Closed) | (Screen::Title | Screen::Ending, _) => time.unpause(),
        _ => time.pause(),
    }
}
