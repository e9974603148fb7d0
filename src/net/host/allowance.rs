//! How much one connection may send. All of it is several times what a game does.

use std::time::Duration;

use bevy::prelude::*;
use bevy_replicon::prelude::*;

use underhush_voice::Packet;

use super::admission::{Dismiss, Dismissed};
use crate::protocol::Farewell;

/// Four times the hashes of a cave, which are the most that a game sends at once.
const LARGEST_MESSAGE: usize = 32 << 10;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<ConnectedClient, Allowance>()
        .add_systems(
            PreUpdate,
            charge
                .after(ServerSystems::ReceivePackets)
                .before(ServerSystems::Receive)
                .run_if(in_state(ServerState::Running)),
        );
}

#[derive(Component)]
pub(super) struct Allowance {
    messages: Bucket,
    bytes: Bucket,
    pub chat: Bucket,
    pub speech: Bucket,
}

impl Default for Allowance {
    fn default() -> Self {
        let speech = Packet::PER_SECOND as f32;
        Self {
            // Enough for all that piles up while a host stalls for as long as a line survives.
            messages: Bucket::new(500.0, 3000.0),
            bytes: Bucket::new(64e3, 640e3),
            chat: Bucket::new(1.0, 5.0),
            speech: Bucket::new(1.1 * speech, speech),
        }
    }
}

/// Fills at a steady rate, up to a brim.
pub(super) struct Bucket {
    per_second: f32,
    brim: f32,
    level: f32,
}

impl Bucket {
    pub fn new(per_second: f32, brim: f32) -> Self {
        Self {
            per_second,
            brim,
            level: brim,
        }
    }

    pub fn fill(&mut self, time: Duration) {
        self.level = (self.level + self.per_second * time.as_secs_f32()).min(self.brim);
    }

    /// Whether it held that much.
    pub fn take(&mut self, amount: f32) -> bool {
        let enough = self.level >= amount;
        if enough {
            self.level -= amount;
        }
        enough
    }
}

/// Before anything is decoded.
fn charge(
    time: Res<Time<Real>>,
    channels: Res<RepliconChannels>,
    mut messages: ResMut<ServerMessages>,
    mut allowances: Query<&mut Allowance, Without<Dismissed>>,
    mut commands: Commands,
) {
    for allowance in &mut allowances {
        let Allowance {
            messages,
            bytes,
            chat,
            speech,
        } = allowance.into_inner();
        for bucket in [messages, bytes, chat, speech] {
            bucket.fill(time.delta());
        }
    }

    let mut flooders = Vec::new();
    for channel in 0..channels.client_channels().len() {
        let received: Vec<_> = messages.drain_received(channel).collect();
        for (connection, message) in received {
            let Ok(mut allowance) = allowances.get_mut(connection) else {
                continue;
            };
            if message.len() <= LARGEST_MESSAGE
                && allowance.messages.take(1.0)
                && allowance.bytes.take(message.len() as f32)
            {
                messages.insert_received(connection, channel, message);
            } else if !flooders.contains(&connection) {
                flooders.push(connection);
            }
        }
    }
    for connection in flooders {
        let why = Farewell::Flooding;
        commands.trigger(Dismiss { connection, why });
    }
}
