//! Each setting that a row steps through: its label, its values, and a hint.

use underhush_mixer::devices::Devices;

use crate::client::{
    Output, Quality, Settings,
    menu::choice::{Choice, cycle, device_name, next_device, nudge, nudge_by},
};

pub(super) type Line = (&'static str, Choice, &'static str);

const QUALITIES: [Option<Quality>; 4] = [
    None,
    Some(Quality::Low),
    Some(Quality::Medium),
    Some(Quality::High),
];
const OUTPUTS: [Output; 3] = [Output::Headphones, Output::Speakers, Output::Mono];
const FRAME_CAPS: [u16; 8] = [0, 30, 40, 60, 90, 120, 144, 240];

macro_rules! either {
    ($field:ident) => {
        either!($field, "Off", "On")
    };
    ($field:ident, $no:literal, $yes:literal) => {
        Choice {
            show: |settings| if settings.$field { $yes } else { $no }.into(),
            step: |settings, _| settings.$field ^= true,
        }
    };
}

macro_rules! percent {
    ($field:ident, $range:ident) => {
        Choice {
            show: |settings| format!("{}%", settings.$field),
            step: |settings, up| nudge(&mut settings.$field, Settings::$range, up),
        }
    };
}

const QUALITY: Choice = Choice {
    show: |settings| match settings.quality {
        Some(quality) => format!("{quality:?}"),
        None => "Automatic".into(),
    },
    step: |settings, forward| cycle(&mut settings.quality, &QUALITIES, forward),
};
const FRAME_CAP: Choice = Choice {
    show: |settings| match settings.frame_cap {
        0 => "None".into(),
        cap => format!("{cap} a second"),
    },
    step: |settings, forward| cycle(&mut settings.frame_cap, &FRAME_CAPS, forward),
};
const FIELD_OF_VIEW: Choice = Choice {
    show: |settings| format!("{}°", settings.field_of_view),
    step: |settings, up| nudge_by(5, &mut settings.field_of_view, Settings::FIELD_OF_VIEW, up),
};
pub(in crate::client::menu) const BRIGHTNESS: Choice = percent!(brightness, BRIGHTNESS);
pub(in crate::client::menu) const VOLUME: Choice = percent!(volume, VOLUME);
pub(in crate::client::menu) const OUTPUT: Choice = Choice {
    show: |settings| format!("{:?}", settings.output),
    step: |settings, forward| cycle(&mut settings.output, &OUTPUTS, forward),
};
const SPEAKER: Choice = Choice {
    show: |settings| device_name(&settings.speaker),
    step: |settings, forward| next_device(&mut settings.speaker, Devices::Speakers, forward),
};

pub(super) const PICTURE: &[Line] = &[
    (
        "Graphics",
        QUALITY,
        "Medium has shadows and bloom. High adds haze in the beam, and shade in every crevice.",
    ),
    (
        "Window",
        either!(fullscreen, "Windowed", "Full screen"),
        "F11 also changes it.",
    ),
    (
        "Render scale",
        percent!(render_scale, RENDER_SCALE),
        "Less is faster, and more is smoother. Text stays sharp.",
    ),
    (
        "Vertical sync",
        either!(vsync),
        "Stops tearing, and adds a little delay.",
    ),
    ("Frame cap", FRAME_CAP, "Keeps a laptop cool and quiet."),
    (
        "Field of view",
        FIELD_OF_VIEW,
        "A wider view can ease motion sickness.",
    ),
    (
        "Brightness",
        BRIGHTNESS,
        "The far wall of a hall is meant to be lost.",
    ),
];

pub(super) const SOUND: &[Line] = &[
    ("Volume", VOLUME, ""),
    (
        "Cave sounds",
        percent!(effects_volume, VOLUME),
        "All but music, menus and voices.",
    ),
    (
        "Music",
        percent!(music_volume, VOLUME),
        "It never tells you anything that your ears have not.",
    ),
    (
        "Listening on",
        OUTPUT,
        "Headphones tell front from back. Mono puts everything in both ears.",
    ),
    ("Device", SPEAKER, ""),
    (
        "Night mode",
        either!(night_mode),
        "Lifts faint sounds and holds down loud ones, for playing at a low volume.",
    ),
];

pub(super) const CONTROLS: &[Line] = &[
    ("Look speed", percent!(sensitivity, SENSITIVITY), ""),
    ("Invert look", either!(invert_y), ""),
    ("Creep", either!(toggle_creep, "Hold", "Toggle"), ""),
    (
        "Run",
        either!(toggle_run, "Hold", "Toggle"),
        "A toggled run ends when you stop.",
    ),
];

pub(super) const ACCESS: &[Line] = &[
    (
        "Captions",
        either!(captions),
        "Names each sound that matters, with its direction and loudness.",
    ),
    (
        "Sound ring",
        either!(sound_ring),
        "An arc round the crosshair points to each sound, and thickens with it.",
    ),
    (
        "HUD text size",
        percent!(text_size, TEXT_SIZE),
        "The size of captions, prompts and chat.",
    ),
    ("Head bob", either!(head_bob), "The view sways as you walk."),
    (
        "Shake",
        either!(shake),
        "The view jolts at blows, and turns to face whatever catches you.",
    ),
    (
        "Flicker",
        either!(flicker),
        "Off, flames and flares give a steady light.",
    ),
];
