//! Plays together with sound and voice, and no window.

use std::time::Duration;

use anyhow::Result;
use bevy::prelude::*;

use super::{
    Aim, Opening, Options,
    audio::{self, Clips, Talk},
    profile, renderer, scene, together,
};
use crate::{
    console::say,
    net::{self, Hosting, Parted, Parting},
    protocol::{Intent, Member, Ready, Request, Said},
    sim::{self, OwnSeat},
};

/// Each pass of the loop is a wait that speech may have, at both ends.
const PERIOD: Duration = Duration::from_millis(4);

#[derive(Resource)]
struct Ended(Parting);

pub(crate) fn play_unseen(options: Options, opening: Opening, extra: impl Plugin) -> Result<()> {
    let client = move |app: &mut App| {
        renderer::use_data_folder(app, options.clone());
        app.add_plugins((
            net::unattended,
            AssetPlugin::default(),
            TransformPlugin,
            super::person,
            scene::unseen,
            audio::plugin,
            profile::plugin,
        ));
    };
    let mut app = sim::headless((client, extra));
    app.insert_resource(opening)
        .insert_resource(Talk::Keyless)
        .add_observer(|parted: On<Parted>, mut commands: Commands| {
            commands.insert_resource(Ended(parted.0.clone()));
        })
        .add_systems(
            Update,
            (
                together::embark.run_if(resource_added::<Clips>),
                say_where.run_if(resource_added::<Hosting>),
                (be_ready, stand_still, print_chat),
            ),
        );
    net::run_live(&mut app, PERIOD, |world| {
        !world.contains_resource::<Ended>()
    });
    match app.world_mut().remove_resource::<Ended>() {
        Some(Ended(parting)) => Err(parting.into()),
        None => Ok(()),
    }
}

fn say_where(hosting: Res<Hosting>) {
    say(format_args!("listening on {}", hosting.bound()));
}

fn be_ready(
    own: Res<OwnSeat>,
    members: Query<(&Member, Ref<Ready>)>,
    mut requests: MessageWriter<Request>,
) {
    for (member, ready) in &members {
        if member.seat == **own && !**ready && (ready.is_changed() || own.is_changed()) {
            requests.write(Request::Ready(true));
        }
    }
}

fn stand_still(aim: Res<Aim>, mut intents: MessageWriter<Intent>) {
    intents.write(Intent {
        gaze: **aim,
        ..default()
    });
}

fn print_chat(members: Query<&Member>, mut chat: MessageReader<Said>) {
    for said in chat.read() {
        for member in members.iter().filter(|member| member.seat == said.by) {
            say(format_args!("{}: {}", member.name, said.text));
        }
    }
}
