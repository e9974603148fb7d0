//! Passes speech on to those in earshot, and makes it a noise in the cave. None of it is kept.

use std::time::Duration;

use bevy::{platform::collections::HashMap, prelude::*, time::common_conditions::on_timer};
use bevy_replicon::prelude::*;

use super::seats::{Seats, to};
use crate::{
    net::beat::Beat,
    protocol::{Dead, Noise, Player, Seat, Sound, Speak, Speech},
    sim::{IsUnderway, Terrain, Tick, is_host},
};

/// In metres of open passage. A shout from farther off is lost in the cave's own sound.
const EARSHOT: f32 = 80.0;
/// Within this, a voice is sent whatever lies between, and the hearer's own mixer muffles it.
const CLOSE: f32 = 6.0;
const EARSHOT_HOLDS: Duration = Duration::from_millis(500);
const SYLLABLE: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Loudest>()
        // Between the two, so that the host's own speech leaves in the frame that it was made.
        .add_systems(
            PostUpdate,
            relay
                .after(ClientSystems::Send)
                .before(ServerSystems::Send)
                .run_if(is_host),
        )
        .add_systems(
            FixedUpdate,
            sound.in_set(Tick::Crew).run_if(on_timer(SYLLABLE)),
        );
}

/// Each living player's loudest moment since their voice was last made a noise, in dBFS.
#[derive(Resource, Default)]
struct Loudest([Option<f32>; Seat::COUNT as usize]);

/// Whether a pair can hear each other, and until when that is taken to hold.
#[derive(Default)]
struct Earshot(HashMap<(Seat, Seat), (bool, Duration)>);

impl Earshot {
    fn joins(
        &mut self,
        a: (Seat, Vec3),
        b: (Seat, Vec3),
        terrain: &Terrain,
        now: Duration,
    ) -> bool {
        if a.1.distance(b.1) < CLOSE {
            return true;
        }
        let (hears, until) = self.0.entry((a.0.min(b.0), a.0.max(b.0))).or_default();
        if now >= *until {
            *hears = terrain.acoustics.hear(a.1, b.1, EARSHOT).is_some();
            // Staggered, so that the pairs do not all fall due in one frame.
            *until = now + EARSHOT_HOLDS.mul_f32(rand::random_range(0.5..1.0));
        }
        *hears
    }
}

fn relay(
    time: Res<Time<Real>>,
    mut seats: Seats,
    terrain: Option<Res<Terrain>>,
    underway: Query<(), IsUnderway>,
    players: Query<(&Player, &Transform, Has<Dead>)>,
    mut spoken: ResMut<Messages<FromClient<Speak>>>,
    mut speech: MessageWriter<ToClients<Speech>>,
    mut earshot: Local<Earshot>,
    mut loudest: ResMut<Loudest>,
    mut beat: ResMut<Beat>,
) {
    let living = || {
        let alive = players.iter().filter(|(.., dead)| !dead);
        alive.map(|(player, eye, _)| (player.seat, eye.translation))
    };
    let alive = |seat| living().find(|(other, _)| *other == seat);
    let ear = |seat| {
        let (_, eye, _) = players.iter().find(|(player, ..)| player.seat == seat)?;
        Some((seat, eye.translation))
    };

    for FromClient {
        client_id,
        message: Speak(packet),
    } in spoken.drain()
    {
        let allowed = seats.affords(client_id, |allowance| &mut allowance.speech);
        let Some(by) = seats.of(client_id).filter(|_| allowed) else {
            continue;
        };
        let mouth = alive(by);
        if mouth.is_some() {
            let level = &mut loudest.0[by.index()];
            *level = Some(level.map_or(packet.level_db(), |db| db.max(packet.level_db())));
        }
        for (client, seat) in seats.all().filter(|(_, seat)| *seat != by) {
            let hears = match (mouth, &terrain) {
                _ if underway.is_empty() => true,
                (Some(mouth), Some(terrain)) => {
                    ear(seat).is_some_and(|ear| earshot.joins(mouth, ear, terrain, time.elapsed()))
                }
                // Echoes, and those who have yet to board, are heard only by each other.
                _ => alive(seat).is_none(),
            };
            if hears {
                let packet = packet.clone();
                speech.write(to(client, Speech { by, packet }));
                beat.hurried = true;
            }
        }
    }
}

fn sound(
    players: Query<(&Player, &Transform), Without<Dead>>,
    mut loudest: ResMut<Loudest>,
    mut noises: MessageWriter<Noise>,
) {
    let levels = std::mem::take(&mut loudest.0);
    for (player, eye) in &players {
        if let Some(db) = levels[player.seat.index()] {
            noises.write(Noise::at(eye.translation, Sound::Speech(db)).by(player.seat));
        }
    }
}
