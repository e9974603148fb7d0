//! Tells the director how the descent stands, and passes its cues on.

use bevy::{math::FloatOrd, prelude::*};
use underhush_listener::{Cue, Director, Scene};

use super::{Haunts, Wits, middle};
use crate::{
    protocol::{
        Carrying, Dead, Mainstay, Mood, Motion, Noise, Player, Sealed, Sound, StaleAir, Stone,
    },
    sim::Tuning,
};

/// It counts as seen from this near, within this cosine of the line of sight.
const SIGHT: f32 = 20.0;
const IN_VIEW: f32 = 0.7;
/// The director dwells on each of a scattered crew for this long, unless one has a stone.
const TURN_SECONDS: f32 = 70.0;

#[derive(Component)]
pub(super) struct Pacing(pub Director);

/// Wakes the Listener and skips its harmless first sighting, to stage a scene.
#[derive(Event)]
pub struct Rouse;

pub(super) fn rouse(_: On<Rouse>, mut pacing: Single<&mut Pacing>) {
    pacing.0.skip_overture();
}

pub(super) fn direct(
    time: Res<Time>,
    tuning: Res<Tuning>,
    haunts: Haunts,
    listener: Single<(&mut Pacing, &mut Wits, &Motion)>,
    stones: Query<(), With<Stone>>,
    mainstays: Query<&Mainstay>,
    sealed: Query<&Transform, With<Sealed>>,
    players: Populated<&Transform, (With<Player>, Without<Dead>)>,
    carriers: Query<&Transform, With<Carrying>>,
    stifling: Query<(), With<StaleAir>>,
    mut noises: MessageMutator<Noise>,
) {
    let (mut pacing, mut mind, body) = listener.into_inner();
    let (ground, here, crew) = (haunts.ground(), middle(body), players.count());
    let turn = (time.elapsed_secs() / TURN_SECONDS) as usize % crew.max(1);
    let Some(subject) = carriers.iter().next().or_else(|| players.iter().nth(turn)) else {
        return;
    };
    let sees_it = |eye: &Transform| {
        let (toward, gap) = (here - eye.translation).normalize_and_length();
        gap < SIGHT
            && toward.dot(*eye.forward()) > IN_VIEW
            && haunts.terrain.sees(eye.translation, here)
    };
    let hall_of = |place: &Transform| {
        let gap = |&hall: &usize| FloatOrd(ground.halls[hall].floor.distance(place.translation));
        (0..ground.halls.len()).min_by_key(gap).unwrap_or(0)
    };
    // In the nest, its waking and then each wound do what a taken stone does elsewhere.
    let is_woken = !mainstays.is_empty() && mind.mood() != Mood::Dormant;
    let wounds = mainstays.iter().filter(|mainstay| mainstay.has_fallen());
    let scene = Scene {
        mood: mind.mood(),
        stones_taken: stones.count() - sealed.count() + wounds.count() + usize::from(is_woken),
        stones: stones.count() + mainstays.count(),
        crew,
        hall: hall_of(subject),
        last_stone: sealed.single().ok().map(hall_of),
        gap: players
            .iter()
            .map(|eye| eye.translation.distance(here))
            .fold(f32::INFINITY, f32::min),
        stifling: !stifling.is_empty(),
        seen: players.iter().any(sees_it),
        forfeit: noises.read().map(|noise| tuning.forfeit(noise.sound)).sum(),
    };
    pacing.0.direct(time.delta_secs(), &scene, |cue| {
        if cue == Cue::Enrage {
            noises.write(Noise::at(here, Sound::ListenerFury));
        }
        mind.obey(cue);
    });
}
