//! The title, over a lift that comes down empty.

use bevy::{input_focus::AutoFocus, prelude::*};

use super::{
    Menu, saves, welcome,
    widgets::{button, gap, note, open, page, quit, run},
};
use crate::{
    client::{
        Profile,
        scene::{Eye, Staging},
        settings::Settings,
        studio::vantage,
        theme::{self, Theme},
    },
    protocol::Campaign,
    save::Saves,
    sim::{Cave, Encamp, LocalPlayer, Terrain, fresh_seed},
};

/// In characters.
pub(super) const LONGEST_SEED: usize = 40;
/// The eye is turned by this many radians, so that the cage stands to the right of the words.
pub(in crate::client) const LIFT_ASIDE: f32 = 0.36;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Title), spawn).add_systems(
        Update,
        watch_lift
            .in_set(Staging::Eye)
            .run_if(not(any_with_component::<LocalPlayer>)),
    );
}

fn spawn(theme: Res<Theme>, profile: Res<Profile>, saves: Res<Saves>, mut commands: Commands) {
    let footnote = match profile.stones_banked {
        0 => "Best played on headphones, in the dark.".into(),
        stones => format!("Stones banked: {stones}"),
    };
    let newest = saves.newest(1).pop();
    commands.spawn(page(Menu::Title)).with_children(|page| {
        page.spawn(theme.heading("UNDERHUSH", 9.0));
        page.spawn(theme.aside(
            "You must make a sound to find anything. It is listening.",
            theme::BONE,
        ));
        page.spawn(gap(4.0));
        if let Some(save) = &newest {
            page.spawn((
                button(&theme, "Continue", saves::play(save.name.clone())),
                AutoFocus,
            ));
            page.spawn(note(&theme, &saves::describe(save), theme::ASH));
            page.spawn(button(&theme, "Saves", open(Menu::Saves)));
        }
        page.spawn(button(&theme, "New campaign", run(begin)))
            .insert_if(AutoFocus, || newest.is_none());
        page.spawn(button(&theme, "Single descent", open(Menu::Single)));
        page.spawn(button(&theme, "Host a game", open(Menu::Host)));
        page.spawn(button(&theme, "Join a game", open(Menu::Join)));
        page.spawn(button(&theme, "Tutorial", run(welcome::teach)));
        page.spawn(button(&theme, "Settings", open(Menu::Settings)));
        page.spawn(button(&theme, "Quit", quit));
        page.spawn(gap(3.0));
        page.spawn(theme.small(&footnote, theme::ASH));
    });
}

pub(super) fn begin(settings: Res<Settings>, mut commands: Commands) {
    let seed = fresh_seed();
    commands.insert_resource(Campaign::on(seed.clone(), settings.difficulty));
    commands.trigger(Encamp(seed));
}

fn watch_lift(
    time: Res<Time>,
    cave: Res<Cave>,
    terrain: Res<Terrain>,
    mut eye: Single<&mut Transform, With<Eye>>,
) {
    let stand = vantage::of_lift(&cave, &terrain.field);
    let drift = (vec3(0.13, 0.19, 0.11) * time.elapsed_secs()).map(f32::sin) * vec3(0.2, 0.06, 0.2);
    **eye = Transform::from_translation(stand.eye() + drift).looking_at(stand.toward, Vec3::Y);
    eye.rotate_y(LIFT_ASIDE);
}
