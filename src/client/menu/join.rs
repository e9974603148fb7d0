//! Where to join, and the wait for an answer.

use bevy::{input_focus::AutoFocus, prelude::*, text::EditableText};

use super::{
    Menu,
    field::{field, on_enter, typed},
    games,
    home::back,
    widgets::{button, gap, leave, note, page, run},
};
use crate::{
    client::{
        Invitation, Settings,
        theme::{self, Theme},
        together::{self, Identity},
    },
    net::Destination,
    protocol::Member,
};

/// In characters. An address may be pasted with a whole invitation round it.
const LONGEST_ADDRESS: usize = 300;
const LONGEST_PASSWORD: usize = 100;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Join), spawn)
        .add_systems(OnEnter(Menu::Joining), spawn_wait)
        .add_systems(Update, keep_name);
}

/// With the name that it was opened with.
#[derive(Component)]
struct NameField(String);

#[derive(Component)]
struct AddressField;

#[derive(Component)]
pub(super) struct Password;

/// Says what is wrong with what has been typed.
#[derive(Component)]
pub(super) struct Complaint;

pub(super) fn name_field(theme: &Theme, identity: &Identity) -> impl Bundle + use<> {
    let name = identity.name();
    field(
        theme,
        "Your name",
        &name,
        Member::LONGEST_NAME,
        NameField(name.clone()),
    )
}

pub(super) fn password_field<B: Bundle>(
    theme: &Theme,
    text: &str,
    extra: B,
) -> impl Bundle + use<B> {
    field(theme, "Password", text, LONGEST_PASSWORD, (Password, extra))
}

// Only once it is changed, so that someone who keeps their Steam name goes on following it.
fn keep_name(field: Single<(&EditableText, &mut NameField)>, mut settings: ResMut<Settings>) {
    let (text, mut before) = field.into_inner();
    let name = typed(text).unwrap_or_default();
    if name != before.0 {
        settings.name.clone_from(&name);
        before.0 = name;
    }
}

fn spawn(
    theme: Res<Theme>,
    identity: Identity,
    last: Option<Res<Invitation>>,
    mut commands: Commands,
) {
    let address = match last.as_ref().map(|last| &last.to) {
        Some(Destination::Address(address)) => address.to_string(),
        _ => String::new(),
    };
    let password = last
        .and_then(|last| last.password.clone())
        .unwrap_or_default();
    commands.spawn((
        page(Menu::Join),
        children![
            theme.heading("JOIN", 6.0),
            theme.aside(
                "Paste an address or a whole invitation, or pick a game.",
                theme::ASH
            ),
            gap(3.0),
            name_field(&theme, &identity),
            field(
                &theme,
                "Address",
                &address,
                LONGEST_ADDRESS,
                (AddressField, AutoFocus, on_enter(join_typed))
            ),
            password_field(&theme, &password, on_enter(join_typed)),
            button(&theme, "Join", run(join_typed)),
            button(&theme, "Back", back),
            gap(2.0),
            (Complaint, note(&theme, "", theme::BLOOD)),
            games::panel(&theme),
        ],
    ));
}

fn join_typed(
    address: Single<&EditableText, With<AddressField>>,
    last: Option<Res<Invitation>>,
    mut complaint: Single<&mut Text, With<Complaint>>,
    mut commands: Commands,
) {
    // An invitation through Steam has no address to show, and may have needed a password.
    let invited = last
        .map(|last| last.to.clone())
        .filter(|to| matches!(to, Destination::Steam(_)));
    let to = match (typed(&address), invited) {
        (None, Some(lobby)) => Ok(lobby),
        (text, _) => text.unwrap_or_default().parse().map(Destination::Address),
    };
    match to {
        Ok(to) => commands.run_system_cached_with(join, to),
        Err(error) => complaint.0 = error.to_string(),
    }
}

pub(super) fn join(
    In(to): In<Destination>,
    password: Single<&EditableText, With<Password>>,
    mut commands: Commands,
) {
    let password = typed(&password);
    commands.run_system_cached_with(together::join, Invitation { to, password });
}

fn spawn_wait(theme: Res<Theme>, last: If<Res<Invitation>>, mut commands: Commands) {
    commands.spawn((
        page(Menu::Joining),
        children![
            theme.heading("JOINING", 6.0),
            theme.aside(&format!("Calling {}…", last.to), theme::ASH),
            gap(3.0),
            (button(&theme, "Give up", leave), AutoFocus),
        ],
    ));
}
