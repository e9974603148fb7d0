//! renet's two ends, over UDP.
//!
//! Its `Secure` mode refuses whoever comes by an address that the host does not know of, as they do
//! through a forwarded port. So the line is open, and the handshake checks who is on it.

use std::{
    io,
    net::{SocketAddr, UdpSocket},
    time::Duration,
};

use anyhow::Result;
use bevy::prelude::{App, On, Real, Res, ResMut, Time};
use bevy_replicon::prelude::*;
use bevy_replicon_renet::{
    RenetChannelsExt, RenetClient, RenetServer,
    netcode::{
        ClientAuthentication, NetcodeClientTransport, NetcodeErrorEvent, NetcodeServerTransport,
        NetcodeTransportError, ServerAuthentication, ServerConfig,
    },
    renet::{ConnectionConfig, SendType},
};

/// The same in every version: a wrong one is met with silence, and not with a reason.
const PROTOCOL_ID: u64 = u64::from_be_bytes(*b"undrhush");
/// Well over the seats, so that whoever finds them taken can be told so.
const CONNECTIONS: usize = 64;
/// netcode tells a caller that it is connected by a keep-alive, and sends one only after 250 ms of
/// quiet. Were the greeting resent sooner than that, losing the first would strand the caller.
const RESEND: Duration = Duration::from_millis(300);
/// What a guest may have on its way to the host, on each channel.
const GUEST_CHANNEL_BYTES: usize = 256 << 10;
/// netcode refuses a caller whose clock is minutes behind the host's. So neither tells the time:
/// a host's clock starts at zero, and a guest's at this.
const GUEST_CLOCK: Duration = Duration::from_secs(1 << 32);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(read_on);
}

/// Windows reports a datagram that was too long, or that nobody took, as an error. renet stops
/// reading at one, and a guest's clock stops with it, so it would never notice that its host had gone.
fn read_on(
    error: On<NetcodeErrorEvent>,
    time: Res<Time<Real>>,
    mut guest: (
        Option<ResMut<NetcodeClientTransport>>,
        Option<ResMut<RenetClient>>,
    ),
    mut host: (
        Option<ResMut<NetcodeServerTransport>>,
        Option<ResMut<RenetServer>>,
    ),
) {
    const MOST_IN_A_FRAME: usize = 1024;
    const WSAEMSGSIZE: i32 = 10040;
    const WSAECONNRESET: i32 = 10054;

    let is_passing = |error: &NetcodeTransportError| match error {
        NetcodeTransportError::IO(cause) => {
            matches!(cause.raw_os_error(), Some(WSAEMSGSIZE | WSAECONNRESET))
        }
        _ => false,
    };
    if !is_passing(&error.event().0) {
        return;
    }
    for _ in 0..MOST_IN_A_FRAME {
        let read = match (&mut guest, &mut host) {
            ((Some(line), Some(client)), _) => line.update(time.delta(), client),
            // A host's clock moves before it reads.
            (_, (Some(line), Some(server))) => line.update(Duration::ZERO, server),
            _ => return,
        };
        if !read.is_err_and(|error| is_passing(&error)) {
            return;
        }
    }
}

pub(super) fn config(channels: &RepliconChannels) -> ConnectionConfig {
    let (mut down, mut up) = (channels.server_configs(), channels.client_configs());
    for channel in &mut up {
        channel.max_memory_usage_bytes = GUEST_CHANNEL_BYTES;
    }
    for channel in down.iter_mut().chain(&mut up) {
        if let SendType::ReliableOrdered { resend_time }
        | SendType::ReliableUnordered { resend_time } = &mut channel.send_type
        {
            *resend_time = RESEND;
        }
    }
    ConnectionConfig {
        server_channels_config: down,
        client_channels_config: up,
        ..Default::default()
    }
}

pub(super) fn listen(socket: UdpSocket) -> io::Result<NetcodeServerTransport> {
    let config = ServerConfig {
        current_time: Duration::ZERO,
        max_clients: CONNECTIONS,
        protocol_id: PROTOCOL_ID,
        public_addresses: vec![socket.local_addr()?],
        authentication: ServerAuthentication::Unsecure,
    };
    NetcodeServerTransport::new(config, socket)
}

pub(super) fn call(host: SocketAddr) -> Result<NetcodeClientTransport> {
    let caller = ClientAuthentication::Unsecure {
        protocol_id: PROTOCOL_ID,
        // One that the host still holds from a dropped line would be met with silence.
        client_id: rand::random(),
        server_addr: host,
        user_data: None,
    };
    let socket = underhush_link::bind_for(host)?;
    Ok(NetcodeClientTransport::new(GUEST_CLOCK, caller, socket)?)
}
