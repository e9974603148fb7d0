//! The first run: brightness, headphones, and the offer of the tutorial.

use bevy::{input_focus::AutoFocus, prelude::*, ui_widgets::Activate};
use underhush_mixer::{Bus, synth::Clip};

use super::{
    Menu,
    choice::choice,
    home::{Home, back},
    settings::lines::{BRIGHTNESS, OUTPUT, VOLUME},
    title,
    widgets::{button, gap, leave, open, page, prose, run},
};
use crate::{
    client::{
        Profile, Settings,
        audio::Emitter,
        scene::{Eye, exposure_gain},
        theme::{self, Theme, rewrite, unit},
    },
    sim::Teach,
};

/// The light of each mark at the usual brightness. The first is that of a wall at the lamp's edge.
const MARKS: [f32; 3] = [0.003, 0.015, 0.07];

/// Where the clink comes from, as the head has it, and what the page says meanwhile.
const ROUND: [(Vec3, &str); 4] = [
    (Vec3::NEG_X, "◂  On your left"),
    (Vec3::NEG_Z, "▴  Ahead of you"),
    (Vec3::X, "▸  On your right"),
    (Vec3::Z, "▾  Behind you"),
];
const SECONDS_BETWEEN_KNOCKS: f32 = 1.6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Brightness), check_brightness)
        .add_systems(OnEnter(Menu::Headphones), check_headphones)
        .add_systems(OnEnter(Menu::Welcome), offer_tutorial)
        .add_systems(OnEnter(Menu::Taught), send_off)
        .add_systems(Update, (light_marks, knock));
}

#[derive(Component)]
struct Mark(f32);

/// How long it has been going round, and how many knocks that has been.
#[derive(Component, Default)]
struct Knocker(f32, usize);

/// On the first run it leads to `next`, and otherwise back to the settings.
fn way_on(page: &mut ChildSpawnerCommands, theme: &Theme, home: &Home, next: Menu) {
    if home.is_first_run() {
        page.spawn(button(theme, "Next", open(next)));
    } else {
        page.spawn(button(theme, "Back", back));
    }
}

fn check_brightness(theme: Res<Theme>, home: Home, mut commands: Commands) {
    let strip = Node {
        width: unit(52),
        justify_content: JustifyContent::SpaceEvenly,
        padding: UiRect::vertical(unit(2)),
        ..default()
    };
    commands.spawn(page(Menu::Brightness)).with_children(|page| {
        page.spawn(theme.heading("THE DARK", 6.0));
        page.spawn(gap(1.0));
        page.spawn(prose(&theme, "Dim the room, if you can. Then set the brightness so that the left mark can only just be made out."));
        page.spawn(gap(1.0));
        page.spawn((strip, BackgroundColor(Color::BLACK))).with_children(|strip| {
            for light in MARKS {
                strip.spawn((Mark(light), theme.heading("◆", 12.0)));
            }
        });
        page.spawn(gap(1.0));
        page.spawn((choice(&theme, "Brightness", BRIGHTNESS), AutoFocus));
        way_on(page, &theme, &home, Menu::Headphones);
    });
}

fn light_marks(settings: Res<Settings>, mut marks: Query<(&Mark, &mut TextColor)>) {
    for (mark, mut color) in &mut marks {
        let light = mark.0 * exposure_gain(&settings);
        color.set_if_neq(TextColor(Color::linear_rgb(light, light, light)));
    }
}

fn check_headphones(theme: Res<Theme>, home: Home, mut commands: Commands) {
    let apart = Node {
        margin: UiRect::axes(unit(2.15), unit(4)),
        ..default()
    };
    commands.spawn(page(Menu::Headphones)).with_children(|page| {
        page.spawn(theme.heading("THE QUIET", 6.0));
        page.spawn(gap(1.0));
        page.spawn(prose(&theme, "You find everything by ear. You should hear a clink on the side that is shown. If left and right are swapped, turn your headphones round. With no sound at all, captions will show you the way."));
        page.spawn((Knocker::default(), theme.sign(" ", theme::EMBER), apart));
        page.spawn((choice(&theme, "Listening on", OUTPUT), AutoFocus));
        page.spawn(choice(&theme, "Volume", VOLUME));
        way_on(page, &theme, &home, Menu::Welcome);
    });
}

fn knock(
    time: Res<Time<Real>>,
    eye: Single<&Transform, With<Eye>>,
    knocker: Single<(&mut Knocker, &mut Text)>,
    mut commands: Commands,
) {
    let (mut knocker, text) = knocker.into_inner();
    knocker.0 += time.delta_secs();
    if knocker.0 >= knocker.1 as f32 * SECONDS_BETWEEN_KNOCKS {
        let (side, words) = ROUND[knocker.1 % ROUND.len()];
        knocker.1 += 1;
        rewrite(text, words);
        // A head shades only treble, so a dull sound would hardly tell one ear from the other.
        let sound = Emitter::new(Clip::PickMetal, -12.0).on(Bus::Interface);
        commands.spawn(sound.from(eye.rotation * side));
    }
}

fn offer_tutorial(theme: Res<Theme>, mut commands: Commands) {
    let skip = |_: On<Activate>, mut profile: ResMut<Profile>| profile.is_welcomed = true;
    commands.spawn((
        page(Menu::Welcome),
        children![
            theme.heading("FIRST LIGHT", 6.0),
            gap(1.0),
            prose(&theme, "There is a shallow cave near the camp, where crews go to learn. Find one singing stone there and bring it back, in about four minutes. Nothing there can hurt you."),
            gap(3.0),
            (button(&theme, "Go down and learn", run(teach)), AutoFocus),
            button(&theme, "Skip it", skip),
        ],
    ));
}

pub(super) fn teach(mut profile: ResMut<Profile>, mut commands: Commands) {
    profile.is_welcomed = true;
    commands.trigger(Teach);
}

fn send_off(theme: Res<Theme>, mut commands: Commands) {
    commands.spawn((
        page(Menu::Taught),
        children![
            theme.heading("THAT WAS AN ECHO", 6.0),
            gap(1.0),
            prose(&theme, "The real Listener is farther down. It is blind, and it cannot be killed. It goes to the last sound that it heard, so be somewhere else.\n\nDown there, the winch is loud for 45 seconds before the cage will rise."),
            gap(3.0),
            (button(&theme, "Start a campaign", run(title::begin)), AutoFocus),
            button(&theme, "Back to the title", leave),
        ],
    ));
}
