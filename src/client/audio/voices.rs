//! Plays the crew's voices: from their mouths in a descent, and in the head anywhere else.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};
use underhush_acoustics::Sounding;
use underhush_mixer::{Bus, Play, Voice};
use underhush_voice::{Packet, SPEECH_DB, Talker, WHISPER_DB};

use super::{Hearing, emitter::borne_db, speaker::Speaker};
use crate::protocol::{Dead, Member, Outcome, Player, Seat, Speech};

/// A voice 1 m away, against the level that its microphone took in.
const MOUTH_DB: f32 = 8.0;
/// Speech comes in this much quieter than a clip, so the ear closes up against it that much later.
const BELOW_A_CLIP_DB: f32 = 10.0;
const IN_HEAD_DB: f32 = 3.0;
/// How long someone is shown as speaking after their last packet.
const SHOWN_SECONDS: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Volumes>()
        .add_observer(stop)
        .add_systems(
            Update,
            (
                fall_silent,
                tune_in,
                retrace.run_if(
                    resource_exists_and_changed::<Hearing>.or_eager(resource_changed::<Volumes>),
                ),
                receive,
            )
                .chain(),
        );
}

/// Who has just been heard, by seat: how loudly, and for how much longer that is shown.
#[derive(Resource, Default)]
pub(in crate::client) struct Speaking([(f32, f32); Seat::COUNT as usize]);

impl Speaking {
    pub(super) fn note(&mut self, seat: Seat, packet: &Packet) {
        self.0[seat.index()] = (packet.level_db(), SHOWN_SECONDS);
    }

    /// In dBFS, while they are speaking.
    pub fn level_db(&self, seat: Seat) -> Option<f32> {
        let (db, left) = self.0[seat.index()];
        (left > 0.0).then_some(db)
    }

    /// From 0 to 1, while they are speaking.
    pub fn loudness(&self, seat: Seat) -> Option<f32> {
        let db = self.level_db(seat)?;
        Some(f32::inverse_lerp(WHISPER_DB, SPEECH_DB, db).clamp(0.0, 1.0))
    }

    /// Their name, marked while they speak.
    pub fn label(&self, member: &Member) -> String {
        let mark = self.loudness(member.seat).map_or("", |_| "  ♪");
        format!("{}{mark}", member.name)
    }
}

/// By name, so that leaving and coming back does not lift a mute.
#[derive(Resource, Default)]
pub(in crate::client) struct Volumes(HashMap<String, Volume>);

#[derive(Clone, Copy)]
pub(in crate::client) struct Volume {
    pub percent: u16,
    pub muted: bool,
}

impl Default for Volume {
    fn default() -> Self {
        Self {
            percent: 100,
            muted: false,
        }
    }
}

impl Volumes {
    pub fn of(&self, name: &str) -> Volume {
        self.0.get(name).copied().unwrap_or_default()
    }

    pub fn of_mut(&mut self, name: &str) -> &mut Volume {
        self.0.entry_ref(name).or_default()
    }
}

/// On a member, their voice in the mixer.
#[derive(Component)]
struct Line {
    talker: Talker,
    voice: Voice,
    is_placed: bool,
}

#[derive(SystemParam)]
struct Mouths<'w, 's> {
    hearing: Option<Res<'w, Hearing>>,
    volumes: Res<'w, Volumes>,
    over: Query<'w, 's, (), With<Outcome>>,
    living: Query<'w, 's, (&'static Player, &'static Transform), Without<Dead>>,
}

impl Mouths<'_, '_> {
    fn place(&self, member: &Member) -> Option<Vec3> {
        let (_, eye) = self
            .living
            .iter()
            .find(|(player, _)| player.seat == member.seat)?;
        (self.over.is_empty() && self.hearing.is_some()).then_some(eye.translation)
    }

    /// How a member's voice reaches the ear, and the gain to play it at.
    fn trace(&self, member: &Member) -> (Option<Sounding>, f32) {
        let sounding = self
            .hearing
            .as_ref()
            .zip(self.place(member))
            .map(|(ear, at)| ear.hear(at));
        let db = sounding.as_ref().map_or(IN_HEAD_DB, |way| {
            borne_db(MOUTH_DB - BELOW_A_CLIP_DB, Some(way)) + BELOW_A_CLIP_DB
        });
        let share = f32::from(self.volumes.of(&member.name).percent) / 100.0;
        (sounding, db + 40.0 * share.max(1e-3).log10())
    }
}

fn fall_silent(time: Res<Time<Real>>, mut speaking: ResMut<Speaking>) {
    for (_, left) in &mut speaking.0 {
        *left -= time.delta_secs();
    }
}

fn tune_in(
    mouths: Mouths,
    members: Query<(Entity, &Member, Option<&Line>)>,
    mut speaker: ResMut<Speaker>,
    mut commands: Commands,
) {
    for (entity, member, line) in members.iter().take(Seat::COUNT.into()) {
        let is_placed = mouths.place(member).is_some();
        if line.is_some_and(|line| line.is_placed == is_placed && speaker.is_playing(line.voice)) {
            continue;
        }
        let (talker, feed) = Talker::new();
        let (sounding, gain_db) = mouths.trace(member);
        let voice = speaker.play_feed(
            feed,
            Play {
                gain_db,
                sounding,
                bus: Bus::Voice,
                ..default()
            },
        );
        commands.entity(entity).remove::<Line>().insert(Line {
            talker,
            voice,
            is_placed,
        });
    }
}

fn retrace(mouths: Mouths, members: Query<(&Member, &Line)>, mut speaker: ResMut<Speaker>) {
    for (member, line) in &members {
        let (sounding, db) = mouths.trace(member);
        if let Some(sounding) = &sounding {
            speaker.retrace(line.voice, sounding);
        }
        speaker.set_gain(line.voice, db);
    }
}

fn receive(
    volumes: Res<Volumes>,
    mut speech: ResMut<Messages<Speech>>,
    mut members: Query<(&Member, &mut Line)>,
    mut speaking: ResMut<Speaking>,
) {
    for Speech { by, packet } in speech.drain() {
        if let Some((member, mut line)) = members.iter_mut().find(|(member, _)| member.seat == by)
            && !volumes.of(&member.name).muted
        {
            speaking.note(by, &packet);
            line.talker.receive(packet);
        }
    }
}

fn stop(remove: On<Remove, Line>, lines: Query<&Line>, mut speaker: ResMut<Speaker>) -> Result {
    speaker.stop(lines.get(remove.entity)?.voice);
    Ok(())
}
