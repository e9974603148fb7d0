//! Typing with a gamepad.

use bevy::{
    prelude::*,
    text::{EditableText, TextEdit},
};

use super::{
    field::Submit,
    navigation::{Capture, Move, Moved},
};
use crate::client::theme::{self, Layer, Theme, rewrite, unit};

const WIDTH: usize = 12;
/// Four rows. The last five keys are paste, space, shift, rub out and enter.
const KEYS: &str = "1234567890.:abcdefghijklmnopqrstuvwxyz-_[]?⇩␣⇧⌫⏎";

pub(super) fn plugin(app: &mut App) {
    app.add_observer(draw)
        .add_observer(work)
        .add_systems(Update, show);
}

/// Spawn one to have it filled with keys.
#[derive(Component)]
#[require(Capture)]
pub(in crate::client) struct Keypad {
    field: Entity,
    at: usize,
    is_shifted: bool,
}

impl Keypad {
    pub fn on(field: Entity) -> Self {
        Self {
            field,
            at: 0,
            is_shifted: false,
        }
    }

    fn key(&self, at: usize) -> char {
        let key = KEYS.chars().nth(at).unwrap_or(' ');
        if self.is_shifted {
            key.to_ascii_uppercase()
        } else {
            key
        }
    }
}

#[derive(Component)]
struct Cap(usize);

fn draw(add: On<Add, Keypad>, theme: Res<Theme>, mut commands: Commands) {
    let panel = Node {
        position_type: PositionType::Absolute,
        right: vw(4),
        align_self: AlignSelf::Center,
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::px(WIDTH as u16, 6.0 * theme::UNIT),
        padding: UiRect::all(unit(2)),
        row_gap: unit(1),
        border_radius: BorderRadius::all(unit(1)),
        ..default()
    };
    let foot = Node {
        grid_column: GridPlacement::span(WIDTH as u16),
        justify_self: JustifySelf::Center,
        ..default()
    };
    commands
        .entity(add.entity)
        .insert((panel, Layer::Dialog.z(), BackgroundColor(Color::BLACK)))
        .with_children(|keys| {
            for at in 0..KEYS.chars().count() {
                keys.spawn((
                    Cap(at),
                    theme.sign("", theme::BONE),
                    TextLayout::justify(Justify::Center),
                ));
            }
            keys.spawn((
                theme.small("[A] Type     [B] Close     ⇩ pastes", theme::ASH),
                foot,
            ));
        });
}

fn work(
    moved: On<Moved>,
    mut keypad: Single<&mut Keypad>,
    mut fields: Query<&mut EditableText>,
    mut commands: Commands,
) -> Result {
    let count = KEYS.chars().count();
    let (row, column) = (keypad.at - keypad.at % WIDTH, keypad.at % WIDTH);
    let mut field = fields.get_mut(keypad.field)?;
    match (moved.step, keypad.key(keypad.at)) {
        (Move::Up, _) => keypad.at = (keypad.at + count - WIDTH) % count,
        (Move::Down, _) => keypad.at = (keypad.at + WIDTH) % count,
        (Move::Less, _) => keypad.at = row + (column + WIDTH - 1) % WIDTH,
        (Move::More, _) => keypad.at = row + (column + 1) % WIDTH,
        (Move::Back | Move::Escape, _) => commands.entity(moved.captor).despawn(),
        (Move::Choose, '⏎') => {
            commands.entity(moved.captor).despawn();
            commands.trigger(Submit(keypad.field));
        }
        (Move::Choose, '⇧') => keypad.is_shifted ^= true,
        (Move::Choose, '⇩') => field.queue_edit(TextEdit::Paste),
        (Move::Choose, '⌫') => field.queue_edit(TextEdit::Backspace),
        (Move::Choose, '␣') => field.queue_edit(TextEdit::Insert(" ".into())),
        (Move::Choose, key) => field.queue_edit(TextEdit::Insert(key.to_string().into())),
    }
    Ok(())
}

fn show(
    keypad: Single<&Keypad>,
    mut caps: Query<(&Cap, &mut Text, &mut TextColor, &mut BackgroundColor)>,
) {
    for (&Cap(at), text, mut ink, mut ground) in &mut caps {
        rewrite(text, &keypad.key(at).to_string());
        let (over, under) = match at == keypad.at {
            true => (Color::BLACK, theme::EMBER),
            false => (theme::BONE, Color::NONE),
        };
        ink.set_if_neq(TextColor(over));
        ground.set_if_neq(BackgroundColor(under));
    }
}
