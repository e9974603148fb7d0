//! A tap that is over within one frame is held down for that frame.
//!
//! Input actions see only what is down when they look, so a slow frame would swallow it.

use std::hash::Hash;

use bevy::{input::InputSystems, prelude::*};
use bevy_enhanced_input::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (
            (hold::<KeyCode>, hold::<MouseButton>)
                .after(InputSystems)
                .before(EnhancedInputSystems::Prepare),
            (let_go::<KeyCode>, let_go::<MouseButton>).after(EnhancedInputSystems::Update),
        ),
    )
    .insert_resource(Taps::<KeyCode>(Vec::new()))
    .insert_resource(Taps::<MouseButton>(Vec::new()));
}

trait Button: Copy + Eq + Hash + Send + Sync + 'static {}

impl Button for KeyCode {}
impl Button for MouseButton {}

#[derive(Resource)]
struct Taps<B: Button>(Vec<B>);

fn hold<B: Button>(mut input: ResMut<ButtonInput<B>>, mut taps: ResMut<Taps<B>>) {
    taps.0.extend(
        input
            .get_just_pressed()
            .filter(|&&button| !input.pressed(button)),
    );
    for &button in &taps.0 {
        input.press(button);
    }
}

fn let_go<B: Button>(mut input: ResMut<ButtonInput<B>>, mut taps: ResMut<Taps<B>>) {
    for button in taps.0.drain(..) {
        input.release(button);
    }
}
