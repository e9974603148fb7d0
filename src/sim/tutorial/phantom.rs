//! The tutorial has no Listener. It has the sounds of one, round the next corner.

use bevy::{math::FloatOrd, prelude::*};
use underhush_cave::walk::Body;

use super::{Lesson, Tutorial};
use crate::{
    protocol::{Mood, Motion, Noise, Player, Sound},
    sim::{Terrain, Tick},
};

/// It keeps out of sight, and as near to this many metres of walking as that allows.
const BERTH: f32 = 11.0;
const SEARCHED: f32 = 40.0;
const SECONDS_BETWEEN_SOUNDS: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Tutorial, Phantom>()
        .add_systems(FixedUpdate, haunt.in_set(Tick::Creatures));
}

#[derive(Component, Default)]
struct Phantom {
    /// The lesson in which it last made a sound, and the game time of that.
    last: Option<(Lesson, f32)>,
}

fn haunt(
    time: Res<Time>,
    terrain: Res<Terrain>,
    tutorial: Single<(&Tutorial, &mut Phantom)>,
    pupil: Single<&Motion, With<Player>>,
    mut noises: MessageWriter<Noise>,
) {
    let ((tutorial, mut phantom), now) = (tutorial.into_inner(), time.elapsed_secs());
    let since = phantom.last.filter(|last| last.0 == tutorial.lesson);
    let sound = match (tutorial.lesson, since) {
        (_, Some((_, then))) if now < then + SECONDS_BETWEEN_SOUNDS => return,
        (Lesson::Creep, _) if tutorial.was_heard => Sound::ListenerVoice(Mood::Listening),
        (Lesson::Creep, _) => Sound::ListenerVoice(Mood::Searching),
        (Lesson::Freeze, _) => Sound::ListenerPing,
        (Lesson::Carry, None) => Sound::ListenerVoice(Mood::Withdrawing),
        _ => return,
    };
    phantom.last = Some((tutorial.lesson, now));
    noises.write_batch(hiding_place(&terrain, &pupil).map(|at| Noise::at(at, sound)));
}

fn hiding_place(terrain: &Terrain, pupil: &Body) -> Option<Vec3> {
    let mut places = Vec::new();
    terrain
        .navigation
        .spread(pupil.feet, &mut |place, from, walked| {
            places.push((Body::at(place).eye(), walked));
            (walked < SEARCHED).then(|| walked + place.distance(from))
        });
    places.sort_by_key(|(_, walked)| FloatOrd((walked - BERTH).abs()));
    let mut heads = places.into_iter().map(|(head, _)| head);
    heads.find(|&head| !terrain.field.sees(pupil.eye(), head))
}
