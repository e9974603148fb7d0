//! The end of the story, a card at a time over the camp at dawn, and then the credits.

use bevy::{input_focus::AutoFocus, prelude::*, ui_widgets::Activate};
use underhush_story::story;

use super::{
    Menu,
    widgets::{button, gap, note, page, prose},
};
use crate::{
    client::{
        screen::Screen,
        theme::{self, Theme},
    },
    net::Parted,
    protocol::{Descent, Outcome},
    sim::Surface,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(earn)
        .add_observer(|_: On<Parted>, mut commands: Commands| commands.remove_resource::<Earned>())
        .add_systems(
            OnEnter(Screen::Playing),
            begin.run_if(resource_exists::<Earned>.and_then(resource_exists::<Surface>)),
        )
        .add_systems(OnEnter(Menu::Epilogue), |mut commands: Commands| {
            commands.run_system_cached_with(show_card, 0);
        });
}

/// The crew has ridden up from the nest, and has yet to be told the rest.
#[derive(Resource)]
struct Earned;

#[derive(Component)]
pub(in crate::client) struct Card;

fn earn(over: On<Add, Outcome>, descents: Query<(&Descent, &Outcome)>, mut commands: Commands) {
    if let Ok((descent, Outcome::Escaped)) = descents.get(over.entity)
        && descent.recipe.nest
    {
        commands.insert_resource(Earned);
    }
}

fn begin(mut commands: Commands) {
    commands.remove_resource::<Earned>();
    commands.set_state(Menu::Epilogue);
}

pub(in crate::client) fn show_card(
    In(number): In<usize>,
    theme: Res<Theme>,
    cards: Query<Entity, With<Card>>,
    mut commands: Commands,
) {
    cards
        .iter()
        .for_each(|card| commands.entity(card).despawn());
    let go_on = move |_: On<Activate>, mut commands: Commands| {
        if number < story().ending().len() {
            commands.run_system_cached_with(show_card, number + 1);
        } else {
            commands.set_state(Menu::Closed);
        }
    };
    commands
        .spawn((Card, page(Menu::Epilogue)))
        .with_children(|page| {
            if let Some(card) = story().ending().get(number) {
                page.spawn(theme.heading(&card.title.to_uppercase(), 4.5));
                page.spawn(gap(2.0));
                page.spawn(prose(&theme, &card.text));
                page.spawn(gap(4.0));
                page.spawn((button(&theme, "Go on", go_on), AutoFocus));
                return;
            }
            page.spawn(theme.heading("CREDITS", 4.5));
            for part in story().credits() {
                page.spawn(prose(&theme, &part.title))
                    .insert(TextColor(theme::EMBER));
                page.spawn(note(&theme, &part.text, theme::BONE));
                page.spawn(gap(1.2));
            }
            page.spawn((button(&theme, "Stay by the fire", go_on), AutoFocus));
        });
}
