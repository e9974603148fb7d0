//! A row that steps through values.

use std::{iter, ops::RangeInclusive};

use bevy::{
    prelude::*,
    ui_widgets::{Activate, Button},
};
use underhush_link::plain;
use underhush_mixer::devices::Devices;

use super::widgets::focusable_row;
use crate::client::{
    settings::Settings,
    theme::{self, Theme, unit},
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
        padding: UiRect::horizontal(unit(1.5)),
        ..default()
    };
    let value = Node {
        width: unit(19),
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
    nudge_by(10, percent, range, forward);
}

pub(super) fn nudge_by(step: i16, value: &mut u16, range: RangeInclusive<u16>, forward: bool) {
    *value = value
        .saturating_add_signed(if forward { step } else { -step })
        .clamp(*range.start(), *range.end());
}

/// As much of it as a row has room for.
pub(super) fn device_name(chosen: &Option<String>) -> String {
    plain(chosen.as_deref().unwrap_or("Default"), 11)
}

pub(super) fn next_device(chosen: &mut Option<String>, among: Devices, forward: bool) {
    let names = among.names().into_iter().map(Some);
    cycle(
        chosen,
        &iter::once(None).chain(names).collect::<Vec<_>>(),
        forward,
    );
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
