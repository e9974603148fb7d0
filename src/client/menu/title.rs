//! The title, over a lift that comes down empty.

use bevy::{
    input::keyboard::KeyboardInput,
    input_focus::{AutoFocus, FocusedInput, tab_navigation::TabIndex},
    prelude::*,
    text::{EditableText, TextCursorStyle},
    ui_widgets::{Activate, observe},
};
use clap::ValueEnum;
use underhush_cave::generate::Recipe;

use super::{
    Menu,
    choice::{Choice, choice, cycle},
    widgets::{button, gap, open, page, quit, row},
};
use crate::{
    client::{
        LocalPlayer,
        scene::{Eye, Staging},
        screen::{Begin, Screen, fresh_seed},
        settings::Settings,
        studio::vantage,
        theme::{self, Theme},
    },
    protocol::{Descent, Difficulty},
    sim::{Cave, Terrain},
};

const LONGEST_SEED: usize = 40;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        OnEnter(Screen::Title),
        |mut menu: ResMut<NextState<Menu>>| menu.set(Menu::Title),
    )
    .add_systems(OnEnter(Menu::Title), spawn)
    .add_systems(
        Update,
        watch_lift
            .in_set(Staging::Eye)
            .run_if(not(any_with_component::<LocalPlayer>)),
    );
}

fn spawn(theme: Res<Theme>, mut commands: Commands) {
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
    let seed = (
        EditableText {
            max_characters: Some(LONGEST_SEED),
            ..EditableText::new(fresh_seed())
        },
        Node {
            width: vh(27),
            ..default()
        },
        TextLayout::no_wrap(),
        theme.field_font(),
        TextColor(theme::EMBER),
        TextCursorStyle {
            color: theme::BONE,
            ..default()
        },
        TabIndex(0),
        observe(
            |key: On<FocusedInput<KeyboardInput>>, mut commands: Commands| {
                if key.input.key_code == KeyCode::Enter && key.input.state.is_pressed() {
                    commands.run_system_cached(descend);
                }
            },
        ),
    );
    let start = |_: On<Activate>, mut commands: Commands| commands.run_system_cached(descend);
    commands.spawn((
        page(Menu::Title),
        children![
            theme.heading("UNDERHUSH", 9.0),
            theme.aside(
                "You must make a sound to find anything. It is listening.",
                theme::ASH
            ),
            gap(7.0),
            (button(&theme, "Descend", start), AutoFocus),
            choice(&theme, "Difficulty", difficulty),
            (row(), children![theme.body("Cave", theme::BONE), seed]),
            button(&theme, "Settings", open(Menu::Settings)),
            button(&theme, "Quit", quit),
            gap(5.0),
            theme.small("Best played on headphones, in the dark.", theme::ASH),
        ],
    ));
}

fn descend(settings: Res<Settings>, seed: Single<&EditableText>, mut commands: Commands) {
    let typed = seed.value().to_string();
    let seed = Some(typed.trim().to_owned()).filter(|seed| !seed.is_empty());
    commands.trigger(Begin(Some(Descent {
        recipe: Recipe::new(seed.unwrap_or_else(fresh_seed), 1),
        difficulty: settings.difficulty,
    })));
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
