//! The games that can be found on the local network and on Steam.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer, ui_widgets::Activate};
use underhush_link::{Listing, lan::Browser};

use super::{
    Menu, join,
    widgets::{chip, side_panel},
};
use crate::{
    client::{
        theme::{self, Theme, rewrite},
        together::NoSteam,
    },
    net::{Destination, SteamGames, SteamLink},
    protocol::Build,
};

const MOST_SHOWN: usize = 14;
const STEAM_SEARCH: Duration = Duration::from_secs(10);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Join), (listen, search_steam))
        .add_systems(OnExit(Menu::Join), |mut commands: Commands| {
            commands.remove_resource::<Lan>();
        })
        .add_systems(
            Update,
            (list, search_steam.run_if(on_real_timer(STEAM_SEARCH))).run_if(in_state(Menu::Join)),
        );
}

const LISTENING: &str = "Listening for games on your network…";

#[derive(Resource)]
struct Lan(Result<Browser, underhush_link::Error>);

/// With the games that it shows.
#[derive(Component, Default)]
struct List(Vec<(Destination, Listing)>);

#[derive(Component)]
struct Remarks;

pub(super) fn panel(theme: &Theme) -> impl Bundle + use<> {
    let column = Node {
        flex_direction: FlexDirection::Column,
        ..default()
    };
    (
        side_panel(),
        children![
            theme.body("Games to join", theme::BONE),
            (List::default(), column),
            (Remarks, theme.small(LISTENING, theme::ASH)),
        ],
    )
}

fn listen(mut commands: Commands) {
    commands.insert_resource(Lan(Browser::start()));
}

fn search_steam(mut steam: If<ResMut<SteamLink>>) {
    steam.search();
}

fn list(
    theme: Res<Theme>,
    lan: Res<Lan>,
    steam: Res<SteamGames>,
    no_steam: Option<Res<NoSteam>>,
    list: Single<(Entity, &mut List)>,
    remarks: Single<&mut Text, With<Remarks>>,
    mut commands: Commands,
) {
    let near = lan.0.iter().flat_map(Browser::games);
    let games: Vec<_> = near
        .map(|(at, listing)| (Destination::Address(at.into()), listing))
        .chain(
            steam
                .iter()
                .map(|(lobby, listing)| (Destination::Steam(*lobby), listing.clone())),
        )
        .take(MOST_SHOWN)
        .collect();

    let of_lan = match &lan.0 {
        Err(error) => Some(error.to_string()),
        Ok(_) => games.is_empty().then(|| LISTENING.into()),
    };
    let lines: Vec<_> = of_lan
        .into_iter()
        .chain(no_steam.map(|why| why.0.clone()))
        .collect();
    rewrite(remarks.into_inner(), &lines.join("\n\n"));

    let (entity, mut shown) = list.into_inner();
    if shown.0 == games {
        return;
    }
    commands.entity(entity).despawn_children();
    for (to, listing) in games.clone() {
        let label = describe(&to, &listing);
        let join = move |_: On<Activate>, mut commands: Commands| {
            commands.run_system_cached_with(join::join, to.clone());
        };
        commands.spawn((chip(&theme, &label, join), ChildOf(entity)));
    }
    shown.0 = games;
}

fn describe(at: &Destination, game: &Listing) -> String {
    let facts = [
        Some(game.name.clone()),
        Some(format!("{} of {}", game.players, game.seats)),
        game.locked.then(|| "password".into()),
        game.underway.then(|| "underground".into()),
        (game.version != Build::VERSION).then(|| format!("version {}", game.version)),
        Some(match at {
            Destination::Address(address) => address.to_string(),
            Destination::Steam(_) => "Steam".into(),
        }),
    ];
    facts
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("  ·  ")
}
