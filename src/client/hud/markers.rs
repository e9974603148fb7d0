//! Words pinned to places in the cave: the names of those in sight, and what they point at.

use bevy::prelude::*;
use underhush_mixer::{Bus, synth::Clip};

use super::{plaque, rewrite, sheet};
use crate::{
    client::{
        audio::{Emitter, Speaking},
        scene::{Eye, Figure, Staging},
        screen::Screen,
        theme::{self, Theme},
    },
    protocol::{Dead, Member, Ping, Player, Seat},
    sim::{LocalPlayer, Terrain},
};

const NAMED_WITHIN: f32 = 14.0;
const OVER_THE_HELMET: f32 = 0.38;
/// A ping that is out of view keeps to this part of the screen, on the side to turn to.
const EDGE: f32 = 0.82;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<Add, Ping>, mut commands: Commands| {
        commands.spawn(Emitter::new(Clip::MenuChoose, -18.0).on(Bus::Interface));
    })
    .add_systems(OnEnter(Screen::Playing), spawn)
    .add_systems(Update, (name, point).in_set(Staging::Details));
}

#[derive(Component)]
struct NameTag(Seat);

#[derive(Component)]
struct PingTag(Seat);

fn spawn(theme: Res<Theme>, mut commands: Commands) {
    commands.spawn(sheet()).with_children(|sheet| {
        for seat in Seat::all() {
            sheet.spawn((NameTag(seat), tag(&theme, theme::of_seat(seat))));
            sheet.spawn((PingTag(seat), tag(&theme, theme::of_seat(seat))));
        }
    });
}

/// Words that are centred on wherever they are [`pin`]ned.
pub(super) fn tag(theme: &Theme, color: Color) -> impl Bundle + use<> {
    let centred = UiTransform::from_translation(Val2::percent(-50.0, -50.0));
    (theme.small("", color), plaque(default()), centred)
}

/// From -1 to 1 across the screen, if it is within `EDGE` of the middle.
pub(super) fn on_screen((camera, eye): (&Camera, &Transform), point: Vec3) -> Option<Vec2> {
    let ndc = camera.world_to_ndc(&(*eye).into(), point)?.xy();
    let is_ahead = eye.forward().dot(point - eye.translation) > 0.0;
    (is_ahead && ndc.abs().max_element() < EDGE).then_some(ndc)
}

pub(super) fn pin(text: Mut<Text>, mut node: Mut<Node>, shown: Option<(String, Vec2)>) {
    let Some((words, at)) = shown else {
        return rewrite(text, "");
    };
    rewrite(text, &words);
    (node.left, node.top) = (percent(50.0 + 50.0 * at.x), percent(50.0 - 50.0 * at.y));
}

fn name(
    terrain: Res<Terrain>,
    speaking: Res<Speaking>,
    view: Single<(&Camera, &Transform), With<Eye>>,
    members: Query<&Member>,
    players: Query<(&Player, &Figure), (Without<LocalPlayer>, Without<Dead>)>,
    figures: Query<&Transform>,
    mut tags: Query<(&NameTag, &mut Text, &mut Node)>,
) {
    let eye = view.1.translation;
    let tag = |seat| {
        let member = members.iter().find(|member| member.seat == seat)?;
        let (_, figure) = players.iter().find(|(player, _)| player.seat == seat)?;
        let head = figures.get(**figure).ok()?.translation;
        let in_sight = head.distance(eye) < NAMED_WITHIN && terrain.field.sees(eye, head);
        let at = on_screen(*view, head + Vec3::Y * OVER_THE_HELMET).filter(|_| in_sight)?;
        Some((speaking.label(member), at))
    };
    for (&NameTag(seat), text, node) in &mut tags {
        pin(text, node, tag(seat));
    }
}

fn point(
    view: Single<(&Camera, &Transform), With<Eye>>,
    members: Query<&Member>,
    pings: Query<&Ping>,
    mut tags: Query<(&PingTag, &mut Text, &mut Node)>,
) {
    let (_, eye) = *view;
    let tag = |seat| {
        let ping = pings.iter().find(|ping| ping.by == seat)?;
        let member = members.iter().find(|member| member.seat == seat);
        let offset = eye.rotation.inverse() * (ping.at - eye.translation);
        let side = offset.xy().normalize_or(Vec2::NEG_Y);
        let at = on_screen(*view, ping.at).unwrap_or(side / side.abs().max_element() * EDGE);
        let name = member.map_or("", |member| &member.name);
        Some((format!("◎ {name} {:.0} m", offset.length()), at))
    };
    for (&PingTag(seat), text, node) in &mut tags {
        pin(text, node, tag(seat));
    }
}
