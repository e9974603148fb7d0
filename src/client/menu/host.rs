//! The terms on which to open a lobby.

use std::net::{Ipv6Addr, SocketAddr};

use bevy::{input_focus::AutoFocus, prelude::*, text::EditableText};
use underhush_link::{Address, DEFAULT_PORT};

use super::{
    Menu,
    field::{field, on_enter, typed},
    home::back,
    join::{Complaint, Password, name_field, password_field},
    saves::{Chosen, take_up},
    widgets::{button, gap, note, page, run},
};
use crate::{
    client::{
        Settings,
        theme::{self, Theme},
        together::{self, Identity, NoSteam},
    },
    net::Host,
    protocol::Campaign,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Host), spawn);
}

#[derive(Component)]
struct Port;

fn spawn(
    theme: Res<Theme>,
    identity: Identity,
    no_steam: Option<Res<NoSteam>>,
    chosen: Option<Res<Chosen>>,
    mut commands: Commands,
) {
    let steam = no_steam
        .as_ref()
        .map_or("Your lobby is also listed on Steam.", |why| why);
    let remark = chosen.map_or("Up to eight can ride the lift.".into(), |save| {
        format!("Going on with \"{}\".", **save)
    });
    commands.spawn((
        page(Menu::Host),
        children![
            theme.heading("HOST", 6.0),
            theme.aside(&remark, theme::ASH),
            gap(3.0),
            name_field(&theme, &identity),
            password_field(&theme, "", on_enter(open)),
            field(
                &theme,
                "Port",
                &DEFAULT_PORT.to_string(),
                5,
                (Port, on_enter(open))
            ),
            (button(&theme, "Open the lobby", run(open)), AutoFocus),
            button(&theme, "Back", back),
            gap(2.0),
            (Complaint, note(&theme, "", theme::BLOOD)),
            note(
                &theme,
                "Without a password, anyone who can reach the game can join it.",
                theme::ASH
            ),
            note(&theme, steam, theme::ASH),
        ],
    ));
}

fn open(
    settings: Res<Settings>,
    port: Single<&EditableText, With<Port>>,
    password: Single<&EditableText, With<Password>>,
    mut complaint: Single<&mut Text, With<Complaint>>,
    mut commands: Commands,
) {
    let Ok(port) = typed(&port).map_or(Ok(DEFAULT_PORT), |port| port.parse()) else {
        complaint.0 = "A port is a number up to 65535.".into();
        return;
    };
    let everywhere = Address::from(SocketAddr::from((Ipv6Addr::UNSPECIFIED, port)));
    match underhush_link::bind(Some(&everywhere)) {
        Ok(socket) => {
            let host = Host {
                socket,
                password: typed(&password),
                name: None,
                seed: None,
                difficulty: settings.difficulty,
            };
            commands.queue(|world: &mut World| begin(host, world));
        }
        Err(error) => complaint.0 = error.to_string(),
    }
}

fn begin(mut host: Host, world: &mut World) -> Result {
    if let Some(name) = world.remove_resource::<Chosen>() {
        if !take_up(world, &name) {
            world.resource_mut::<NextState<Menu>>().set(Menu::Saves);
            return Ok(());
        }
        host.difficulty = world.resource::<Campaign>().difficulty;
    }
    Ok(world.run_system_cached_with(together::host, host)?)
}
