//! The tools, and what the one in hand is for. They show for a moment after a change.

use bevy::prelude::*;

use super::{plaque, rewrite, sheet};
use crate::{
    client::{
        screen::Screen,
        theme::{self, Theme, unit},
        words::{tool_name, tool_purpose},
    },
    protocol::{Dead, Helpless, InHand, Kit, Tool},
    sim::LocalPlayer,
};

const SHOWN_SECONDS: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn)
        .add_systems(Update, list.run_if(in_state(Screen::Playing)));
}

#[derive(Component, Default)]
struct Belt {
    tool: Tool,
    shown_for: f32,
}

fn spawn(theme: Res<Theme>, mut commands: Commands) {
    let corner = Node {
        right: unit(3),
        bottom: unit(3.5),
        ..default()
    };
    commands.spawn((
        sheet(),
        children![(
            Belt::default(),
            theme.small("", theme::BONE),
            plaque(corner)
        )],
    ));
}

fn list(
    time: Res<Time>,
    player: Single<(&Kit, &InHand, Has<Helpless>, Has<Dead>), With<LocalPlayer>>,
    belt: Single<(&mut Belt, &mut Text)>,
) {
    let ((kit, hand, is_helpless, is_echo), (mut belt, text)) = (*player, belt.into_inner());
    belt.shown_for += time.delta_secs();
    if belt.tool != hand.tool {
        *belt = Belt {
            tool: hand.tool,
            shown_for: 0.0,
        };
    }
    let label = |tool| match tool {
        Tool::Pick | Tool::Geophone => tool_name(tool).into(),
        _ => format!("{} ×{}", tool_name(tool), kit.uses(tool)),
    };
    let words = if is_helpless || is_echo {
        String::new()
    } else if belt.shown_for < SHOWN_SECONDS {
        let entry = |(key, tool)| {
            if tool == hand.tool {
                format!("▸{key} {}◂", label(tool))
            } else {
                format!("{key} {}", label(tool))
            }
        };
        let entries: Vec<_> = (1..).zip(kit.tools()).map(entry).collect();
        format!("{}\n{}", tool_purpose(hand.tool), entries.join("     "))
    } else if hand.tool == Tool::Pick {
        String::new()
    } else {
        label(hand.tool)
    };
    rewrite(text, &words);
}
