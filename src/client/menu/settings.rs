//! The settings menu.

use bevy::{input_focus::AutoFocus, prelude::*};

use super::{
    Menu,
    choice::{Choice, choice, cycle, nudge},
    home::back,
    widgets::{button, gap, open, page},
};
use crate::client::{
    Quality,
    settings::{Output, Settings},
    theme::Theme,
};

const QUALITIES: [Option<Quality>; 4] = [
    None,
    Some(Quality::Low),
    Some(Quality::Medium),
    Some(Quality::High),
];
const OUTPUTS: [Output; 3] = [Output::Headphones, Output::Speakers, Output::Mono];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Settings), spawn);
}

fn on_or_off(on: bool) -> String {
    if on { "On" } else { "Off" }.into()
}

fn spawn(theme: Res<Theme>, mut commands: Commands) {
    let row = |label, show, step| choice(&theme, label, Choice { show, step });

    commands.spawn((
        page(Menu::Settings),
        children![
            theme.heading("SETTINGS", 6.0),
            gap(3.0),
            (
                AutoFocus,
                row(
                    "Graphics",
                    |s| s
                        .quality
                        .map_or("Automatic".into(), |quality| format!("{quality:?}")),
                    |s, forward| cycle(&mut s.quality, &QUALITIES, forward),
                )
            ),
            row(
                "Full screen",
                |s| on_or_off(s.fullscreen),
                |s, _| s.fullscreen ^= true
            ),
            row(
                "Brightness",
                |s| format!("{}%", s.brightness),
                |s, up| nudge(&mut s.brightness, Settings::BRIGHTNESS, up)
            ),
            row(
                "Look speed",
                |s| format!("{}%", s.sensitivity),
                |s, up| nudge(&mut s.sensitivity, Settings::SENSITIVITY, up)
            ),
            row(
                "Invert look",
                |s| on_or_off(s.invert_y),
                |s, _| s.invert_y ^= true
            ),
            row(
                "Volume",
                |s| format!("{}%", s.volume),
                |s, up| nudge(&mut s.volume, Settings::VOLUME, up)
            ),
            row(
                "Music",
                |s| format!("{}%", s.music_volume),
                |s, up| nudge(&mut s.music_volume, Settings::VOLUME, up)
            ),
            row(
                "Listening on",
                |s| format!("{:?}", s.output),
                |s, forward| cycle(&mut s.output, &OUTPUTS, forward)
            ),
            row(
                "Captions",
                |s| on_or_off(s.captions),
                |s, _| s.captions ^= true
            ),
            button(&theme, "Voice", open(Menu::Voice)),
            button(&theme, "Back", back),
        ],
    ));
}
