//! The voice settings, with a meter to set them by.

use bevy::{input_focus::AutoFocus, prelude::*};
use underhush_mixer::devices::Devices;

use crate::client::menu::{
    Menu,
    choice::{Choice, choice, cycle, device_name, next_device, nudge},
    home::back,
    widgets::{button, gap, note, page},
};
use crate::client::{
    Settings, VoiceMode,
    audio::OpenMicrophone,
    theme::{self, Theme, rewrite, unit},
};

const MODES: [VoiceMode; 3] = [VoiceMode::Push, VoiceMode::Open, VoiceMode::Off];
const METER_FLOOR_DB: f32 = -80.0;
const THRESHOLD_STEP_DB: i16 = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Voice), spawn)
        .add_systems(Update, (meter, name_device).run_if(in_state(Menu::Voice)));
}

#[derive(Component)]
struct Level;

#[derive(Component)]
struct Threshold;

#[derive(Component)]
struct Device;

fn spawn(theme: Res<Theme>, mut commands: Commands) {
    let row = |label, show, step| choice(&theme, label, Choice { show, step });
    let mode = |settings: &Settings| match settings.voice {
        VoiceMode::Push => "Push to talk".into(),
        VoiceMode::Open => "Open".into(),
        VoiceMode::Off => "Off".into(),
    };
    let track = Node {
        width: unit(48),
        height: unit(1.2),
        margin: UiRect::axes(unit(2.15), unit(1.2)),
        ..default()
    };
    let tick = Node {
        position_type: PositionType::Absolute,
        top: unit(-0.6),
        width: unit(0.3),
        height: unit(2.4),
        ..default()
    };
    commands.spawn((
        page(Menu::Voice),
        children![
            theme.heading("VOICE", 6.0),
            theme.aside(
                "Stones answer your voice. So does the Listener.",
                theme::ASH
            ),
            gap(3.0),
            (
                AutoFocus,
                row("Talk by", mode, |s, forward| cycle(
                    &mut s.voice,
                    &MODES,
                    forward
                ))
            ),
            row(
                "Microphone",
                |s| device_name(&s.microphone),
                |s, forward| next_device(&mut s.microphone, Devices::Microphones, forward)
            ),
            row(
                "Threshold",
                |s| format!("{} dB", s.threshold_db),
                nudge_threshold
            ),
            (
                track,
                BackgroundColor(theme::ASH.with_alpha(0.1)),
                children![
                    (Level, Node::default()),
                    (Threshold, tick, BackgroundColor(theme::BONE))
                ],
            ),
            (Device, note(&theme, "", theme::ASH)),
            row(
                "Others' voices",
                |s| format!("{}%", s.voice_volume),
                |s, up| nudge(&mut s.voice_volume, Settings::VOICE_VOLUME, up)
            ),
            button(&theme, "Back", back),
        ],
    ));
}

fn nudge_threshold(settings: &mut Settings, up: bool) {
    let (step, range) = (
        if up {
            THRESHOLD_STEP_DB
        } else {
            -THRESHOLD_STEP_DB
        },
        Settings::THRESHOLD_DB,
    );
    settings.threshold_db = (settings.threshold_db + step).clamp(*range.start(), *range.end());
}

fn meter(
    settings: Res<Settings>,
    microphone: Option<Res<OpenMicrophone>>,
    level: Single<(&mut Node, &mut BackgroundColor), With<Level>>,
    mut mark: Single<&mut Node, (With<Threshold>, Without<Level>)>,
) {
    let along = |db: f32| percent(db.remap(METER_FLOOR_DB, 0.0, 0.0, 100.0).max(0.0));
    let db = microphone.map_or(METER_FLOOR_DB, |microphone| microphone.level_db());
    let threshold = f32::from(settings.threshold_db);
    let (mut bar, mut color) = level.into_inner();
    bar.width = along(db);
    color.0 = if db > threshold {
        theme::EMBER
    } else {
        theme::ASH
    };
    mark.left = along(threshold);
}

fn name_device(
    settings: Res<Settings>,
    microphone: Option<Res<OpenMicrophone>>,
    text: Single<&mut Text, With<Device>>,
) {
    let name = settings
        .microphone
        .as_deref()
        .unwrap_or("the default microphone");
    let words = match microphone.map(|microphone| microphone.fault()) {
        None => "The microphone is not in use.".into(),
        // It gives a program that it has not allowed silence, and no error.
        Some(None) if cfg!(target_os = "macos") => {
            format!(
                "Speak to try {name}. If the meter stays still, allow it in Privacy & Security."
            )
        }
        Some(None) => format!("Speak to try {name}. Nothing is sent from this page."),
        Some(Some(fault)) => format!("Not heard: {fault}"),
    };
    rewrite(text.into_inner(), &words);
}
