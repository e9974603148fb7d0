//! The push-to-talk key, which also works in menus and lobbies.

use bevy::{input_focus::InputFocus, prelude::*, text::EditableText};
use bevy_enhanced_input::prelude::*;

use super::Control;
use crate::client::{audio::Talk, menu::Menu};

pub(super) fn plugin(app: &mut App) {
    app.add_input_context::<Anywhere>()
        .add_systems(Startup, bind)
        .add_systems(Update, hold);
}

#[derive(Component)]
struct Anywhere;

#[derive(InputAction)]
#[action_output(bool)]
struct PushToTalk;

fn bind(mut commands: Commands) {
    commands.spawn((
        Anywhere,
        actions!(Anywhere[(Action::<PushToTalk>::new(), Control::Talk)]),
    ));
}

fn hold(
    menu: Res<State<Menu>>,
    focus: Res<InputFocus>,
    key: Single<&Action<PushToTalk>>,
    fields: Query<(), With<EditableText>>,
    mut talk: ResMut<Talk>,
) {
    let typing = focus.get().is_some_and(|focus| fields.contains(focus));
    *talk = match **menu {
        Menu::Voice => Talk::Trying,
        _ if ***key && !typing => Talk::Held,
        _ => Talk::Released,
    };
}
