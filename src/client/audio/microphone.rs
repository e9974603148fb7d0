//! Sends the player's voice. No device is opened until there is a use for it.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use underhush_voice::{Gate, Microphone};

use super::Speaking;
use crate::{
    client::{Settings, VoiceMode, notice::Notice},
    protocol::{Lobby, Speak},
    sim::{LocalPlayer, OwnSeat},
};

/// No sound is louder, so this gate meters and sends nothing.
const METER_ONLY: Gate = Gate::Above(0.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Talk>().add_systems(
        PostUpdate,
        (work_gate, send).chain().before(ClientSystems::Send),
    );
}

/// What the player is doing about being heard.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(in crate::client) enum Talk {
    #[default]
    Released,
    Held,
    /// They are watching the meter.
    Trying,
    /// There is no key to hold.
    Keyless,
}

#[derive(Resource, Deref, DerefMut)]
pub(in crate::client) struct OpenMicrophone {
    #[deref]
    microphone: Microphone,
    device: Option<String>,
    complained: bool,
}

fn work_gate(
    time: Res<Time<Virtual>>,
    settings: Res<Settings>,
    talk: Res<Talk>,
    lobby: Query<(), With<Lobby>>,
    player: Query<(), With<LocalPlayer>>,
    open: Option<ResMut<OpenMicrophone>>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    let has_hearers = !lobby.is_empty() || !player.is_empty();
    if settings.voice == VoiceMode::Off || !has_hearers && *talk != Talk::Trying {
        return commands.remove_resource::<OpenMicrophone>();
    }
    let gate = match (*talk, settings.voice) {
        (Talk::Trying, _) => METER_ONLY,
        _ if time.is_paused() => Gate::Shut,
        (Talk::Held, _) => Gate::Open,
        (Talk::Keyless, _) | (_, VoiceMode::Open) => Gate::Above(settings.threshold_db.into()),
        (Talk::Released, _) => Gate::Shut,
    };
    match open.filter(|open| open.device == settings.microphone) {
        Some(mut open) => {
            open.set_gate(gate);
            if let Some(fault) = open
                .fault()
                .filter(|_| gate != Gate::Shut && !open.complained)
            {
                notices.write(Notice::new(format!("Your voice may not be heard: {fault}")));
                open.complained = true;
            }
        }
        // In a crew it stands ready, so that a first word is not cut off.
        None if gate != Gate::Shut || !lobby.is_empty() => {
            commands.insert_resource(OpenMicrophone {
                microphone: Microphone::open(settings.microphone.clone()),
                device: settings.microphone.clone(),
                complained: false,
            })
        }
        None => {}
    }
}

fn send(
    own: Res<OwnSeat>,
    mut microphone: If<ResMut<OpenMicrophone>>,
    mut speaking: ResMut<Speaking>,
    mut speak: MessageWriter<Speak>,
) {
    for packet in microphone.packets() {
        speaking.note(**own, &packet);
        speak.write(Speak(packet));
    }
}
