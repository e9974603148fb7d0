//! A row that steps one setting through its values.

use std::ops::RangeInclusive;

use bevy::{
    prelude::*,
    ui_widgets::{Activate, Button},
};

use super::widgets::focusable_row;
use crate::client::{
    settings::Settings,
    theme::{self, Theme},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(step_on_press).add_systems(Update, show);
}

#[derive(Component, Clone, Copy)]
pub(super) struct Choice {
    pub show: fn(&Settings) -> String,
    /// Goes to the next value, or with `false` to the one before.
    pub step: fn(&mut Settings, bool),
}

/// The arrow that steps back. A press anywhere else on the row steps forward.
#[derive(Component)]
struct Back;

pub(super) fn choice(theme: &Theme, label: &str, choice: Choice) -> impl Bundle + use<> {
    let grow = Node {
        flex_grow: 1.0,
        ..default()
    };
    let arrow = Node {
        padding: UiRect::horizontal(vh(1.5)),
        ..default()
    };
    let value = Node {
        width: vh(19),
        ..default()
    };
    (
        focusable_row(),
        choice,
        children![
            (theme.body(label, theme::BONE), grow),
            (Back, Button, arrow, children![theme.body("‹", theme::ASH)]),
            (
                theme.body("", theme::EMBER),
                TextLayout::justify(Justify::Center),
                value
            ),
            theme.body("  ›", theme::ASH),
        ],
    )
}

/// The neighbour of `value` among `all`, going round at the ends.
pub(super) fn cycle<T: Copy + PartialEq>(value: &mut T, all: &[T], forward: bool) {
    let at = all.iter().position(|other| other == value).unwrap_or(0);
    *value = all[(at + if forward { 1 } else { all.len() - 1 }) % all.len()];
}

pub(super) fn nudge(percent: &mut u16, range: RangeInclusive<u16>, forward: bool) {
    *percent = percent
        .saturating_add_signed(if forward { 10 } else { -10 })
        .clamp(*range.start(), *range.end());
}

fn step_on_press(
    press: On<Activate>,
    choices: Query<&Choice>,
    backs: Query<&ChildOf, With<Back>>,
    mut settings: ResMut<Settings>,
) {
    let back = backs.get(press.entity).ok();
    if let Ok(choice) = choices.get(back.map_or(press.entity, ChildOf::parent)) {
        (choice.step)(&mut settings, back.is_none());
    }
}

fn show(
    settings: Res<Settings>,
    choices: Query<(Ref<Choice>, &Children)>,
    mut texts: Query<&mut Text>,
) -> Result {
    for (choice, parts) in choices
        .iter()
        .filter(|(choice, _)| choice.is_added() || settings.is_changed())
    {
        texts.get_mut(parts[2])?.0 = (choice.show)(&settings);
    }
    Ok(())
}
