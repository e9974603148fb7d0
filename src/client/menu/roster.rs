//! The lobby's list of the crew, with each one's volume.

use bevy::{prelude::*, ui_widgets::Activate};

use super::{
    Menu,
    choice::nudge,
    widgets::{chip, side_panel},
};
use crate::{
    client::{
        Settings,
        audio::{Speaking, Volumes},
        theme::{self, Theme, rewrite, unit},
    },
    net::Kick,
    protocol::{Latency, Lobby, Member, Ready},
    sim::{IsUnderway, OwnSeat},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (add_lines, show).chain().run_if(in_state(Menu::Lobby)),
    );
}

#[derive(Component)]
struct Roster;

/// On a line of the roster, its member.
#[derive(Component)]
#[relationship(relationship_target = Listed)]
struct LineOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = LineOf, linked_spawn)]
struct Listed(Entity);

/// A text on a line that changes.
#[derive(Component, Clone, Copy)]
enum Fact {
    Name,
    State,
    Volume,
}

/// A grid, so that each line keeps to its seat's row whenever it is added.
pub(super) fn panel() -> impl Bundle {
    (
        Roster,
        Node {
            display: Display::Grid,
            ..side_panel()
        },
    )
}

fn add_lines(
    theme: Res<Theme>,
    own: Res<OwnSeat>,
    lobby: Single<&Lobby>,
    roster: Single<Entity, With<Roster>>,
    members: Query<(Entity, &Member), Without<Listed>>,
    mut commands: Commands,
) {
    for (entity, member) in &members {
        let seat = member.seat;
        let line = Node {
            grid_row: GridPlacement::start(i16::from(seat.0) + 1),
            align_items: AlignItems::Center,
            height: unit(4.2),
            ..default()
        };
        let cell = |width| Node {
            width,
            overflow: Overflow::clip(),
            ..default()
        };
        let turn = |up| {
            let name = member.name.clone();
            move |_: On<Activate>, mut volumes: ResMut<Volumes>| {
                nudge(
                    &mut volumes.of_mut(&name).percent,
                    Settings::VOICE_VOLUME,
                    up,
                );
            }
        };
        let name = member.name.clone();
        let mute = move |_: On<Activate>, mut volumes: ResMut<Volumes>| {
            volumes.of_mut(&name).muted ^= true
        };
        let kick = move |_: On<Activate>, mut commands: Commands| commands.trigger(Kick(seat));

        commands
            .spawn((LineOf(entity), line, ChildOf(*roster)))
            .with_children(|line| {
                line.spawn((
                    Fact::Name,
                    theme.body("", theme::of_seat(seat)),
                    TextLayout::no_wrap(),
                    cell(percent(38)),
                ));
                line.spawn((Fact::State, theme.small("", theme::BONE), cell(percent(24))));
                if seat == **own {
                    return;
                }
                line.spawn(chip(&theme, "−", turn(false)));
                line.spawn((
                    Fact::Volume,
                    theme.small("", theme::EMBER),
                    TextLayout::justify(Justify::Center),
                    cell(unit(9)),
                ));
                line.spawn(chip(&theme, "+", turn(true)));
                line.spawn(chip(&theme, "Mute", mute));
                if lobby.host == Some(**own) {
                    line.spawn(chip(&theme, "Kick", kick));
                }
            });
    }
}

fn show(
    underway: Query<(), IsUnderway>,
    speaking: Res<Speaking>,
    volumes: Res<Volumes>,
    lobby: Single<&Lobby>,
    members: Query<(&Member, &Ready, &Latency)>,
    lines: Query<&LineOf>,
    mut facts: Query<(&Fact, &ChildOf, &mut Text)>,
) -> Result {
    for (fact, line, text) in &mut facts {
        let (member, ready, latency) = members.get(lines.get(line.parent())?.0)?;
        let (ms, volume) = (**latency, volumes.of(&member.name));
        let words = match fact {
            Fact::Name => speaking.label(member),
            Fact::State if lobby.host == Some(member.seat) => "host".into(),
            Fact::State if !underway.is_empty() => format!("{ms} ms"),
            Fact::State if **ready => format!("✓ ready  ·  {ms} ms"),
            Fact::State => format!("not ready  ·  {ms} ms"),
            Fact::Volume if volume.muted => "muted".into(),
            Fact::Volume => format!("♪ {}%", volume.percent),
        };
        rewrite(text, &words);
    }
    Ok(())
}
