//! Menus by keyboard and gamepad.

use bevy::{
    input_focus::{
        FocusCause, InputFocus,
        tab_navigation::{NavAction, TabNavigation, TabNavigationPlugin},
    },
    prelude::*,
    text::EditableText,
    ui_widgets::Activate,
};
use bevy_enhanced_input::prelude::{Press, *};

use super::{
    Menu,
    choice::{Step, Stepper},
    home::Home,
    keypad::Keypad,
    widgets::Chip,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(TabNavigationPlugin)
        .add_input_context::<Menus>()
        .add_systems(Startup, bind)
        .add_observer(dispatch)
        .add_observer(navigate);
}

/// While one of these is up, it is sent every [`Moved`] in place of the page.
#[derive(Component, Default)]
pub(super) struct Capture;

/// On the parent of rows that stand in two columns.
#[derive(Component)]
pub(super) struct Columns {
    pub height: usize,
}

#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Move {
    Up,
    Down,
    Less,
    More,
    Choose,
    /// Leaves a menu.
    Back,
    /// The same, but in play it opens one.
    Escape,
}

#[derive(EntityEvent)]
pub(super) struct Moved {
    #[event_target]
    pub captor: Entity,
    pub step: Move,
}

#[derive(Event)]
struct Navigate(Move);

#[derive(Component)]
struct Menus;

/// Any button. The [`Move`] beside it says which.
#[derive(InputAction)]
#[action_output(bool)]
struct Nudge;

fn bind(mut commands: Commands) {
    use {GamepadAxis as Axis, GamepadButton as Pad, KeyCode as Key};

    let way = |step: Move, key: Key, button: Pad, stick: Axis, sign: f32| {
        (
            step,
            Action::<Nudge>::new(),
            Pulse::new(0.11).with_initial_delay(0.4),
            bindings![
                key,
                button,
                (
                    stick,
                    Scale::splat(sign),
                    Clamp::pos(),
                    DeadZone {
                        lower_threshold: 0.6,
                        ..default()
                    }
                )
            ],
        )
    };
    let once = |step: Move| (step, Action::<Nudge>::new(), Press::default());
    commands.spawn((
        Menus,
        actions!(Menus[
            way(Move::Up, Key::ArrowUp, Pad::DPadUp, Axis::LeftStickY, 1.0),
            way(Move::Down, Key::ArrowDown, Pad::DPadDown, Axis::LeftStickY, -1.0),
            way(Move::Less, Key::ArrowLeft, Pad::DPadLeft, Axis::LeftStickX, -1.0),
            way(Move::More, Key::ArrowRight, Pad::DPadRight, Axis::LeftStickX, 1.0),
            // Buttons answer Enter and Space by themselves.
            (once(Move::Choose), bindings![Pad::South]),
            (once(Move::Back), bindings![Pad::East]),
            (once(Move::Escape), bindings![Key::Escape, Pad::Start]),
        ]),
    ));
}

fn dispatch(
    nudge: On<Fire<Nudge>>,
    moves: Query<&Move>,
    menu: Res<State<Menu>>,
    captor: Option<Single<Entity, With<Capture>>>,
    mut commands: Commands,
) -> Result {
    match (*moves.get(nudge.action)?, captor) {
        (step, Some(captor)) => commands.trigger(Moved {
            captor: *captor,
            step,
        }),
        (step, None) if step == Move::Escape || *menu != Menu::Closed => {
            commands.trigger(Navigate(step));
        }
        _ => {}
    }
    Ok(())
}

fn navigate(
    navigate: On<Navigate>,
    home: Home,
    menu: Res<State<Menu>>,
    order: TabNavigation,
    kinds: Query<(Has<Stepper>, Has<Chip>, Has<EditableText>, &ChildOf)>,
    columns: Query<(&Columns, &Children)>,
    mut focus: ResMut<InputFocus>,
    mut commands: Commands,
) {
    let step = navigate.0;
    let along = |focus: &InputFocus| {
        let way = match step {
            Move::Up | Move::Less => NavAction::Previous,
            _ => NavAction::Next,
        };
        order.navigate(focus, way).ok()
    };
    let across = |row: Entity, parent: &ChildOf| {
        let (&Columns { height }, rows) = columns.get(parent.parent()).ok()?;
        let at = rows.iter().position(|other| other == row)?;
        rows.get((at + height) % (2 * height)).copied()
    };
    let focused = focus
        .get()
        .and_then(|row| Some((row, kinds.get(row).ok()?)));
    let to = match (step, focused) {
        (Move::Back | Move::Escape, _) => {
            if let Some(behind) = home.behind(**menu) {
                commands.set_state(behind);
            }
            None
        }
        (Move::Up | Move::Down, _) | (_, None) => along(&focus),
        (Move::Choose, Some((field, (_, _, true, _)))) => {
            commands.spawn((Keypad::on(field), DespawnOnExit(**menu)));
            None
        }
        (Move::Choose, Some((entity, _))) => {
            commands.trigger(Activate { entity });
            None
        }
        (_, Some((row, (true, ..)))) => {
            let forward = step == Move::More;
            commands.trigger(Step { row, forward });
            None
        }
        (_, Some((_, (_, true, ..)))) => along(&focus),
        (_, Some((row, (.., parent)))) => across(row, parent),
    };
    if let Some(row) = to {
        focus.set(row, FocusCause::Navigated);
    }
}
