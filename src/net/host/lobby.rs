//! Readiness, chat and latency, and the start of each descent.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use bevy_replicon::prelude::*;

use underhush_link::plain;

use super::{
    Desk, Hosting,
    inbox::Enter,
    seats::{Guest, Seats, to},
};
use crate::{
    protocol::{Campaign, Descent, Latency, Lobby, Member, Outcome, Ready, Request, Said, Trip},
    sim::{Buy, Descend, GoHome, IsUnderway, MoveOn, Unstick, fresh_seed, is_host},
};

/// A crew that has not all asked to leave a debrief is moved on after this long.
const LONGEST_DEBRIEF: f32 = 60.0;

pub(super) fn plugin(app: &mut App) {
    let each_second = on_real_timer(Duration::from_secs(1));
    app.add_observer(set_out)
        .add_observer(pick_next_cave)
        .add_observer(
            (|_: On<Add, Trip>, members: Query<&mut Ready>| unready(members)).run_if(is_host),
        )
        // Someone who plays alone asks the same things of themselves.
        .add_systems(
            PreUpdate,
            grant
                .after(Desk::Admission)
                .before(Desk::Business)
                .run_if(is_host),
        )
        .add_systems(
            PreUpdate,
            (go_when_ready, measure.run_if(each_second))
                .chain()
                .in_set(Desk::Business),
        );
}

/// Starts a descent on the lobby's terms, whoever is ready.
#[derive(Event)]
pub(crate) struct SetOut;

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
            (Request::Buy(tool), _) => commands.trigger(Buy(tool)),
            (Request::GoHome, _) => commands.trigger(GoHome(by)),
            (Request::Unstick, _) => commands.trigger(Unstick(by)),
        }
    }
}

fn go_when_ready(
    time: Res<Time>,
    underway: Query<(), IsUnderway>,
    over: Query<(), With<Outcome>>,
    members: Populated<&Ready>,
    mut debriefed_for: Local<f32>,
    mut commands: Commands,
) {
    let all_are_ready = members.iter().all(|ready| **ready);
    if over.is_empty() {
        *debriefed_for = 0.0;
        if underway.is_empty() && all_are_ready {
            commands.trigger(SetOut);
        }
    } else if all_are_ready || *debriefed_for > LONGEST_DEBRIEF {
        commands.trigger(MoveOn);
    } else {
        *debriefed_for += time.delta_secs();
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
        descent: Descent::to(campaign.bound_for, lobby.seed.clone(), lobby.difficulty),
        crew: members.count().max(1),
        aboard: lobby.host.into_iter().collect(),
    });
}

fn pick_next_cave(
    _: On<Add, Outcome>,
    hosting: If<Res<Hosting>>,
    mut lobby: Single<&mut Lobby>,
    members: Query<&mut Ready>,
) {
    if !hosting.keeps_seed {
        lobby.seed = fresh_seed();
    }
    unready(members);
}

fn unready(mut members: Query<&mut Ready>) {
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
