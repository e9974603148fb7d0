//! Choose a control, and press the key or the button that it is to have.

use bevy::{
    input_focus::{AutoFocus, FocusCause, InputFocus},
    prelude::*,
    ui_widgets::{Activate, observe},
};

use crate::client::{
    Settings,
    input::{Control, Device, Key, Pad, Prompts},
    menu::{
        Menu,
        home::back,
        navigation::{Capture, Columns},
        widgets::{button, focusable_row, gap, page},
    },
    theme::{self, Layer, Theme, rewrite, unit},
};

/// So that someone with only a mouse, or only a gamepad, can always get out.
const PATIENCE: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Keys), spawn.with_input(Device::Keyboard))
        .add_systems(OnEnter(Menu::Buttons), spawn.with_input(Device::Gamepad))
        .add_systems(Update, (listen, show).chain());
}

#[derive(Component, Clone, Copy)]
struct Slot(Control, Device);

/// Covers the page while the next press is waited for.
#[derive(Component)]
#[require(Capture)]
struct Listening {
    row: Entity,
    timer: Timer,
}

fn spawn(InMut(&mut device): InMut<Device>, theme: Res<Theme>, mut commands: Commands) {
    let (menu, heading, controls): (_, _, Vec<_>) = match device {
        Device::Keyboard => (Menu::Keys, "KEYS AND MOUSE", Control::all().collect()),
        Device::Gamepad => (Menu::Buttons, "GAMEPAD", Control::BUTTONS.into()),
    };
    let height = (controls.len() + 2).div_ceil(2);
    let columns = Node {
        display: Display::Grid,
        grid_auto_flow: GridAutoFlow::Column,
        grid_template_rows: RepeatedGridTrack::auto(height as u16),
        column_gap: unit(4),
        row_gap: unit(0.4),
        ..default()
    };
    let reset = move |_: On<Activate>, mut settings: ResMut<Settings>| match device {
        Device::Keyboard => settings.keys = default(),
        Device::Gamepad => settings.buttons = default(),
    };
    commands.spawn(page(menu)).with_children(|page| {
        page.spawn(theme.heading(heading, 6.0));
        page.spawn(theme.aside(
            "Choose an action, and press its new control. One that is in use is swapped.",
            theme::ASH,
        ));
        page.spawn(gap(2.0));
        page.spawn((columns, Columns { height }))
            .with_children(|grid| {
                for &control in &controls {
                    grid.spawn((
                        Slot(control, device),
                        focusable_row(),
                        observe(ask),
                        children![
                            theme.body(control.purpose(), theme::BONE),
                            theme.body("", theme::EMBER),
                        ],
                    ))
                    .insert_if(AutoFocus, || control == controls[0]);
                }
                grid.spawn(button(&theme, "↺  Reset to defaults", reset));
                grid.spawn(button(&theme, "←  Done", back));
            });
    });
}

fn ask(
    press: On<Activate>,
    theme: Res<Theme>,
    menu: Res<State<Menu>>,
    slots: Query<&Slot>,
    mut focus: ResMut<InputFocus>,
    mut commands: Commands,
) -> Result {
    let Slot(control, device) = *slots.get(press.entity)?;
    let (what, way_out) = match device {
        Device::Keyboard => ("a key or a mouse button", "Esc"),
        Device::Gamepad => ("a button", "Start"),
    };
    // Enter and Space can be bound too, and would otherwise press the row again.
    focus.clear();
    commands.spawn((
        Listening {
            row: press.entity,
            timer: Timer::from_seconds(PATIENCE, TimerMode::Once),
        },
        DespawnOnExit(**menu),
        Layer::Dialog.z(),
        theme::centred_column(),
        BackgroundColor(Color::BLACK.with_alpha(0.98)),
        children![
            theme.heading(&control.purpose().to_uppercase(), 4.5),
            theme.body(&format!("Press {what}"), theme::EMBER),
            theme.small(
                &format!("{way_out}, or a short wait, leaves it as it is"),
                theme::ASH
            ),
        ],
    ));
    Ok(())
}

fn listen(
    time: Res<Time<Real>>,
    listening: Single<(Entity, &mut Listening)>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    gamepads: Query<&Gamepad>,
    slots: Query<&Slot>,
    mut settings: ResMut<Settings>,
    mut focus: ResMut<InputFocus>,
    mut commands: Commands,
) -> Result {
    let (cover, mut listening) = listening.into_inner();
    // The press that asked is still fresh.
    if listening.is_added() {
        return Ok(());
    }
    let is_pushed = |button| gamepads.iter().any(|pad| pad.just_pressed(button));
    let key = Key::all().find(|key| match *key {
        Key::Board(code) => keys.just_pressed(code),
        Key::Mouse(button) => mouse.just_pressed(button),
        Key::None => false,
    });
    let button = Pad::all().find(|button| button.0.is_some_and(is_pushed));
    let gives_up = keys.just_pressed(KeyCode::Escape)
        || is_pushed(GamepadButton::Start)
        || listening.timer.tick(time.delta()).is_finished();
    match (*slots.get(listening.row)?, key, button) {
        (Slot(control, Device::Keyboard), Some(key), _) => settings.keys.bind(control, key),
        (Slot(control, Device::Gamepad), _, Some(button)) => settings.buttons.bind(control, button),
        _ if gives_up => {}
        _ => return Ok(()),
    }
    focus.set(listening.row, FocusCause::Navigated);
    commands.entity(cover).despawn();
    Ok(())
}

fn show(prompts: Prompts, slots: Query<(&Slot, &Children)>, mut texts: Query<&mut Text>) -> Result {
    for (&Slot(control, device), parts) in &slots {
        let label = match device {
            Device::Keyboard => prompts.key_label(control),
            Device::Gamepad => prompts
                .settings
                .buttons
                .of(control)
                .unwrap_or(Pad(None))
                .into(),
        };
        rewrite(texts.get_mut(parts[1])?, &label);
    }
    Ok(())
}
