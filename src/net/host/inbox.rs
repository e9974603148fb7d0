//! A guest's player: it boards when they have the cave, obeys their commands no faster than the
//! clock allows, and is put by when they go.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_replicon::prelude::*;

use super::{Desk, allowance::Bucket, seats::Guest, shipping::Shipment};
use crate::{
    protocol::{HasCave, Order, Orders, Outcome, Pack, Player, TICK_HZ, Trip},
    sim::{Absent, Belongings, Board, Cages, Due, Tick},
};

const SECOND: usize = TICK_HZ as usize;
/// Up to this many commands wait their turn, which evens out a jittery line.
const SLACK: usize = 4;
/// A guest's clock may be this much faster than the host's.
const DRIFT: f32 = 1.02;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(enter)
        .add_observer(put_by)
        .add_systems(PreUpdate, receive.in_set(Desk::Business))
        .add_systems(FixedUpdate, deal.in_set(Tick::Input));
}

/// A guest says that it holds the cave of this trip.
#[derive(EntityEvent)]
pub(super) struct Enter {
    #[event_target]
    pub connection: Entity,
    pub trip: Trip,
    pub pack: Pack,
}

/// On a guest's player.
#[derive(Component)]
#[require(Due)]
pub(super) struct Inbox {
    pub connection: Entity,
    waiting: VecDeque<Order>,
    received: u32,
    credit: Bucket,
    latest: Option<Order>,
    starved_ticks: usize,
}

impl Inbox {
    /// How many of the guest's commands have been obeyed or given up on.
    pub fn dealt_with(&self) -> u32 {
        self.received - self.waiting.len() as u32
    }

    fn file(&mut self, orders: Orders) {
        for (number, command) in (orders.first..u32::MAX).zip(orders.commands) {
            if number >= self.received {
                self.waiting.push_back(command);
                self.received = number + 1;
            }
        }
        self.waiting
            .drain(..self.waiting.len().saturating_sub(SECOND));
    }
}

fn enter(
    enter: On<Enter>,
    descent: Single<(&Trip, &mut Absent, Has<Outcome>)>,
    guests: Query<(&Guest, &Shipment), Without<HasCave>>,
    mut commands: Commands,
) {
    let ((&trip, mut absent, is_over), connection) = (descent.into_inner(), enter.connection);
    let Ok((guest, Shipment::Sent)) = guests.get(connection) else {
        return;
    };
    if enter.trip != trip {
        return;
    }
    commands.entity(connection).insert(HasCave);
    if is_over {
        return;
    }
    let inbox = Inbox {
        connection,
        waiting: default(),
        received: 0,
        credit: Bucket::new(DRIFT * SECOND as f32, SECOND as f32),
        latest: None,
        starved_ticks: 0,
    };
    commands
        .spawn((inbox, guest.token))
        .trigger(|player| Board {
            player,
            seat: guest.seat,
            pack: enter.pack,
            keepsake: absent.take(Some(guest.token)),
        });
}

fn put_by(
    gone: On<Remove, Guest>,
    mut absent: Single<&mut Absent>,
    cages: Cages,
    guests: Query<&Guest>,
    players: Query<(Entity, &Player, Belongings)>,
    mut commands: Commands,
) -> Result {
    let guest = guests.get(gone.entity)?;
    for (entity, _, belongings) in players
        .iter()
        .filter(|(_, player, _)| player.seat == guest.seat)
    {
        absent.put_by(belongings.keepsake(cages.hold(belongings.body.feet)));
        commands.entity(entity).try_despawn();
    }
    Ok(())
}

fn receive(
    time: Res<Time<Real>>,
    trip: Query<&Trip>,
    mut orders: ResMut<Messages<FromClient<Orders>>>,
    mut inboxes: Query<&mut Inbox>,
) {
    for mut inbox in &mut inboxes {
        inbox.credit.fill(time.delta());
    }
    for FromClient { client_id, message } in orders.drain() {
        let inbox = inboxes
            .iter_mut()
            .find(|inbox| client_id == inbox.connection.into());
        if let Some(mut inbox) = inbox.filter(|_| trip.iter().any(|trip| *trip == message.trip)) {
            inbox.file(message);
        }
    }
}

fn deal(mut players: Query<(&mut Inbox, &mut Due)>) {
    for (mut inbox, mut due) in &mut players {
        if inbox.waiting.is_empty() {
            inbox.starved_ticks += 1;
            // Someone whose line has gone quiet must still fall, and finish their swing.
            if inbox.starved_ticks > SECOND && inbox.credit.take(1.0) {
                due.extend(inbox.latest.map(Order::let_go));
            }
            continue;
        }
        inbox.starved_ticks = 0;
        for _ in 0..inbox.waiting.len().div_ceil(SLACK) {
            if inbox.credit.take(1.0) {
                inbox.latest = inbox.waiting.pop_front();
                due.extend(inbox.latest);
            }
        }
    }
}
