//! A row that steps through values.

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
    app.add_observer(step_on_press)
        .add_observer(step_setting)
        .add_systems(Update, (read_settings, show).chain());
}

/// A row with arrows, and the value that it shows between them.
#[derive(Component, Default, PartialEq)]
pub(super) struct Stepper(pub String);

/// Asks a [`Stepper`] for its next value, or the one before.
#[derive(EntityEvent)]
pub(super) struct Step {
    #[event_target]
    pub row: Entity,
    pub forward: bool,
}

/// On a [`Stepper`] whose value is a setting.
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
    (stepper(theme, label), choice)
}

pub(super) fn stepper(theme: &Theme, label: &str) -> impl Bundle + use<> {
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
        Stepper::default(),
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
pub(super) fn cycle<T: Clone + PartialEq>(value: &mut T, all: &[T], forward: bool) {
    let at = all.iter().position(|other| other == value).unwrap_or(0);
    *value = all[(at + if forward { 1 } else { all.len() - 1 }) % all.len()].clone();
}

pub(super) fn nudge(percent: &mut u16, range: RangeInclusive<u16>, forward: bool) {
    *percent = percent
        .saturating_add_signed(if forward { 10 } else { -10 })
        .clamp(*range.start(), *range.end());
}

fn step_on_press(
    press: On<Activate>,
    steppers: Query<(), With<Stepper>>,
    backs: Query<&ChildOf, With<Back>>,
    mut commands: Commands,
) {
    let back = backs.get(press.entity).ok();
    let row = back.map_or(press.entity, ChildOf::parent);
    if steppers.contains(row) {
        commands.trigger(Step {
            row,
            forward: back.is_none(),
        });
    }
}

fn step_setting(step: On<Step>, choices: Query<&Choice>, mut settings: ResMut<Settings>) {
    if let Ok(choice) = choices.get(step.row) {
        (choice.step)(&mut settings, step.forward);
    }
}

fn read_settings(settings: Res<Settings>, mut choices: Query<(Ref<Choice>, &mut Stepper)>) {
    for (choice, mut stepper) in &mut choices {
        if settings.is_changed() || choice.is_added() {
            stepper.set_if_neq(Stepper((choice.show)(&settings)));
        }
    }
}

fn show(
    steppers: Query<(&Stepper, &Children), Changed<Stepper>>,
    mut texts: Query<&mut Text>,
) -> Result {
    for (Stepper(value), parts) in &steppers {
        value.clone_into(&mut texts.get_mut(parts[2])?.0);
    }
    Ok(())
}
