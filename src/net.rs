//! Playing together: a host that decides, and guests who foresee their own moves.

mod beat;
mod guest;
mod host;
mod live;
mod parting;
mod server;
mod steam;
mod transport;

use bevy::prelude::*;
use bevy_replicon_renet::RepliconRenetPlugins;

pub use self::{
    guest::{Corrected, Destination, Join, Visit},
    host::{Announcing, Host, Hosting, Kick},
    parting::{Parted, Parting},
};
pub(crate) use self::{
    host::SetOut,
    live::{TickTimes, run_live, unattended},
    server::Server,
    steam::{Invited, SteamFault, SteamGames, SteamLink},
};

/// A log filter. A peer could otherwise fill the log with these crates' complaints about it.
pub(crate) const QUIET_ABOUT_PEERS: &str = "bevy_replicon=off,renet=off";

/// Lets an app that has the rules [`Host`] a game or [`Join`] one.
pub fn plugin(app: &mut App) {
    app.add_plugins(RepliconRenetPlugins).add_plugins((
        beat::plugin,
        guest::plugin,
        host::plugin,
        steam::plugin,
        transport::plugin,
    ));
}
