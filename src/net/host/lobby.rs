//! Readiness, chat and latency, and the start of each descent.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use bevy_replicon::prelude::*;
use underhush_cave::generate::Recipe;
use underhush_link::plain;

use super::{
    Desk, Hosting,
    inbox::Enter,
    seats::{Guest, Seats, to},
};
use crate::{
    protocol::{Descent, Latency, Lobby, Member, Outcome, Ready, Request, Said},
    sim::{Campaign, Descend, IsUnderway, fresh_seed},
};

pub(super) fn plugin(app: &mut App) {
    let each_second = on_real_timer(Duration::from_secs(1));
    app.add_observer(set_out)
        .add_observer(pick_next_cave)
        .add_systems(
            PreUpdate,
            (grant, start_when_ready, measure.run_if(each_second))
                .chain()
                .in_set(Desk::Business),
        );
}

/// Starts a descent on the lobby's terms, whoever is ready.
#[derive(Event)]
pub struct SetOut;

fn grant(
    mut seats: Seats,
    mut requests: ResMut<Messages<FromClient<Request>>>,
    mut members: Query<(&Member, &mut Ready)>,
    mut chat: MessageWriter<ToClients<Said>>,
    mut commands: Commands,
) {
    for FromClient { client_id, message } in requests.drain() {
        let Some(by) = seats.of(client_id) else {
            continue;
        };
        match (message, client_id.entity()) {
            (Request::Ready(wanted), _) => {
                for (_, mut ready) in members.iter_mut().filter(|(member, _)| member.seat == by) {
                    ready.set_if_neq(Ready(wanted));
                }
            }
            (Request::Say(text), _) => {
                let text = plain(&text, Said::LONGEST);
                if !text.is_empty() && seats.affords(client_id, |allowance| &mut allowance.chat) {
                    let said = Said { by, text };
                    chat.write_batch(seats.all().map(|(client, _)| to(client, said.clone())));
                }
            }
            (Request::Enter(trip, pack), Some(connection)) => commands.trigger(Enter {
                connection,
                trip,
                pack,
            }),
            (Request::Enter(..), None) => {}
        }
    }
}

fn start_when_ready(
    underway: Query<(), IsUnderway>,
    members: Populated<&Ready>,
    mut commands: Commands,
) {
    if underway.is_empty() && members.iter().all(|ready| **ready) {
        commands.trigger(SetOut);
    }
}

fn set_out(
    _: On<SetOut>,
    _: If<Res<Hosting>>,
    campaign: Res<Campaign>,
    lobby: Single<&Lobby>,
    members: Query<&Member>,
    mut commands: Commands,
) {
    commands.trigger(Descend {
        descent: Descent {
            recipe: Recipe::new(&lobby.seed, campaign.depth),
            difficulty: lobby.difficulty,
        },
        crew: members.count().max(1),
        aboard: lobby.host.into_iter().collect(),
    });
}

fn pick_next_cave(
    _: On<Add, Outcome>,
    hosting: If<Res<Hosting>>,
    mut lobby: Single<&mut Lobby>,
    mut members: Query<&mut Ready>,
) {
    if !hosting.keeps_seed {
        lobby.seed = fresh_seed();
    }
    for mut ready in &mut members {
        *ready = Ready(false);
    }
}

fn measure(
    guests: Query<(&Guest, &ConnectedClientStats)>,
    mut members: Query<(&Member, &mut Latency)>,
) {
    for (member, mut latency) in &mut members {
        if let Some((_, line)) = guests.iter().find(|(guest, _)| guest.seat == member.seat) {
            latency.set_if_neq(Latency((line.rtt * 1e3).round() as u16));
        }
    }
}
