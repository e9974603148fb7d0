//! Greets each connection, and seats it or sends it away with a reason.

use std::time::Duration;

use bevy::prelude::*;
use bevy_replicon::{prelude::*, shared::backend::connected_client::NetworkId};
use bevy_replicon_renet::netcode::NetcodeServerTransport;
use underhush_link::password::Challenge;

use super::{
    Desk, Hosting,
    seats::{Guest, to},
};
use crate::protocol::{Admission, Build, Campaign, Farewell, HasCave, Hello, Member, Seat, Token};

const PATIENCE: Duration = Duration::from_secs(10);
/// Time for a farewell to get through before the line is cut.
const GRACE: Duration = Duration::from_secs(2);
/// A live game sends many times in this long.
const SILENT: Duration = Duration::from_secs(1);
/// Of those who have no seat, so that one machine cannot take up every connection.
const MOST_FROM_ONE_ADDRESS: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(greet)
        .add_observer(dismiss)
        .add_observer(kick)
        .add_observer(free_seat)
        .add_systems(
            PreUpdate,
            (answer, lose_patience).chain().in_set(Desk::Admission),
        );
}

/// Removes a guest, who cannot come back to this hosting as themselves.
#[derive(Event)]
pub struct Kick(pub Seat);

#[derive(EntityEvent)]
pub(super) struct Dismiss {
    #[event_target]
    pub connection: Entity,
    pub why: Farewell,
}

/// A connection that has been greeted, and has yet to answer.
#[derive(Component)]
struct Stranger(Option<Challenge>);

/// Counts down the time that a connection may stay without a seat.
#[derive(Component, Deref, DerefMut)]
struct Unseated(Timer);

#[derive(Component)]
pub(super) struct Dismissed;

fn greet(
    add: On<Add, ConnectedClient>,
    hosting: Res<Hosting>,
    campaign: Res<Campaign>,
    transport: Res<NetcodeServerTransport>,
    protocol: Res<ProtocolHash>,
    unseated: Query<&NetworkId, Without<Guest>>,
    mut answers: MessageWriter<ToClients<Admission>>,
    mut commands: Commands,
) -> Result {
    let address = |id: &NetworkId| transport.client_addr(id.get()).map(|from| from.ip());
    let from = address(unseated.get(add.entity)?);
    if unseated.iter().filter(|id| address(id) == from).count() > MOST_FROM_ONE_ADDRESS {
        commands.write_message(DisconnectRequest { client: add.entity });
        return Ok(());
    }
    let challenge = hosting.lock.as_ref().map(|lock| lock.challenge());
    commands.entity(add.entity).insert((
        Stranger(challenge.clone()),
        Unseated(Timer::new(PATIENCE, TimerMode::Once)),
    ));
    let greeting = Admission::Greeting {
        host: campaign.id,
        challenge,
    };
    answers.write_batch(
        [Admission::Build(Build::own(*protocol)), greeting].map(|word| to(add.entity, word)),
    );
    Ok(())
}

// One at a time, since each must see who was seated before it.
fn answer(mut hellos: ResMut<Messages<FromClient<Hello>>>, mut commands: Commands) {
    for FromClient { client_id, message } in hellos.drain() {
        if let Some(connection) = client_id.entity() {
            commands.run_system_cached_with(check, (connection, message));
        }
    }
}

fn check(
    In((connection, mut hello)): In<(Entity, Hello)>,
    mut hosting: ResMut<Hosting>,
    transport: Res<NetcodeServerTransport>,
    protocol: Res<ProtocolHash>,
    strangers: Query<&Stranger>,
    guests: Query<(Entity, &Guest, &NetworkId)>,
    mut commands: Commands,
) {
    let Ok(Stranger(challenge)) = strangers.get(connection) else {
        return;
    };
    let banned = hosting
        .regulars
        .find(hello.token)
        .is_some_and(|known| known.banned);
    let refusal = match (hosting.lock.as_ref().zip(challenge.as_ref()), &hello.proof) {
        _ if hello.build != Build::own(*protocol) => Some(Farewell::Version),
        _ if banned => Some(Farewell::Kicked),
        (Some(_), None) => Some(Farewell::NoPassword),
        (Some((lock, challenge)), Some(proof)) if !lock.accepts(challenge, proof) => {
            Some(Farewell::WrongPassword)
        }
        _ => None,
    };
    if let Some(why) = refusal {
        return commands.trigger(Dismiss { connection, why });
    }

    if let Some((earlier, _, id)) = guests
        .iter()
        .find(|(_, guest, _)| guest.token == hello.token)
    {
        let silence = transport.time_since_last_received_packet(id.get());
        if silence.is_none_or(|silence| silence > SILENT) {
            commands.entity(earlier).despawn();
        } else {
            // Two games that share a data folder are still two people.
            hello.token = Token(rand::random());
        }
    }
    commands.run_system_cached_with(seat, (connection, hello));
}

fn seat(
    In((connection, hello)): In<(Entity, Hello)>,
    mut hosting: ResMut<Hosting>,
    members: Query<&Member>,
    mut answers: MessageWriter<ToClients<Admission>>,
    mut commands: Commands,
) {
    let is_free = |seat: &Seat| members.iter().all(|member| member.seat != *seat);
    let Some(seat) = hosting.regulars.seat(hello.token, is_free) else {
        let why = Farewell::Full;
        return commands.trigger(Dismiss { connection, why });
    };
    let mut member = Member::named(seat, &hello.name);
    if members.iter().any(|other| other.name == member.name) {
        member = member.numbered();
    }
    commands.spawn(member);
    let token = hello.token;
    commands
        .entity(connection)
        .remove::<(Stranger, Unseated)>()
        .insert((Guest { seat, token }, AuthorizedClient));
    answers.write(to(connection, Admission::Welcome(seat)));
}

fn lose_patience(
    time: Res<Time<Real>>,
    mut unseated: Query<(Entity, &mut Unseated, Has<Dismissed>)>,
    mut commands: Commands,
) {
    for (connection, mut timer, dismissed) in &mut unseated {
        if !timer.tick(time.delta()).is_finished() {
            continue;
        }
        if dismissed {
            commands.write_message(DisconnectRequest { client: connection });
        } else {
            let why = Farewell::TooSlow;
            commands.trigger(Dismiss { connection, why });
        }
    }
}

fn dismiss(
    dismiss: On<Dismiss>,
    mut answers: MessageWriter<ToClients<Admission>>,
    mut commands: Commands,
) {
    answers.write(to(dismiss.connection, Admission::Farewell(dismiss.why)));
    commands
        .entity(dismiss.connection)
        .remove::<(Stranger, Guest, HasCave)>()
        .insert((Dismissed, Unseated(Timer::new(GRACE, TimerMode::Once))));
}

fn kick(
    kick: On<Kick>,
    mut hosting: If<ResMut<Hosting>>,
    guests: Query<(Entity, &Guest)>,
    mut commands: Commands,
) {
    for (connection, guest) in guests.iter().filter(|(_, guest)| guest.seat == kick.0) {
        if let Some(known) = hosting.regulars.find(guest.token) {
            known.banned = true;
        }
        let why = Farewell::Kicked;
        commands.trigger(Dismiss { connection, why });
    }
}

fn free_seat(
    gone: On<Remove, Guest>,
    guests: Query<&Guest>,
    members: Query<(Entity, &Member)>,
    mut commands: Commands,
) -> Result {
    let seat = guests.get(gone.entity)?.seat;
    for (entity, _) in members.iter().filter(|(_, member)| member.seat == seat) {
        commands.entity(entity).try_despawn();
    }
    Ok(())
}
