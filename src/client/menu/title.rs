//! The title, over a lift that comes down empty.

use bevy::{input_focus::AutoFocus, prelude::*, text::EditableText};
use clap::ValueEnum;
use underhush_cave::generate::Recipe;

use super::{
    Menu,
    choice::{Choice, choice, cycle},
    field::{field, on_enter, typed},
    widgets::{button, gap, open, page, quit, run},
};
use crate::{
    client::{
        Profile,
        scene::{Eye, Staging},
        settings::Settings,
        studio::vantage,
        theme::{self, Theme},
    },
    protocol::{Descent, Difficulty},
    sim::{Cave, Descend, LocalPlayer, Terrain, fresh_seed},
};

/// In characters.
pub(super) const LONGEST_SEED: usize = 40;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Title), spawn).add_systems(
        Update,
        watch_lift
            .in_set(Staging::Eye)
            .run_if(not(any_with_component::<LocalPlayer>)),
    );
}

fn spawn(theme: Res<Theme>, profile: Res<Profile>, mut commands: Commands) {
    let difficulty = Choice {
        show: |settings| format!("{:?}", settings.difficulty),
        step: |settings, forward| {
            cycle(
                &mut settings.difficulty,
                Difficulty::value_variants(),
                forward,
            )
        },
    };
    let footnote = match profile.stones_banked {
        0 => "Best played on headphones, in the dark.".into(),
        stones => format!("Stones banked: {stones}"),
    };
    commands.spawn((
        page(Menu::Title),
        children![
            theme.heading("UNDERHUSH", 9.0),
            theme.aside(
                "You must make a sound to find anything. It is listening.",
                theme::ASH
            ),
            gap(6.0),
            (button(&theme, "Descend alone", run(descend)), AutoFocus),
            choice(&theme, "Difficulty", difficulty),
            field(
                &theme,
                "Cave",
                &fresh_seed(),
                LONGEST_SEED,
                on_enter(descend)
            ),
            button(&theme, "Tools", open(Menu::Pack)),
            button(&theme, "Host a game", open(Menu::Host)),
            button(&theme, "Join a game", open(Menu::Join)),
            button(&theme, "Settings", open(Menu::Settings)),
            button(&theme, "Quit", quit),
            gap(4.0),
            theme.small(&footnote, theme::ASH),
        ],
    ));
}

fn descend(settings: Res<Settings>, seed: Single<&EditableText>, mut commands: Commands) {
    commands.trigger(Descend::alone(Descent {
        recipe: Recipe::new(typed(&seed).unwrap_or_else(fresh_seed), 1),
        difficulty: settings.difficulty,
    }));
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
    // The cage stands to the right of the words.
    eye.rotate_y(0.36);
}
