//! How far the player's own noise carries, and whether the microphone is live.

use bevy::prelude::*;

use super::{rewrite, sheet};
use crate::{
    client::{
        VoiceMode,
        audio::Speaking,
        input::{Control, Prompts},
        screen::Screen,
        theme::{self, Theme, unit},
    },
    protocol::{Audible, Descent, Sound},
    sim::{OwnSeat, Tuning},
};

/// The metres at which each bar lights: a creep, a step, speech, a run, the pick and a call.
const BARS: [f32; 6] = [1.0, 4.0, 13.0, 22.0, 36.0, 55.0];
/// Longer than the gap between two creeping steps.
const HELD_SECONDS: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn)
        .add_systems(Update, ((measure, show).chain(), watch_microphone));
}

#[derive(Component, Default)]
struct Meter {
    metres: f32,
    age: f32,
}

#[derive(Component)]
struct Bar(f32);

#[derive(Component)]
struct Microphone;

fn spawn(theme: Res<Theme>, below: Query<(), With<Descent>>, mut commands: Commands) {
    let line = Node {
        position_type: PositionType::Absolute,
        left: unit(4),
        bottom: unit(3),
        align_items: AlignItems::Center,
        column_gap: unit(1.6),
        ..default()
    };
    let bars = Node {
        align_items: AlignItems::End,
        column_gap: unit(0.35),
        ..default()
    };
    let sheet = commands.spawn(sheet()).id();
    commands
        .spawn((line, ChildOf(sheet)))
        .with_children(|line| {
            // At the camp there is nothing to hear it.
            if !below.is_empty() {
                line.spawn(bars).with_children(|bars| {
                    for (rank, metres) in (0_u8..).zip(BARS) {
                        let bar = Node {
                            width: unit(0.55),
                            height: unit(0.7 + 0.4 * f32::from(rank)),
                            ..default()
                        };
                        bars.spawn((Bar(metres), bar));
                    }
                });
                let room = Node {
                    min_width: unit(16),
                    ..default()
                };
                let words = theme.small("", theme::ASH);
                line.spawn((Meter::default(), words, TextLayout::no_wrap(), room));
            }
            line.spawn((Microphone, theme.small("", theme::ASH)));
        });
}

fn measure(
    time: Res<Time>,
    tuning: Res<Tuning>,
    own: Res<OwnSeat>,
    speaking: Res<Speaking>,
    mut audible: MessageReader<Audible>,
    mut meter: Single<&mut Meter>,
) {
    let made = audible.read().filter(|noise| noise.by == Some(**own));
    let metres = (made.map(|noise| noise.sound))
        .chain(speaking.level_db(**own).map(Sound::Speech))
        .map(|sound| tuning.loudness(sound).carry)
        .fold(0.0, f32::max);
    meter.age += time.delta_secs();
    if metres >= meter.metres || meter.age > HELD_SECONDS {
        **meter = Meter { metres, age: 0.0 };
    }
}

fn show(meter: Single<(&Meter, &mut Text)>, mut bars: Query<(&Bar, &mut BackgroundColor)>) {
    let (&Meter { metres, .. }, text) = meter.into_inner();
    let words = match metres {
        ..1.0 => "silent".into(),
        _ => format!("carries {metres:.0} m"),
    };
    rewrite(text, &words);
    for (&Bar(from), mut color) in &mut bars {
        color.set_if_neq(BackgroundColor(match metres >= from {
            false => theme::ASH.with_alpha(0.08),
            true if from < BARS[3] => theme::BONE,
            true => theme::EMBER,
        }));
    }
}

fn watch_microphone(
    prompts: Prompts,
    own: Res<OwnSeat>,
    speaking: Res<Speaking>,
    label: Single<(&mut Text, &mut TextColor), With<Microphone>>,
) {
    let (words, color) = match prompts.settings.voice {
        _ if speaking.level_db(**own).is_some() => ("● mic live".into(), theme::EMBER),
        VoiceMode::Open => ("○ mic open".into(), theme::ASH),
        VoiceMode::Push => (format!("{} talk", prompts.key(Control::Talk)), theme::ASH),
        VoiceMode::Off => (String::new(), theme::ASH),
    };
    let (text, mut ink) = label.into_inner();
    rewrite(text, &words);
    ink.set_if_neq(TextColor(color));
}
