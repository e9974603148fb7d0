//! Opens the line to the host, and notices when it fails. Every wait has a limit.

use std::time::Duration;

use bevy::{prelude::*, tasks::futures::check_ready};
use bevy_replicon::prelude::*;
use bevy_replicon_renet::{
    RenetClient,
    netcode::{NetcodeClientTransport, NetcodeDisconnectReason as Reason},
};

use super::{Hearing, Stage, Visit};
use crate::{
    net::{Parted, Parting, transport},
    protocol::{Farewell, Nonsense, TerrainEdit},
};

const PATIENCE: Duration = Duration::from_secs(10);
/// Far more than a lobby and a cave hold, edits aside.
const MOST_ENTITIES: usize = 1024;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (advance, watch).chain().in_set(Hearing::Line));
}

fn advance(
    time: Res<Time<Real>>,
    channels: Res<RepliconChannels>,
    state: Res<State<ClientState>>,
    mut visit: If<ResMut<Visit>>,
    mut commands: Commands,
) {
    // A frame that stalled on loading is no sign that the host is away.
    visit.waited += time.delta().min(Duration::from_secs(1));
    let waited = visit.waited;
    match &mut visit.stage {
        Stage::Resolving(task) => match check_ready(task) {
            Some(Ok(addresses)) => visit.reach_at(addresses),
            Some(Err(error)) => return commands.trigger(Parted(Parting::Link(error.to_string()))),
            None => {}
        },
        Stage::Calling { tried: 1.., .. } if *state == ClientState::Connected => {
            visit.go_on(Stage::Knocking { answered: false });
        }
        Stage::Calling { addresses, tried } => {
            let turn = PATIENCE * *tried as u32 / addresses.len() as u32;
            if let Some(&address) = addresses.get(*tried).filter(|_| waited >= turn) {
                *tried += 1;
                match transport::call(address) {
                    Ok(line) => {
                        commands.insert_resource(line);
                        commands.insert_resource(RenetClient::new(transport::config(&channels)));
                    }
                    Err(error) if addresses.len() == 1 => {
                        return commands.trigger(Parted(Parting::Link(error.to_string())));
                    }
                    Err(_) => {}
                }
            }
        }
        Stage::Knocking { .. } => {}
        // Steam keeps its own time.
        Stage::AskingSteam | Stage::Seated => return,
    }
    if visit.waited > PATIENCE {
        commands.trigger(Parted(Parting::NoAnswer(visit.join.to.to_string())));
    }
}

fn watch(
    client: If<Res<RenetClient>>,
    transport: If<Res<NetcodeClientTransport>>,
    storage: Res<ReplicationStorage>,
    shown: Query<(), (With<Remote>, Without<TerrainEdit>)>,
    mut visit: If<ResMut<Visit>>,
    mut commands: Commands,
) {
    visit.silence = transport.time_since_last_received_packet();
    let parting = if let Some(Nonsense(name)) = storage.global.get::<Nonsense>() {
        Parting::Nonsense(format!("a bad {name}"))
    } else if shown.count() > MOST_ENTITIES {
        Parting::Nonsense("too many things".into())
    } else {
        match transport.disconnect_reason() {
            Some(Reason::DisconnectedByServer) => Parting::HostClosed,
            Some(Reason::ConnectionDenied) => Parting::Refused(Farewell::Full),
            Some(_) => Parting::Lost,
            None if client.is_disconnected() => Parting::Lost,
            None => return,
        }
    };
    commands.trigger(Parted(parting));
}
