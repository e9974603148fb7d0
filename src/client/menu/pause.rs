//! The pause menu, with the controls beside it.

use bevy::{input_focus::AutoFocus, prelude::*, ui_widgets::Activate};

use super::{
    Menu,
    widgets::{button, gap, open, page, quit},
};
use crate::{
    client::{
        input::{Control, Device},
        screen::Begin,
        theme::{self, Theme},
    },
    protocol::Descent,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Pause), spawn);
}

fn spawn(
    theme: Res<Theme>,
    device: Res<Device>,
    descent: Single<&Descent>,
    mut commands: Commands,
) {
    let abandon = |_: On<Activate>, mut commands: Commands| commands.trigger(Begin(None));
    let beside = Node {
        position_type: PositionType::Absolute,
        right: vw(10),
        ..default()
    };
    commands.spawn((
        page(Menu::Pause),
        children![
            theme.heading("PAUSED", 6.0),
            theme.aside(
                &format!("Cave {}, {:?}", descent.recipe.seed, descent.difficulty),
                theme::ASH
            ),
            gap(5.0),
            (button(&theme, "Resume", open(Menu::Closed)), AutoFocus),
            button(&theme, "Settings", open(Menu::Settings)),
            button(&theme, "Abandon the descent", abandon),
            button(&theme, "Quit", quit),
            (beside, children![controls_card(&theme, *device)]),
        ],
    ));
}

/// Every control beside what it does.
pub(in crate::client) fn controls_card(theme: &Theme, device: Device) -> impl Bundle + use<> {
    let (walk, pause) = match device {
        Device::Keyboard => ("W A S D", "Esc"),
        Device::Gamepad => ("Left stick", "Start"),
    };
    let buttons = Control::ALL.map(|control| (control.label(device), control.purpose()));
    let (labels, purposes): (Vec<_>, Vec<_>) = [(walk, "walk")]
        .into_iter()
        .chain(buttons)
        .chain([(pause, "pause")])
        .unzip();
    (
        Node {
            column_gap: vh(2),
            ..default()
        },
        Pickable::IGNORE,
        children![
            (
                theme.small(&labels.join("\n"), theme::EMBER),
                TextLayout::justify(Justify::Right)
            ),
            theme.small(&purposes.join("\n"), theme::BONE),
        ],
    )
}
