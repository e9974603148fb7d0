//! What can go wrong with a lobby, in words fit to show a player.

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("Steam did not answer. Check that it is online, and try again.")]
    Silent,
    #[error(
        "Steam would not open a lobby. Check that it is online. Friends can still join by address."
    )]
    NotCreated,
    #[error("Steam closed the lobby, perhaps because it went offline. Host again to open another.")]
    Closed,
    #[error("That lobby is full or has closed. Ask for a new invitation, or search again.")]
    NotJoined,
    #[error("Nobody hosts Underhush in that lobby. Ask for a new invitation, or search again.")]
    NoHost,
    #[error("Steam found no route to the host. Try again, or join by address.")]
    NoRoute,
    #[error("The host has left the Steam lobby, or Steam went offline.")]
    HostLeft,
    #[error("Steam could not list lobbies. Check that it is online, and search again.")]
    NotListed,
    #[error("Host or join a Steam lobby before inviting friends.")]
    NoLobby,
    #[error("Steam's overlay is off. Invite from the friends list in Steam's own window.")]
    NoOverlay,
}
