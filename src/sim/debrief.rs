//! Keeps the record of a descent, and publishes it at the end.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_timer};
use serde::{Deserialize, Serialize};

use super::{Caught, Keep, Tick, is_host, listener::Overheard};
use crate::protocol::{
    Catch, Dead, Debrief, Descent, Listener, Mood, Outcome, Player, Sound, Tally, Trail,
};

const METRES_BETWEEN_POINTS: f32 = 2.5;
/// A longer step between two points was not walked.
const LEAP: f32 = 12.0;
/// A noise this near to someone is theirs.
const ARMS_LENGTH: f32 = 3.2;
/// A noise older than this is not what got them caught.
const MEMORY_SECONDS: f32 = 75.0;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Descent, Record>()
        .keep::<Record>("record")
        .add_observer(note_catch)
        .add_observer(publish.run_if(is_host))
        .add_systems(
            FixedUpdate,
            (blame, trace.run_if(on_timer(Duration::from_millis(500)))).in_set(Tick::Verdict),
        );
}

#[derive(Component, Clone, Default, Deref, DerefMut, Serialize, Deserialize)]
struct Record(Debrief);

/// On a player, what the Listener heard of them.
#[derive(Component)]
struct Giveaway {
    sound: Sound,
    at: Vec3,
    seconds: f32,
}

fn trace(
    mut record: Single<&mut Record>,
    walkers: Query<
        (&Transform, Option<&Player>),
        (Or<(With<Player>, With<Listener>)>, Without<Dead>),
    >,
) {
    for (pose, player) in &walkers {
        let (of, here) = (player.map(|player| player.seat), pose.translation.xz());
        let point = here.round().to_array().map(|metres| metres as i16);
        let step = |trail: &Trail| {
            trail
                .points
                .last()
                .map_or(0.0, |last| Vec2::from(last.map(f32::from)).distance(here))
        };
        match record.trails.iter_mut().rfind(|trail| trail.of == of) {
            Some(trail) if step(trail) < METRES_BETWEEN_POINTS => {}
            Some(trail) if step(trail) < LEAP => trail.points.push(point),
            _ => record.trails.push(Trail {
                of,
                points: vec![point],
            }),
        }
    }
    if record
        .trails
        .iter()
        .map(|trail| trail.points.len())
        .sum::<usize>()
        > Debrief::MOST_POINTS
    {
        record.trails.retain(|trail| trail.points.len() > 1);
        for trail in &mut record.trails {
            trail.points = trail
                .points
                .iter()
                .copied()
                .rev()
                .step_by(2)
                .rev()
                .collect();
        }
    }
}

/// What starts a hunt is kept, whatever is heard of someone as they flee.
fn blame(
    tally: Single<&Tally>,
    listener: Single<&Listener>,
    players: Query<(Entity, &Transform, Option<&Giveaway>), (With<Player>, Without<Dead>)>,
    mut overheard: MessageReader<Overheard>,
    mut was_hunting: Local<bool>,
    mut commands: Commands,
) {
    let is_fleeing = std::mem::replace(&mut *was_hunting, listener.mood == Mood::Hunting);
    for noise in overheard.read() {
        for (player, eye, known) in &players {
            let is_theirs = noise.at.distance(eye.translation) < ARMS_LENGTH
                || noise.sound == Sound::RoostShriek
                    && noise.at.distance(eye.translation) < 4.0 * ARMS_LENGTH;
            if is_theirs
                && !(is_fleeing
                    && known.is_some_and(|known| tally.seconds - known.seconds < MEMORY_SECONDS))
            {
                commands.entity(player).insert(Giveaway {
                    sound: noise.sound,
                    at: noise.at,
                    seconds: tally.seconds,
                });
            }
        }
    }
}

fn note_catch(
    caught: On<Caught>,
    descent: Single<(&mut Record, &Tally)>,
    players: Query<(&Player, &Transform, Option<&Giveaway>)>,
    mut commands: Commands,
) -> Result {
    let (mut record, tally) = descent.into_inner();
    let (player, eye, giveaway) = players.get(caught.player)?;
    let giveaway = giveaway.filter(|known| tally.seconds - known.seconds < MEMORY_SECONDS);
    if record.catches.len() < Debrief::MOST_CATCHES {
        record.catches.push(Catch {
            victim: player.seat,
            at: eye.translation,
            seconds: tally.seconds,
            giveaway: giveaway.map(|known| (known.sound, known.at)),
        });
    }
    commands.entity(caught.player).remove::<Giveaway>();
    Ok(())
}

fn publish(over: On<Add, Outcome>, records: Query<&Record>, mut commands: Commands) -> Result {
    commands
        .entity(over.entity)
        .insert(records.get(over.entity)?.0.clone());
    Ok(())
}
