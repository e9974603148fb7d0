//! The story of a playtest, for finding out why it went as it did.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_timer};
use serde::Serialize;

use crate::protocol::{Audible, Dead, Helpless, Listener, Motion, Player, Sound, Tally};

const LONGEST_LULL: Duration = Duration::from_secs(15);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chronicle>()
        .add_observer(record)
        .add_systems(
            FixedPostUpdate,
            (note_noises, note_lull.run_if(on_timer(LONGEST_LULL))),
        );
}

#[derive(Resource, Default, Deref)]
pub(super) struct Chronicle(Vec<Entry>);

/// Something that happened, and how things stood.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    seconds: f32,
    what: String,
    /// Each player, and then the Listener: what it is doing, and where its feet are.
    scene: Vec<(String, Vec3)>,
}

/// Makes an [`Entry`].
#[derive(Event)]
pub(super) struct Happened(pub String);

fn note_noises(mut audible: MessageReader<Audible>, mut commands: Commands) {
    use Sound::*;

    for noise in audible.read() {
        if let Take
        | Bank
        | Lever
        | Toll
        | Cry
        | Death
        | RoostShriek
        | ListenerShriek
        | ListenerStrike
        | ListenerCrack
        | RoofFall
        | Pillar { .. } = noise.sound
        {
            commands.trigger(Happened(format!("{:?}", noise.sound)));
        }
    }
}

fn note_lull(mut commands: Commands) {
    commands.trigger(Happened(default()));
}

fn record(
    happened: On<Happened>,
    tally: Single<&Tally>,
    players: Query<(&Player, &Motion, Option<&Helpless>, Has<Dead>)>,
    listeners: Query<(&Listener, &Motion)>,
    mut chronicle: ResMut<Chronicle>,
) {
    let crew = players
        .iter()
        .sort_by_key::<&Player, _>(|player| player.seat);
    let crew = crew.map(|(_, body, helpless, is_dead)| match helpless {
        Some(how) => (format!("{how:?}"), body.feet),
        None if is_dead => ("Echo".into(), body.feet),
        None => ("Free".into(), body.feet),
    });
    let listeners = listeners
        .iter()
        .map(|(listener, body)| (format!("{:?}", listener.mood), body.feet));
    chronicle.0.push(Entry {
        seconds: tally.seconds,
        what: happened.0.clone(),
        scene: crew.chain(listeners).collect(),
    });
}
