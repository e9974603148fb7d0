//! The tools, and what the one in hand is for. They show for a moment after a change.

use bevy::prelude::*;

use super::{PLAQUE_ALPHA, rewrite, sheet};
use crate::{
    client::{
        screen::Screen,
        theme::{self, Theme, unit},
        words::{tool_name, tool_purpose},
    },
    protocol::{Dead, Helpless, InHand, Kit, Tool},
    sim::{LocalPlayer, Tutorial},
};

const SHOWN_SECONDS: f32 = 4.0;
/// One for each number key.
const SLOTS: usize = 9;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn)
        .add_systems(Update, list.run_if(in_state(Screen::Playing)));
}

/// On the line that says what the tool in hand is for.
#[derive(Component)]
struct Belt {
    tool: Tool,
    seconds_left: f32,
}

#[derive(Component)]
struct Slot(usize);

fn spawn(theme: Res<Theme>, tutorial: Query<(), With<Tutorial>>, mut commands: Commands) {
    let corner = Node {
        position_type: PositionType::Absolute,
        right: unit(3),
        bottom: unit(2.5),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::End,
        row_gap: unit(0.5),
        ..default()
    };
    let row = Node {
        column_gap: unit(0.5),
        ..default()
    };
    let tile = || {
        (
            theme.small("", theme::BONE),
            TextLayout::new(Justify::Center, LineBreak::NoWrap),
            Node {
                display: Display::None,
                padding: UiRect::axes(unit(1.2), unit(0.4)),
                border_radius: BorderRadius::all(unit(0.7)),
                ..default()
            },
            BackgroundColor(Color::BLACK.with_alpha(PLAQUE_ALPHA)),
        )
    };
    // The tutorial has enough to say.
    let belt = Belt {
        tool: default(),
        seconds_left: SHOWN_SECONDS * f32::from(tutorial.is_empty()),
    };
    let sheet = commands.spawn(sheet()).id();
    let corner = commands
        .spawn((corner, ChildOf(sheet), children![(belt, tile())]))
        .id();
    commands.spawn((row, ChildOf(corner))).with_children(|row| {
        for slot in 0..SLOTS {
            row.spawn((Slot(slot), tile()));
        }
    });
}

fn list(
    time: Res<Time>,
    player: Single<(&Kit, &InHand, Has<Helpless>, Has<Dead>), With<LocalPlayer>>,
    belt: Single<(&mut Belt, &mut Text, &mut Node), Without<Slot>>,
    mut slots: Query<(
        &Slot,
        &mut Text,
        &mut Node,
        &mut TextColor,
        &mut BackgroundColor,
    )>,
) {
    let ((kit, hand, is_helpless, is_echo), (mut belt, text, node)) = (*player, belt.into_inner());
    belt.seconds_left -= time.delta_secs();
    if belt.tool != hand.tool {
        *belt = Belt {
            tool: hand.tool,
            seconds_left: SHOWN_SECONDS,
        };
    }
    let is_able = !(is_helpless || is_echo);
    let is_open = is_able && belt.seconds_left > 0.0;
    fill(text, node, is_open.then(|| tool_purpose(hand.tool).into()));

    for (&Slot(slot), text, node, mut ink, mut ground) in &mut slots {
        let is_held = kit.tools().nth(slot) == Some(hand.tool);
        let is_shown = is_open || is_able && is_held && hand.tool != Tool::Pick;
        let label = kit.tools().nth(slot).filter(|_| is_shown).map(|tool| {
            let (key, name) = (slot + 1, tool_name(tool));
            match tool {
                Tool::Pick | Tool::Geophone => format!("[{key}]\n{name}"),
                _ => format!("[{key}]\n{name} ×{}", kit.uses(tool)),
            }
        });
        fill(text, node, label);
        let (over, under) = match is_held && is_open {
            true => (Color::BLACK, theme::EMBER),
            false => (theme::BONE, Color::BLACK.with_alpha(PLAQUE_ALPHA)),
        };
        ink.set_if_neq(TextColor(over));
        ground.set_if_neq(BackgroundColor(under));
    }
}

/// With no words, it takes up no room.
fn fill(text: Mut<Text>, node: Mut<Node>, words: Option<String>) {
    let display = words.as_ref().map_or(Display::None, |_| Display::Flex);
    node.map_unchanged(|node| &mut node.display)
        .set_if_neq(display);
    rewrite(text, &words.unwrap_or_default());
}
