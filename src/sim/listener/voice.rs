//! The Listener is heard often: every mood has a voice, and a hunt begins with a shriek.

use bevy::prelude::*;

use super::middle;
use crate::{
    protocol::{Descent, Line, Listener, Mood, Motion, Noise, Player, Sound, Tally},
    sim::{Terrain, Tuning},
};

/// A hunting voice is plainly heard from this many metres of open passage.
const PLAIN: f32 = 30.0;
/// One in this many of its mutters is words.
const WHISPERS_EVERY: usize = 2;

/// On a player, the game time at which they first heard the hunt that is on.
#[derive(Component, Deref)]
pub(super) struct Warned(f32);

#[derive(Component, Default)]
pub(super) struct Throat {
    mood: Mood,
    /// Seconds until it is heard again.
    rest: f32,
    /// How many times it has spoken while searching.
    mutters: usize,
}

pub(super) fn speak(
    time: Res<Time>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    descent: Single<(&Descent, &mut Tally)>,
    listener: Single<(&Listener, &Motion, &mut Throat)>,
    players: Query<(Entity, &Transform, Has<Warned>), With<Player>>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let (&Listener { mood, .. }, body, mut throat) = listener.into_inner();
    let (descent, mut tally) = descent.into_inner();
    let changed = throat.mood != mood;
    throat.rest -= time.delta_secs();
    if !changed && throat.rest > 0.0 {
        return;
    }

    let voice = Sound::ListenerVoice(mood);
    let (sound, rest) = match mood {
        Mood::Hunting if changed => {
            tally.hunts += 1;
            (Sound::ListenerShriek, tuning.listener.temper.warning)
        }
        Mood::Hunting => (voice, 1.3),
        Mood::Dormant => (voice, 5.5),
        Mood::Listening => (voice, 2.2),
        Mood::Searching => {
            throat.mutters += 1;
            let lines = Line::all_at(descent.level()).collect::<Vec<_>>();
            let line = lines.iter().cycle().nth(throat.mutters / WHISPERS_EVERY);
            let line = line.filter(|_| throat.mutters.is_multiple_of(WHISPERS_EVERY));
            (line.map_or(voice, |&line| Sound::Whisper(line)), 6.0)
        }
        Mood::Withdrawing => (voice, 11.0),
    };
    (throat.mood, throat.rest) = (mood, rest);
    let mouth = middle(body) + Vec3::Y * 0.4;
    noises.write(Noise::at(mouth, sound));

    for (player, eye, warned) in &players {
        if mood != Mood::Hunting {
            commands.entity(player).remove::<Warned>();
        } else if !warned
            && terrain
                .acoustics
                .hear(mouth, eye.translation, PLAIN)
                .is_some()
        {
            commands.entity(player).insert(Warned(time.elapsed_secs()));
        }
    }
}
