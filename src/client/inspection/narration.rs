//! Says on standard error where the player is, so that a script that presses keys can follow.

use std::fmt::Debug;

use bevy::prelude::*;

use super::is_debugging;
use crate::{
    client::{menu::Menu, screen::Screen},
    console,
    sim::{Lesson, Tutorial},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Last,
        (screen.pipe(say), menu.pipe(say), lesson.pipe(say))
            .chain()
            .run_if(is_debugging),
    );
}

fn screen(state: Res<State<Screen>>) -> (&'static str, Screen) {
    ("screen", **state)
}

fn menu(state: Res<State<Menu>>) -> (&'static str, Menu) {
    ("menu", **state)
}

fn lesson(tutorial: Single<&Tutorial>) -> (&'static str, Lesson) {
    ("lesson", tutorial.lesson)
}

fn say<T: Copy + Debug + PartialEq + Send + 'static>(
    In((what, now)): In<(&'static str, T)>,
    mut said: Local<Option<T>>,
) {
    if said.replace(now) != Some(now) {
        console::say(format_args!("{what}: {now:?}"));
    }
}
