//! Answers the host's greeting.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use underhush_link::plain;

use super::{Hearing, Stage, Visit};
use crate::{
    net::{Parted, Parting},
    protocol::{Admission, Build, Hello, Member, Token},
    sim::OwnSeat,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, answer.in_set(Hearing::Admission));
}

fn answer(
    protocol: Res<ProtocolHash>,
    mut visit: If<ResMut<Visit>>,
    mut answers: ResMut<Messages<Admission>>,
    mut commands: Commands,
) {
    let build = Build::own(*protocol);
    for word in answers.drain() {
        let answered = matches!(
            visit.stage,
            Stage::Knocking { answered: true } | Stage::Seated
        );
        match word {
            Admission::Build(theirs) if theirs != build => {
                return commands.trigger(Parted(Parting::Version(plain(&theirs.version, 32))));
            }
            Admission::Farewell(why) => return commands.trigger(Parted(Parting::Refused(why))),
            Admission::Greeting { host, challenge } if !answered => {
                let join = &visit.join;
                let password = join
                    .password
                    .as_ref()
                    .filter(|password| !password.is_empty());
                let key = blake3::derive_key("Underhush rejoin token 1", join.secret.as_bytes());
                commands.write_message(Hello {
                    build: build.clone(),
                    name: plain(&join.name, Member::LONGEST_NAME),
                    token: Token(blake3::keyed_hash(&key, &host.to_le_bytes()).into()),
                    proof: challenge
                        .zip(password)
                        .map(|(asked, password)| asked.answer(password)),
                });
                visit.go_on(Stage::Knocking { answered: true });
            }
            Admission::Welcome(seat) if answered && !visit.is_seated() => {
                commands.insert_resource(OwnSeat(seat));
                visit.go_on(Stage::Seated);
            }
            Admission::Build(_) | Admission::Greeting { .. } | Admission::Welcome(_) => {}
        }
    }
}
