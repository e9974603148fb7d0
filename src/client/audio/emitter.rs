//! A sound is an entity, which plays from when it is spawned until it ends or is despawned.

use bevy::prelude::*;
use bevy_kira_audio::AudioSource;
use rand::RngExt;
use underhush_acoustics::{Arrival, Sounding};
use underhush_mixer::{Bus, Play, Voice, synth::Clip};

use super::{Clips, Hearing, speaker::Speaker};

use crate::protocol::Line;

/// Above this level at the ear, only a share of each further decibel is kept.
const LOUD_DB: f32 = -6.0;
const EXCESS_KEPT: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(stop).add_systems(
        PostUpdate,
        (
            retrace.run_if(resource_exists_and_changed::<Hearing>),
            follow_level,
            start.run_if(resource_exists::<Clips>),
            clear_finished,
        )
            .chain()
            .after(TransformSystems::Propagate),
    );
}

/// With a `Transform` it sounds from that place in the cave, and without one, in the head.
#[derive(Component, Clone, Copy)]
pub(in crate::client) struct Emitter {
    pub clip: Clip,
    pub db: f32,
    bus: Bus,
    /// Whispered in place of the clip.
    words: Option<Line>,
    /// In the world, for a sound that has a direction and no place.
    bearing: Option<Vec3>,
}

impl Emitter {
    pub fn new(clip: Clip, db: f32) -> Self {
        Self {
            clip,
            db,
            bus: Bus::Effects,
            words: None,
            bearing: None,
        }
    }

    pub fn on(self, bus: Bus) -> Self {
        Self { bus, ..self }
    }

    pub fn from(self, direction: Vec3) -> Self {
        Self {
            bearing: Some(direction),
            ..self
        }
    }

    pub(super) fn saying(self, words: Option<Line>) -> Self {
        Self { words, ..self }
    }

    /// Takes vary, and so does pitch, unless a clip has only the one take because it is a tune.
    fn pitch(self) -> f32 {
        let tuned = self.clip.takes() == 1
            || matches!(
                self.clip,
                Clip::Answer0
                    | Clip::Answer1
                    | Clip::Answer2
                    | Clip::Answer3
                    | Clip::Answer4
                    | Clip::Bell
            );
        if tuned {
            1.0
        } else {
            rand::rng().random_range(0.95..1.05)
        }
    }
}

/// The gain to play a source of `db` at. An ear closes up against what is loud, which lets a stone
/// be heard 60 m off and still be borne at arm's length.
pub(super) fn borne_db(db: f32, sounding: Option<&Sounding>) -> f32 {
    let excess = sounding.map_or(0.0, |sounding| db + sounding.level_db() - LOUD_DB);
    db - excess.max(0.0) * (1.0 - EXCESS_KEPT)
}

/// From a metre off, with no echo.
fn in_the_open(direction: Vec3) -> Sounding {
    let arrival = Arrival {
        direction,
        gains: [1.0; 3],
        ..default()
    };
    Sounding::new([arrival], [0.0; 3], 0.0)
}

#[derive(Component, Deref)]
struct Playing(Voice);

fn start(
    hearing: Option<Res<Hearing>>,
    sources: Res<Assets<AudioSource>>,
    emitters: Query<(Entity, &Emitter, Option<&GlobalTransform>), Without<Playing>>,
    mut clips: ResMut<Clips>,
    mut speaker: ResMut<Speaker>,
    mut commands: Commands,
) {
    for (entity, emitter, place) in &emitters {
        // A placed sound waits for its trace, so that not one sample of it leaks through a wall.
        let sounding = match (place, &hearing) {
            (Some(place), Some(ear)) => Some(ear.hear(place.translation())),
            (Some(_), None) => continue,
            (None, _) => emitter.bearing.map(in_the_open),
        };
        let whisper = emitter.words.and_then(|line| clips.whisper(line));
        let take = whisper.or_else(|| clips.next_take(emitter.clip).cloned());
        let Some(source) = take.and_then(|take| sources.get(&take)) else {
            continue;
        };
        let play = Play {
            gain_db: borne_db(emitter.db, sounding.as_ref()),
            pitch: emitter.pitch(),
            looping: emitter.clip.loops(),
            bus: emitter.bus,
            sounding,
        };
        commands
            .entity(entity)
            .insert(Playing(speaker.play(&source.sound, play)));
    }
}

fn retrace(
    ear: Res<Hearing>,
    emitters: Query<(&Playing, &Emitter, &GlobalTransform)>,
    mut speaker: ResMut<Speaker>,
) {
    for (voice, emitter, place) in &emitters {
        let sounding = ear.hear(place.translation());
        speaker.retrace(**voice, &sounding);
        speaker.set_gain(**voice, borne_db(emitter.db, Some(&sounding)));
    }
}

fn follow_level(
    emitters: Query<(&Playing, &Emitter), (Changed<Emitter>, Without<GlobalTransform>)>,
    mut speaker: ResMut<Speaker>,
) {
    for (voice, emitter) in &emitters {
        speaker.set_gain(**voice, emitter.db);
    }
}

fn clear_finished(
    speaker: Res<Speaker>,
    emitters: Query<(Entity, &Playing, &Emitter)>,
    mut commands: Commands,
) {
    for (entity, _, emitter) in emitters
        .iter()
        .filter(|(_, voice, _)| !speaker.is_playing(***voice))
    {
        if emitter.clip.loops() {
            // It gave way to louder voices, and starts again.
            commands.entity(entity).remove::<Playing>();
        } else {
            commands.entity(entity).despawn();
        }
    }
}

fn stop(
    remove: On<Remove, Playing>,
    voices: Query<&Playing>,
    mut speaker: ResMut<Speaker>,
) -> Result {
    speaker.stop(**voices.get(remove.entity)?);
    Ok(())
}
