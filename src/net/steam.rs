//! Hears from Steam, when it is running. Its players reach the game as ordinary UDP peers.

use bevy::prelude::*;
use bevy_replicon_renet::RenetReceive;
use underhush_link::{
    Listing,
    steam::{Event as Heard, LobbyId, Steam},
};

use super::{Parted, Parting, Visit};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SteamGames>()
        .add_message::<SteamFault>()
        .add_observer(leave)
        // At both ends of a frame, since polling is also what carries the datagrams.
        .add_systems(PreUpdate, poll.before(RenetReceive))
        .add_systems(Last, poll);
}

/// Present if Steam is running.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct SteamLink(pub Steam);

/// The answer to the latest search.
#[derive(Resource, Default, Deref)]
pub(crate) struct SteamGames(Vec<(LobbyId, Listing)>);

/// The player has accepted a friend's invitation, in Steam's own window.
#[derive(Event)]
pub(crate) struct Invited(pub LobbyId);

/// Something that Steam could not do, and that the game goes on without.
#[derive(Message, Deref)]
pub(crate) struct SteamFault(String);

fn poll(
    mut steam: If<ResMut<SteamLink>>,
    mut visit: Option<ResMut<Visit>>,
    mut games: ResMut<SteamGames>,
    mut faults: MessageWriter<SteamFault>,
    mut commands: Commands,
) {
    for heard in steam.poll() {
        let by_steam = visit.as_mut().filter(|visit| visit.is_by_steam());
        match (heard, by_steam) {
            (Heard::Found(found), _) => games.0 = found,
            (Heard::Invited(lobby), _) => commands.trigger(Invited(lobby)),
            (Heard::Joined(bridge), Some(visit)) => visit.reach_at(vec![bridge]),
            (Heard::Failed(why), Some(_)) if !steam.is_in_lobby() => {
                return commands.trigger(Parted(Parting::Link(why)));
            }
            (Heard::Failed(why), _) => {
                faults.write(SteamFault(why));
            }
            (Heard::Hosting(_) | Heard::Joined(_), _) => {}
        }
    }
}

// Deferred, so that the line's last packet is there for Steam to carry.
fn leave(_: On<Parted>, _: If<Res<SteamLink>>, mut commands: Commands) {
    commands.queue(|world: &mut World| world.resource_mut::<SteamLink>().leave());
}
