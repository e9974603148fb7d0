//! What a person sees, hears and presses.

mod audio;
mod cursor;
mod hud;
mod input;
mod menu;
mod notice;
mod renderer;
mod scene;
mod screen;
mod settings;
mod studio;
mod theme;

use std::path::PathBuf;

use anyhow::{Result, bail};
use bevy::prelude::*;

pub(crate) use self::{
    audio::LARGEST_SOUND_FILE,
    screen::fresh_seed,
    studio::{Studio, View},
};
pub use self::{
    audio::ambience_at_its_loudest,
    scene::{Remeshed, remesh},
    settings::{Output, Quality, Settings},
};
use crate::{
    protocol::{Assigned, Descent, Gaze, Player},
    sim,
};

/// What the command line has to say about the client.
#[derive(Resource, Clone)]
pub(crate) struct Options {
    pub data_dir: PathBuf,
    pub quality: Option<Quality>,
    pub debug: bool,
}

/// The [`Player`] whose eyes these are.
#[derive(Component)]
struct LocalPlayer;

/// Where the local player looks. It turns at once, without waiting for the host.
#[derive(Resource, Default, Deref, DerefMut)]
struct Aim(Gaze);

/// Opens the window, at the title or straight into `descent`, and plays until it closes.
pub(crate) fn play(options: Options, descent: Option<Descent>) -> Result<()> {
    let mut app = renderer::with_window(options)?;
    app.insert_resource(screen::Opening(descent)).add_plugins((
        picture,
        theme::plugin,
        screen::plugin,
        input::plugin,
        cursor::plugin,
        audio::plugin,
        hud::plugin,
        menu::plugin,
        notice::plugin,
    ));
    if app.run().is_error() {
        bail!("the game stopped on the error that is logged above");
    }
    Ok(())
}

/// The rules and the world drawn from them: all that a window and `photo` have in common.
fn picture(app: &mut App) {
    app.init_resource::<Aim>()
        .add_plugins((sim::plugin, settings::plugin, scene::plugin))
        .add_observer(possess);
}

fn possess(
    assigned: On<Assigned>,
    players: Query<&Transform, With<Player>>,
    mut aim: ResMut<Aim>,
    mut commands: Commands,
) {
    if let Ok(eye) = players.get(assigned.player) {
        **aim = Gaze::along(*eye.forward());
        commands.entity(assigned.player).insert(LocalPlayer);
    }
}
