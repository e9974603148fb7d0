//! Typed chat, and word of who comes and goes.

use bevy::{
    input_focus::{AutoFocus, tab_navigation::TabGroup},
    prelude::*,
    text::EditableText,
};

use super::{
    audio::Volumes,
    menu::{Menu, field, on_enter},
    theme::{self, Layer, Theme, unit},
};
use crate::protocol::{Member, Request, Said};

const LINES: usize = 8;
/// In play, a line is hidden after this long.
const SECONDS: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(arrive)
        .add_observer(depart)
        .add_systems(Startup, spawn_log)
        .add_systems(OnEnter(Menu::Chat), open)
        .add_systems(Update, (place_log, receive, age).chain());
}

#[derive(Component)]
struct Log;

/// With how long it has been there.
#[derive(Component, Default)]
struct Line(f32);

/// The height of the field to type in.
const ENTRY: f32 = 6.0;

fn corner(menu: Menu, raised_by: f32) -> Node {
    // In play it keeps above the tools and the prompts, and in the lobby below the roster.
    let bottom = unit(raised_by + if menu == Menu::Lobby { 4.0 } else { 26.0 });
    Node {
        position_type: PositionType::Absolute,
        right: unit(3),
        bottom,
        width: unit(52),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Start,
        ..default()
    }
}

fn spawn_log(mut commands: Commands) {
    commands.spawn((Log, Node::default(), Layer::Chat.z(), Pickable::IGNORE));
}

fn place_log(menu: Res<State<Menu>>, mut log: Single<&mut Node, With<Log>>) {
    log.set_if_neq(corner(**menu, ENTRY));
}

/// The field to type in, under the log.
pub(super) fn entry<B: Bundle>(theme: &Theme, menu: Menu, extra: B) -> impl Bundle + use<B> {
    (
        corner(menu, 0.0),
        BackgroundColor(Color::BLACK.with_alpha(0.8)),
        children![field(
            theme,
            "Say",
            "",
            Said::LONGEST,
            (on_enter(send), Draft, extra)
        )],
    )
}

#[derive(Component)]
struct Draft;

fn open(theme: Res<Theme>, mut commands: Commands) {
    commands.spawn((
        theme::whole_screen(),
        Layer::Menu.z(),
        TabGroup::new(0),
        DespawnOnExit(Menu::Chat),
        children![entry(&theme, Menu::Chat, AutoFocus)],
    ));
}

fn send(
    menu: Res<State<Menu>>,
    mut draft: Single<&mut EditableText, With<Draft>>,
    mut commands: Commands,
) {
    commands.write_message(Request::Say(draft.value().to_string()));
    draft.clear();
    if *menu == Menu::Chat {
        commands.set_state(Menu::Closed);
    }
}

fn line(theme: &Theme, log: Entity, lead: &str, color: Color, rest: &str) -> impl Bundle + use<> {
    let node = Node {
        max_width: percent(100),
        padding: UiRect::axes(unit(1), unit(0.25)),
        ..default()
    };
    (
        Line::default(),
        ChildOf(log),
        theme.small(lead, color),
        TextLayout::linebreak(LineBreak::WordOrCharacter),
        node,
        BackgroundColor(Color::BLACK.with_alpha(0.7)),
        children![theme.small_span(rest, theme::BONE)],
    )
}

fn receive(
    theme: Res<Theme>,
    volumes: Res<Volumes>,
    log: Single<Entity, With<Log>>,
    members: Query<&Member>,
    mut chat: MessageReader<Said>,
    mut commands: Commands,
) {
    let backlog = chat.len().saturating_sub(LINES);
    for said in chat.read().skip(backlog) {
        if let Some(member) = members.iter().find(|member| member.seat == said.by)
            && !volumes.of(&member.name).muted
        {
            let lead = format!("{}: ", member.name);
            commands.spawn(line(
                &theme,
                *log,
                &lead,
                theme::of_seat(said.by),
                &said.text,
            ));
        }
    }
}

fn arrive(
    add: On<Add, Member>,
    theme: Res<Theme>,
    log: Single<Entity, With<Log>>,
    members: Query<&Member>,
    mut commands: Commands,
) -> Result {
    let member = members.get(add.entity)?;
    commands.spawn(line(
        &theme,
        *log,
        &member.name,
        theme::of_seat(member.seat),
        " is here",
    ));
    Ok(())
}

fn depart(
    gone: On<Remove, Member>,
    theme: Res<Theme>,
    log: Single<Entity, With<Log>>,
    members: Query<&Member>,
    mut commands: Commands,
) -> Result {
    let member = members.get(gone.entity)?;
    commands.spawn(line(
        &theme,
        *log,
        &member.name,
        theme::of_seat(member.seat),
        " has left",
    ));
    Ok(())
}

fn age(
    time: Res<Time<Real>>,
    menu: Res<State<Menu>>,
    members: Query<(), With<Member>>,
    log: Single<&Children, With<Log>>,
    mut lines: Query<(&mut Line, &mut Node)>,
    mut commands: Commands,
) -> Result {
    let kept = if members.is_empty() { 0 } else { LINES };
    for (newer, entity) in log.iter().rev().enumerate() {
        let (mut line, node) = lines.get_mut(entity)?;
        line.0 += time.delta_secs();
        let shown = line.0 < SECONDS || matches!(**menu, Menu::Lobby | Menu::Chat);
        node.map_unchanged(|node| &mut node.display)
            .set_if_neq(if shown { Display::Flex } else { Display::None });
        if newer >= kept {
            commands.entity(entity).despawn();
        }
    }
    Ok(())
}
