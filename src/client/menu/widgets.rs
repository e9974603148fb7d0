//! The pieces that menus are made of.

use bevy::{
    ecs::system::IntoObserverSystem,
    input_focus::{
        FocusCause, InputFocus,
        tab_navigation::{TabGroup, TabIndex},
    },
    prelude::*,
    ui_widgets::{Activate, Button, observe},
};
use underhush_mixer::{Bus, synth::Clip};

use super::Menu;
use crate::{
    client::{
        audio::Emitter,
        theme::{self, Layer, Theme, unit},
    },
    net::{Parted, Parting},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(focus_under_pointer)
        .add_observer(|_: On<Activate>, mut commands: Commands| {
            commands.spawn(Emitter::new(Clip::MenuChoose, -16.0).on(Bus::Interface));
        })
        .add_systems(Update, mark_focus.run_if(resource_changed::<InputFocus>));
}

/// A line of a menu that can take the focus.
#[derive(Component)]
struct Row;

/// A [`Row`] with others beside it.
#[derive(Component)]
pub(super) struct Chip;

/// A column down the left of the window, which fades into the cave on its right.
pub(super) fn page(menu: Menu) -> impl Bundle {
    let shade = |alpha, at| ColorStop::percent(Color::BLACK.with_alpha(alpha), at);
    let far_side: f32 = match menu {
        Menu::Title
        | Menu::Single
        | Menu::Stall
        | Menu::Shaft
        | Menu::Epilogue
        | Menu::Settings
        | Menu::Picture
        | Menu::Brightness
        | Menu::Welcome => 0.0,
        Menu::Keys | Menu::Buttons => 0.92,
        _ => 0.8,
    };
    // Blending is linear and the eye is not, so even steps would look like an edge.
    let fade = (0..=8).map(|step| {
        let light = 0.06f32.sqrt().lerp(
            (1.0 - far_side).sqrt(),
            EaseFunction::SmoothStep.sample_clamped(step as f32 / 8.0),
        );
        shade(1.0 - light * light, 34 + 5 * step)
    });
    (
        DespawnOnExit(menu),
        Layer::Menu.z(),
        TabGroup::new(0),
        Node {
            flex_direction: FlexDirection::Column,
            justify_content: JustifyContent::Center,
            align_items: AlignItems::Start,
            padding: UiRect::left(vw(7)),
            row_gap: unit(0.6),
            ..theme::whole_screen()
        },
        BackgroundGradient::from(LinearGradient::to_right(
            [shade(0.97, 0)].into_iter().chain(fade).collect(),
        )),
    )
}

pub(super) fn gap(height: f32) -> Node {
    Node {
        height: unit(height),
        ..default()
    }
}

pub(super) fn row() -> impl Bundle {
    (
        Row,
        Node {
            width: unit(52),
            justify_content: JustifyContent::SpaceBetween,
            align_items: AlignItems::Center,
            padding: UiRect::axes(unit(1.8), unit(0.7)),
            border: UiRect::left(unit(0.35)),
            ..default()
        },
    )
}

pub(super) fn focusable_row() -> impl Bundle {
    (row(), Button, TabIndex(0))
}

pub(super) fn button<S, M>(theme: &Theme, label: &str, pressed: S) -> impl Bundle + use<S, M>
where
    S: IntoObserverSystem<Activate, (), M> + Send + Sync,
    M: Send + Sync + 'static,
{
    (
        focusable_row(),
        observe(pressed),
        children![theme.body(label, theme::BONE)],
    )
}

/// A small button, several of which fit on a line.
pub(super) fn chip<S, M>(theme: &Theme, label: &str, pressed: S) -> impl Bundle + use<S, M>
where
    S: IntoObserverSystem<Activate, (), M> + Send + Sync,
    M: Send + Sync + 'static,
{
    let node = Node {
        padding: UiRect::axes(unit(1), unit(0.4)),
        border: UiRect::bottom(unit(0.25)),
        ..default()
    };
    (
        (Row, Chip),
        node,
        Button,
        TabIndex(0),
        observe(pressed),
        children![theme.small(label, theme::BONE)],
    )
}

/// Small print, as wide as the rows.
pub(super) fn note(theme: &Theme, text: &str, color: Color) -> impl Bundle + use<> {
    let node = Node {
        width: unit(54),
        margin: UiRect::left(unit(2.15)),
        ..default()
    };
    (theme.small(text, color), node)
}

/// A passage of the story, as wide as the rows.
pub(super) fn prose(theme: &Theme, text: &str) -> impl Bundle + use<> {
    let node = Node {
        width: unit(56),
        margin: UiRect::left(unit(2.15)),
        ..default()
    };
    (theme.aside(text, theme::BONE), node)
}

/// A column down the right of a page.
pub(super) fn side_panel() -> Node {
    Node {
        position_type: PositionType::Absolute,
        top: unit(13),
        right: vw(4),
        width: vw(48),
        flex_direction: FlexDirection::Column,
        row_gap: unit(0.6),
        ..default()
    }
}

/// An observer that runs a system.
pub(super) fn run<S, M>(system: S) -> impl Fn(On<Activate>, Commands)
where
    S: IntoSystem<(), (), M> + Copy + Send + Sync + 'static,
    M: 'static,
{
    move |_, mut commands| commands.run_system_cached(system)
}

/// Leaves the descent and the crew, for the title.
pub(super) fn leave(_: On<Activate>, mut commands: Commands) {
    commands.trigger(Parted(Parting::Left));
}

/// An observer that opens `menu`.
pub(super) fn open(menu: Menu) -> impl Fn(On<Activate>, ResMut<NextState<Menu>>) {
    move |_, mut next| next.set(menu)
}

pub(super) fn quit(_: On<Activate>, mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}

fn focus_under_pointer(
    moved: On<Pointer<Move>>,
    buttons: Query<(), With<Button>>,
    mut focus: ResMut<InputFocus>,
) {
    if buttons.contains(moved.entity) && focus.get() != Some(moved.entity) {
        focus.set(moved.entity, FocusCause::Navigated);
    }
}

fn mark_focus(
    focus: Res<InputFocus>,
    mut marked: Local<Option<Entity>>,
    mut rows: Query<(Entity, &Children, &mut BorderColor, &mut BackgroundColor), With<Row>>,
    mut commands: Commands,
) {
    for (row, parts, mut border, mut background) in &mut rows {
        let focused = focus
            .get()
            .is_some_and(|focus| focus == row || parts.contains(&focus));
        *border = BorderColor::all(if focused { theme::EMBER } else { Color::NONE });
        background.0 = theme::EMBER.with_alpha(if focused { 0.025 } else { 0.0 });
        if focused && marked.replace(row) != Some(row) {
            commands.spawn(Emitter::new(Clip::MenuMove, -12.0).on(Bus::Interface));
        }
    }
}
