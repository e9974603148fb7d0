//! A row to type in.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::{FocusedInput, tab_navigation::TabIndex},
    prelude::*,
    text::{EditableText, TextCursorStyle},
    ui_widgets::observe,
};

use super::widgets::row;
use crate::client::theme::{self, Theme};

/// `extra` goes on the entity that holds the `EditableText`.
pub(in crate::client) fn field<B: Bundle>(
    theme: &Theme,
    label: &str,
    text: &str,
    longest: usize,
    extra: B,
) -> impl Bundle + use<B> {
    let input = (
        EditableText {
            max_characters: Some(longest),
            ..EditableText::new(text)
        },
        Node {
            width: percent(64),
            border: UiRect::bottom(px(1)),
            ..default()
        },
        BorderColor::all(theme::ASH.with_alpha(0.15)),
        TextLayout::no_wrap(),
        theme.field_font(),
        TextColor(theme::EMBER),
        TextCursorStyle {
            color: theme::BONE,
            ..default()
        },
        TabIndex(0),
        extra,
    );
    (row(), children![theme.body(label, theme::BONE), input])
}

/// Enter has been pressed in this field.
#[derive(EntityEvent)]
pub(super) struct Submit(pub Entity);

fn submit(key: On<FocusedInput<KeyboardInput>>, mut commands: Commands) {
    if key.input.logical_key == Key::Enter && key.input.state.is_pressed() && !key.input.repeat {
        commands.trigger(Submit(key.focused_entity));
    }
}

/// Runs a system when Enter is pressed in a field.
pub(in crate::client) fn on_enter<S, M>(system: S) -> impl Bundle + use<S, M>
where
    S: IntoSystem<(), (), M> + Copy + Send + Sync + 'static,
    M: 'static,
{
    // A frame later, when all that was typed before it is in the field.
    let run = move |_: On<Submit>, mut commands: Commands| {
        commands.delayed().secs(0.0).run_system_cached(system);
    };
    (observe(submit), observe(run))
}

/// Without the spaces that a paste brings along. `None` if that leaves nothing.
pub(super) fn typed(field: &EditableText) -> Option<String> {
    Some(field.value().to_string().trim().to_owned()).filter(|text| !text.is_empty())
}
