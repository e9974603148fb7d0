//! The mixer and its device, kept in step with the settings and the pause.

use std::time::Duration;

use bevy::prelude::*;
use underhush_mixer::{self as mixer, Bus, Hrtf, Mixer};

use crate::client::{
    Options,
    menu::Menu,
    notice::Notice,
    settings::{Output, Settings},
};

/// A device that is back within this long is not worth a notice.
const HICCUP: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Speaker(Mixer::open(default())))
        .add_systems(
            Update,
            (poll, obey_settings.run_if(resource_changed::<Settings>)),
        );
}

#[derive(Resource, Deref, DerefMut)]
pub(super) struct Speaker(Mixer);

fn poll(
    time: Res<Time<Virtual>>,
    mut speaker: ResMut<Speaker>,
    real: Res<Time<Real>>,
    menu: Option<Res<State<Menu>>>,
    mut silent_for: Local<Duration>,
    mut notices: MessageWriter<Notice>,
) {
    speaker.poll();
    // The headphone check is of a knock with nothing round it.
    speaker.set_paused(time.is_paused() || menu.is_some_and(|menu| *menu == Menu::Headphones));
    let fault = speaker.fault();
    let before = *silent_for;
    *silent_for = fault
        .as_ref()
        .map_or(Duration::ZERO, |_| before + real.delta());
    if let Some(fault) = fault.filter(|_| before <= HICCUP && *silent_for > HICCUP) {
        notices.write(Notice::new(format!("Playing on without sound: {fault}")));
    }
}

fn obey_settings(
    options: Res<Options>,
    settings: Res<Settings>,
    mut speaker: ResMut<Speaker>,
    mut in_use: Local<Option<Output>>,
    mut notices: MessageWriter<Notice>,
) {
    for (bus, percent) in [
        (Bus::Master, settings.volume),
        (Bus::Effects, settings.effects_volume),
        (Bus::Voice, settings.voice_volume),
    ] {
        // Squared, so that equal steps of the setting sound about equal.
        speaker.set_volume(bus, (f32::from(percent) / 100.0).powi(2));
    }
    speaker.set_night_mode(settings.night_mode);
    speaker.set_device(settings.speaker.clone());
    if in_use.replace(settings.output) == Some(settings.output) {
        return;
    }
    speaker.set_output(match (settings.output, &settings.sofa) {
        (Output::Headphones, Some(path)) => match Hrtf::load(&options.data_dir.join(path)) {
            Ok(head) => mixer::Output::Sofa(head),
            Err(error) => {
                notices.write(Notice::new(format!("Using the built-in head: {error}")));
                mixer::Output::Headphones
            }
        },
        (Output::Headphones, None) => mixer::Output::Headphones,
        (Output::Speakers, _) => mixer::Output::Speakers,
        (Output::Mono, _) => mixer::Output::Mono,
    });
}
