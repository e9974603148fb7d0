//! How friends are brought in: an invitation to paste, the router's port, and Steam.

use bevy::{clipboard::Clipboard, prelude::*, ui_widgets::Activate};
use underhush_link::{invitation, router::Status};

use crate::{
    client::notice::Notice,
    net::{Announcing, Hosting, SteamLink},
};

/// Says where friends can join, and whether that has been copied.
#[derive(Component, Default)]
pub(super) struct Reach {
    copied: Option<String>,
}

fn invitation_to(hosting: &Hosting, announcing: Option<&Announcing>) -> String {
    let public = match announcing.and_then(Announcing::router) {
        Some(Status::Open(public)) => Some(public),
        _ => None,
    };
    invitation(hosting.bound(), public)
}

pub(super) fn copy_invitation(
    _: On<Activate>,
    hosting: Res<Hosting>,
    announcing: Option<Res<Announcing>>,
    mut reach: Single<&mut Reach>,
    mut clipboard: ResMut<Clipboard>,
    mut notices: MessageWriter<Notice>,
) {
    let text = invitation_to(&hosting, announcing.as_deref());
    match clipboard.set_text(text.as_str()) {
        Ok(()) => reach.copied = Some(text),
        Err(error) => {
            notices.write(Notice::new(format!(
                "The invitation was not copied: {error}"
            )));
        }
    }
}

pub(super) fn ask_router(_: On<Activate>, mut announcing: ResMut<Announcing>) {
    announcing.ask_router();
}

pub(super) fn invite(_: On<Activate>, mut steam: ResMut<SteamLink>) {
    steam.invite();
}

pub(super) fn show(
    hosting: If<Res<Hosting>>,
    announcing: Option<Res<Announcing>>,
    reach: Single<(Ref<Reach>, &mut Text)>,
    mut shown: Local<Option<Status>>,
) {
    let (reach, mut text) = reach.into_inner();
    let status = announcing.as_deref().and_then(Announcing::router);
    // Wording an invitation asks the system for its addresses, which is too slow for every frame.
    if !reach.is_changed() && status == *shown {
        return;
    }
    let invitation = invitation_to(&hosting, announcing.as_deref());
    let copied = if reach.copied.as_ref() == Some(&invitation) {
        "Copied: "
    } else {
        ""
    };
    let router = match &status {
        None if announcing.is_some() => {
            "Friends beyond your network need Steam, or this UDP port opened on your router."
        }
        None => "",
        Some(Status::Asking) => "Asking the router…",
        Some(Status::Open(_)) => "The router has opened the port, until you leave.",
        Some(Status::Failed(why)) => why,
    };
    text.0 = format!("{copied}{invitation}\n{router}");
    *shown = status;
}
