//! Hosts and joins as the person at this machine.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Invitation, Opening, Profile, Settings, notice::Notice};
use crate::net::{Host, Join, SteamFault, SteamLink};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, host_at_once)
        .add_systems(Update, tell_steam_faults);
}

/// Why Steam cannot be used.
#[derive(Resource, Deref)]
pub(super) struct NoSteam(pub String);

#[derive(SystemParam)]
pub(super) struct Identity<'w> {
    settings: Res<'w, Settings>,
    profile: Res<'w, Profile>,
    steam: Option<Res<'w, SteamLink>>,
}

impl Identity<'_> {
    /// It may be empty, and the host then gives one.
    pub fn name(&self) -> String {
        match &self.steam {
            Some(steam) if self.settings.name.is_empty() => steam.persona(),
            _ => self.settings.name.clone(),
        }
    }
}

pub(super) fn join(In(last): In<Invitation>, identity: Identity, mut commands: Commands) {
    commands.trigger(Join {
        to: last.to.clone(),
        name: identity.name(),
        password: last.password.clone(),
        secret: identity.profile.secret.clone(),
    });
    commands.insert_resource(last);
}

pub(super) fn host(In(mut host): In<Host>, identity: Identity, mut commands: Commands) {
    host.name = Some(identity.name());
    commands.remove_resource::<Invitation>();
    commands.queue(|world: &mut World| -> Result { Ok(host.open(world)?) });
}

/// Acts on an [`Opening`] that is not a solo descent.
pub(super) fn embark(world: &mut World) -> Result {
    match world.remove_resource::<Opening>() {
        Some(Opening::Host(terms)) => world.run_system_cached_with(host, terms)?,
        Some(Opening::Join(invitation)) => world.run_system_cached_with(join, invitation)?,
        Some(Opening::Descent(_)) | None => {}
    }
    Ok(())
}

// Friends may be calling already, and a lobby needs neither models nor sounds.
fn host_at_once(opening: If<Res<Opening>>, mut commands: Commands) {
    if matches!(**opening, Opening::Host(_)) {
        commands.queue(embark);
    }
}

fn tell_steam_faults(mut faults: MessageReader<SteamFault>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(faults.read().map(|fault| Notice::new(fault.to_string())));
}
