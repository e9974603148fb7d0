//! The Listener is heard often: every mood has a voice, and a hunt begins with a shriek.

use bevy::prelude::*;

use crate::{
    protocol::{Listener, Mood, Motion, Noise, Sound, Tally},
    sim::Tuning,
};

#[derive(Component, Default)]
pub(super) struct Throat {
    mood: Mood,
    /// Seconds until it is heard again.
    rest: f32,
}

pub(super) fn speak(
    time: Res<Time>,
    tuning: Res<Tuning>,
    mut tally: Single<&mut Tally>,
    listener: Single<(&Listener, &Motion, &mut Throat)>,
    mut noises: MessageWriter<Noise>,
) {
    let (&Listener { mood, .. }, body, mut throat) = listener.into_inner();
    let changed = throat.mood != mood;
    throat.rest -= time.delta_secs();
    if !changed && throat.rest > 0.0 {
        return;
    }

    let voice = Sound::ListenerVoice(mood);
    let (sound, rest) = match mood {
        Mood::Hunting if changed => {
            tally.hunts += 1;
            (Sound::ListenerShriek, tuning.listener.warning)
        }
        Mood::Hunting => (voice, 1.3),
        Mood::Dormant => (voice, 5.5),
        Mood::Listening => (voice, 2.2),
        Mood::Searching => (voice, 6.0),
        Mood::Withdrawing => (voice, 11.0),
    };
    *throat = Throat { mood, rest };
    noises.write(Noise::at(body.eye(), sound));
}
