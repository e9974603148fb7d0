//! The window follows the settings, and frames keep to their cap.

use std::{
    thread,
    time::{Duration, Instant},
};

use bevy::{
    input::common_conditions::input_just_pressed,
    prelude::*,
    window::{PresentMode, WindowMode},
};

use super::{Settings, timing::Timed};

pub(super) fn plugin(app: &mut App) {
    let switch = |mut settings: ResMut<Settings>| settings.fullscreen ^= true;
    app.add_systems(
        Update,
        (
            switch.run_if(input_just_pressed(KeyCode::F11)),
            obey.run_if(resource_changed::<Settings>),
        ),
    )
    .add_systems(Last, pace.after(Timed));
}

fn obey(settings: Res<Settings>, mut window: Single<&mut Window>) {
    window.mode = match settings.fullscreen {
        true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        false => WindowMode::Windowed,
    };
    window.present_mode = match settings.vsync {
        true => PresentMode::AutoVsync,
        false => PresentMode::AutoNoVsync,
    };
}

// Each frame is due a period after the last was due, so that oversleeping does not add up.
fn pace(settings: Res<Settings>, mut due: Local<Option<Instant>>) {
    let now = Instant::now();
    let period = Duration::from_secs(1).checked_div(settings.frame_cap.into());
    let wake = due
        .zip(period)
        .map_or(now, |(last, period)| now.max(last + period));
    thread::sleep(wake - now);
    *due = Some(wake);
}
