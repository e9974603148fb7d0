//! With `--debug`, keys that stop the game and look inside it.

mod flight;
mod narration;
mod overlays;

use bevy::{input::common_conditions::input_just_pressed, prelude::*};

pub(super) use self::flight::{CAMERA_KEYS, Flying};
use super::{
    Options,
    menu::Menu,
    scene::Eye,
    theme::{self, Layer, Theme, rewrite, unit},
    timing::Timings,
};
use crate::protocol::Listener;

const LEGEND: &str = "P pause   U free camera   I these figures\n\
    1 spawn   2 exit   3 Listener   4 its target\n\
    F3 rays   F4 chunks   F5 navigation";

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((flight::plugin, narration::plugin, overlays::plugin))
        .configure_sets(
            Update,
            Keys.run_if(is_debugging.and_then(in_state(Menu::Closed))),
        )
        .add_systems(
            Update,
            (
                (
                    toggle::<Frozen>.run_if(input_just_pressed(KeyCode::KeyP)),
                    toggle_readout.run_if(input_just_pressed(KeyCode::KeyI)),
                )
                    .in_set(Keys),
                read_out,
            ),
        );
}

fn is_debugging(options: Res<Options>) -> bool {
    options.debug
}

/// The systems that read the inspection keys.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Keys;

/// While this is present, a solo game's time stands still.
#[derive(Resource, Default)]
pub(super) struct Frozen;

fn toggle<R: Resource + Default>(present: Option<Res<R>>, mut commands: Commands) {
    match present {
        Some(_) => commands.remove_resource::<R>(),
        None => commands.init_resource::<R>(),
    }
}

/// Times in milliseconds, smoothed so that they can be read.
#[derive(Component, Default)]
struct Readout {
    frame: f32,
    main: f32,
}

fn toggle_readout(theme: Res<Theme>, shown: Query<Entity, With<Readout>>, mut commands: Commands) {
    if let Ok(readout) = shown.single() {
        return commands.entity(readout).despawn();
    }
    let corner = Node {
        position_type: PositionType::Absolute,
        right: unit(3),
        top: unit(10),
        padding: UiRect::all(unit(1.4)),
        ..default()
    };
    commands.spawn((
        Readout::default(),
        theme.small("", theme::ICE),
        corner,
        Layer::Notices.z(),
        BackgroundColor(Color::BLACK.with_alpha(0.9)),
    ));
}

fn read_out(
    time: Res<Time<Real>>,
    timings: Res<Timings>,
    frozen: Option<Res<Frozen>>,
    eye: Single<&Transform, With<Eye>>,
    listener: Query<&Listener>,
    meshes: Query<&ViewVisibility, With<Mesh3d>>,
    readout: Single<(&mut Readout, &mut Text)>,
) {
    let ((mut readout, text), seconds) = (readout.into_inner(), time.delta_secs());
    readout.frame.smooth_nudge(&(1e3 * seconds), 3.0, seconds);
    (readout.main).smooth_nudge(&(1e3 * timings.main.as_secs_f32()), 3.0, seconds);
    let mood = listener
        .single()
        .map(|listener| format!("{:?}", listener.mood));
    let words = format!(
        "{:.0} frames a second{}\nframe {:.1} ms, main thread {:.1} ms\n\
         {} of {} meshes in view\neye at {:.1}\nListener: {}\n\n{LEGEND}",
        1e3 / readout.frame,
        frozen.map_or("", |_| ", paused"),
        readout.frame,
        readout.main,
        meshes.iter().filter(|seen| seen.get()).count(),
        meshes.count(),
        eye.translation,
        mood.as_deref().unwrap_or("none"),
    );
    rewrite(text, &words);
}
