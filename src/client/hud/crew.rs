//! Who is in the crew and how they are, and whether the line is live.

use std::time::Duration;

use bevy::prelude::*;

use super::{plaque, rewrite, sheet};
use crate::{
    client::{
        audio::Speaking,
        screen::Screen,
        theme::{self, Theme, unit},
    },
    net::Visit,
    protocol::{Carrying, Dead, Helpless, Member, Player, Seat},
    sim::OwnSeat,
};

const WORRYING_SILENCE: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn)
        .add_systems(Update, (list, report).run_if(in_state(Screen::Playing)));
}

#[derive(Component)]
struct Entry(Seat);

#[derive(Component)]
struct Status;

fn spawn(theme: Res<Theme>, mut commands: Commands) {
    let column = Node {
        position_type: PositionType::Absolute,
        top: unit(9),
        left: unit(4),
        flex_direction: FlexDirection::Column,
        ..default()
    };
    let entries: Vec<_> = Seat::all()
        .map(|seat| (Entry(seat), theme.small("", theme::of_seat(seat))))
        .collect();
    let foot = Node {
        bottom: unit(4),
        ..default()
    };
    commands.spawn((
        sheet(),
        children![
            (
                column,
                Pickable::IGNORE,
                Children::spawn(SpawnIter(entries.into_iter()))
            ),
            (Status, theme.small("", theme::EMBER), plaque(foot)),
        ],
    ));
}

fn list(
    own: Res<OwnSeat>,
    speaking: Res<Speaking>,
    members: Query<&Member>,
    players: Query<(&Player, Has<Dead>, Option<&Helpless>, Has<Carrying>)>,
    mut entries: Query<(&Entry, &mut Text, &mut Node)>,
) {
    for (&Entry(seat), text, node) in &mut entries {
        let member = members
            .iter()
            .find(|member| member.seat == seat && seat != **own);
        node.map_unchanged(|node| &mut node.display)
            .set_if_neq(member.map_or(Display::None, |_| Display::Flex));
        let Some(member) = member else {
            continue;
        };
        let state = match players.iter().find(|(player, ..)| player.seat == seat) {
            None => "  (loading)",
            Some((_, true, ..)) => "  (an echo)",
            Some((_, _, Some(Helpless::Down), _)) => "  (down)",
            Some((_, _, Some(Helpless::Dragged), _)) => "  (taken)",
            Some((_, _, Some(Helpless::Bound), _)) => "  (walled in: listen for them)",
            Some((.., true)) => "  ◆",
            Some(_) => "",
        };
        rewrite(text, &(speaking.label(member) + state));
    }
}

fn report(visit: Option<Res<Visit>>, text: Single<&mut Text, With<Status>>) {
    let silent = visit.filter(|visit| visit.silence() > WORRYING_SILENCE);
    rewrite(
        text.into_inner(),
        silent.map_or("", |_| "The host is not answering…"),
    );
}
