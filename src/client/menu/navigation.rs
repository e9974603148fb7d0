//! Menus by keyboard and gamepad.

use bevy::{
    input_focus::{
        FocusCause, InputFocus,
        tab_navigation::{NavAction, TabNavigation, TabNavigationPlugin},
    },
    prelude::*,
    ui_widgets::Activate,
};
use bevy_enhanced_input::prelude::*;

use super::{Menu, choice::Step, home::Home};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(TabNavigationPlugin)
        .add_input_context::<Menus>()
        .add_systems(Startup, bind)
        .add_observer(navigate);
}

#[derive(Component)]
struct Menus;

/// Any button. The [`Move`] beside it says which.
#[derive(InputAction)]
#[action_output(bool)]
struct Nudge;

#[derive(Component, Clone, Copy)]
enum Move {
    Up,
    Down,
    Less,
    More,
    Choose,
    Back,
}

fn bind(mut commands: Commands) {
    let nudge = Action::<Nudge>::new;
    commands.spawn((
        Menus,
        actions!(Menus[
            (Move::Up, nudge(), bindings![KeyCode::ArrowUp, GamepadButton::DPadUp]),
            (Move::Down, nudge(), bindings![KeyCode::ArrowDown, GamepadButton::DPadDown]),
            (Move::Less, nudge(), bindings![KeyCode::ArrowLeft, GamepadButton::DPadLeft]),
            (Move::More, nudge(), bindings![KeyCode::ArrowRight, GamepadButton::DPadRight]),
            // Buttons answer Enter and Space by themselves.
            (Move::Choose, nudge(), bindings![GamepadButton::South]),
            (Move::Back, nudge(), bindings![KeyCode::Escape, GamepadButton::Start]),
        ]),
    ));
}

fn navigate(
    nudge: On<Start<Nudge>>,
    moves: Query<&Move>,
    home: Home,
    menu: Res<State<Menu>>,
    order: TabNavigation,

    mut focus: ResMut<InputFocus>,

    mut next: ResMut<NextState<Menu>>,
    mut commands: Commands,
) -> Result {
    let step = *moves.get(nudge.action)?;
    match step {
        Move::Back => home
            .behind(**menu)
            .into_iter()
            .for_each(|behind| next.set(behind)),
        _ if *menu == Menu::Closed => {}
        Move::Up | Move::Down => {
            let way = if matches!(step, Move::Up) {
                NavAction::Previous
            } else {
                NavAction::Next
            };
            if let Ok(row) = order.navigate(&focus, way) {
                focus.set(row, FocusCause::Navigated);
            }
        }
        Move::Less | Move::More => {
            if let Some(row) = focus.get() {
                let forward = matches!(step, Move::More);
                commands.trigger(Step { row, forward });
            }
        }
        Move::Choose => {
            if let Some(entity) = focus.get() {
                commands.trigger(Activate { entity });
            }
        }
    }
    Ok(())
}
