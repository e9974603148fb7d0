//! The mouse is held while playing, and let go for menus and other windows.

use bevy::{
    input::common_conditions::input_just_pressed,
    prelude::*,
    window::{CursorGrabMode, CursorOptions, WindowFocused},
};

use super::{menu::Menu, screen::Screen};

pub(super) fn plugin(app: &mut App) {
    // A grab can fail while a window is not yet shown, or be lost with the focus, so it is
    // made again on every focus and click.
    let occasion = state_changed::<Screen>
        .or_eager(state_changed::<Menu>)
        .or_eager(on_message::<WindowFocused>)
        .or_eager(input_just_pressed(MouseButton::Left));
    app.add_systems(Update, (grab.run_if(occasion), pause_when_left));
}

fn grab(
    screen: Res<State<Screen>>,
    menu: Res<State<Menu>>,
    mut cursor: Single<&mut CursorOptions>,
) {
    let playing = *screen == Screen::Playing && *menu == Menu::Closed;
    cursor.grab_mode = if playing {
        CursorGrabMode::Locked
    } else {
        CursorGrabMode::None
    };
    cursor.visible = !playing;
}

fn pause_when_left(
    mut focus: MessageReader<WindowFocused>,
    screen: Res<State<Screen>>,
    menu: Res<State<Menu>>,
    mut next: ResMut<NextState<Menu>>,
) {
    let left = focus.read().last().is_some_and(|focus| !focus.focused);
    if left && *screen == Screen::Playing && *menu == Menu::Closed {
        next.set(Menu::Pause);
    }
}
