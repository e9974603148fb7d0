//! What a person sees, hears and presses.

mod audio;
mod chat;
mod cursor;
mod debrief;
mod document;
mod hud;
mod input;
mod inspection;
mod menu;
mod notice;
mod profile;
mod rehearsal;
mod renderer;
mod saving;
mod scene;
mod screen;
mod settings;
mod studio;
mod theme;
mod timing;
mod together;
mod unseen;
mod window;
mod words;

use std::path::PathBuf;

use anyhow::{Result, bail};
use bevy::{ecs::error, prelude::*};
use underhush_link::steam::Steam;

pub use self::{
    audio::ambience_at_its_loudest,
    profile::Profile,
    scene::{Remeshed, remesh},
    settings::{Output, Quality, Settings, VoiceMode},
};
pub(crate) use self::{
    audio::check_sound_file,
    rehearsal::rehearse,
    studio::{Studio, View},
    unseen::play_unseen,
};
use crate::{
    net::{self, Destination, Host, SteamLink},
    protocol::{Descent, Gaze},
    sim::{self, LocalPlayer, OwnSeat, Puppet},
};

/// What the command line has to say about the client.
#[derive(Resource, Clone)]
pub(crate) struct Options {
    pub data_dir: PathBuf,
    pub quality: Option<Quality>,
    pub debug: bool,
}

impl Options {
    pub fn logs(&self) -> PathBuf {
        self.data_dir.join("logs")
    }
}

/// What to do as soon as the game is able to.
#[derive(Resource)]
pub(crate) enum Opening {
    Descent(Descent),
    Host(Host),
    Join(Invitation),
}

/// A game to join. As a resource, the last that was tried, so that it need not be typed again.
#[derive(Resource, Clone)]
pub(crate) struct Invitation {
    pub to: Destination,
    pub password: Option<String>,
}

/// Where the local player looks. It turns at once, without waiting for the host.
#[derive(Resource, Default, Deref, DerefMut)]
struct Aim(Gaze);

/// Opens the window, and plays until it closes.
pub(crate) fn play(options: Options, opening: Option<Opening>, extra: impl Plugin) -> Result<()> {
    let (settings, _) = Settings::read(&settings::path(&options));
    let steam = Steam::start(settings.steam_app_id);
    let mut app = renderer::with_window(options)?;
    match steam {
        Ok(steam) => app.insert_resource(SteamLink(steam)),
        Err(why) => app.insert_resource(together::NoSteam(why.to_string())),
    };
    if let Some(opening) = opening {
        app.insert_resource(opening);
    }
    app.add_plugins((game, extra));
    if app.run().is_error() {
        bail!("the game stopped on the error that is logged above");
    }
    Ok(())
}

fn game(app: &mut App) {
    // Nothing that a peer sends may bring the game down.
    app.set_error_handler(error::error).add_plugins((
        picture,
        net::plugin,
        screen::plugin,
        input::plugin,
        (window::plugin, cursor::plugin, timing::plugin),
        (audio::plugin, audio::with_a_view),
        menu::plugin,
        notice::plugin,
        (profile::plugin, saving::plugin),
        together::plugin,
        inspection::plugin,
    ));
}

/// The rules, the world drawn from them and the words over it: all that a window and `photo` have in common.
fn picture(app: &mut App) {
    app.add_plugins((
        sim::plugin,
        person,
        scene::plugin,
        theme::plugin,
        debrief::plugin,
        hud::plugin,
        chat::plugin,
        input::prompts::plugin,
    ));
}

/// Someone sits at this machine.
fn person(app: &mut App) {
    app.init_resource::<Aim>()
        .init_resource::<OwnSeat>()
        .init_resource::<audio::Speaking>()
        .add_plugins(settings::plugin)
        .add_observer(take_aim)
        .add_systems(Update, look_with_puppet);
}

fn take_aim(add: On<Add, LocalPlayer>, eyes: Query<&Transform>, mut aim: ResMut<Aim>) {
    if let Ok(eye) = eyes.get(add.entity) {
        **aim = Gaze::along(*eye.forward());
    }
}

fn look_with_puppet(
    time: Res<Time>,
    eye: Single<&Transform, (With<LocalPlayer>, With<Puppet>)>,
    mut aim: ResMut<Aim>,
) {
    let mut rotation = aim.rotation();
    rotation.smooth_nudge(&eye.rotation, 6.0, time.delta_secs());
    **aim = Gaze::along(rotation * Vec3::NEG_Z);
}
