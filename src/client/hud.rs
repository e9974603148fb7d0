//! What is written over the cave in play.

mod advice;
mod belt;
mod captions;
mod crew;
mod guidance;
mod lesson;
mod loudness;
mod map;
mod markers;
mod objective;
mod plight;
mod reading;
mod vitals;

use bevy::{camera::visibility::VisibilitySystems, prelude::*};

pub(super) use self::{captions::Captioned, map::MapView};
use super::{
    menu::Menu,
    screen::Screen,
    theme::{self, Layer, rewrite, unit},
};

const PLAQUE_ALPHA: f32 = 0.88;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        belt::plugin,
        plight::plugin,
        captions::plugin,
        crew::plugin,
        lesson::plugin,
        loudness::plugin,
        map::plugin,
        markers::plugin,
        guidance::plugin,
        objective::plugin,
        reading::plugin,
        vitals::plugin,
    ))
    .add_systems(Update, hide_under_menus.run_if(state_changed::<Menu>))
    .add_systems(
        PostUpdate,
        hide_blank_plaques.before(VisibilitySystems::VisibilityPropagate),
    );
}

#[derive(Component)]
struct Hud;

#[derive(Component)]
struct Plaque;

/// A sheet over the whole window, for as long as the descent is played.
fn sheet() -> impl Bundle {
    (
        Hud,
        Node {
            justify_content: JustifyContent::Center,
            ..theme::whole_screen()
        },
        Layer::Hud.z(),
        Pickable::IGNORE,
        DespawnOnExit(Screen::Playing),
    )
}

fn hide_under_menus(menu: Res<State<Menu>>, mut sheets: Query<&mut Visibility, With<Hud>>) {
    for mut visibility in &mut sheets {
        *visibility = if menu.shows_hud() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        };
    }
}

/// Words over a dark patch, so that they can be read against rock in the full beam.
fn plaque(node: Node) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        padding: UiRect::axes(unit(1.4), unit(0.4)),
        border_radius: BorderRadius::all(unit(1)),
        ..node
    };
    (
        Plaque,
        node,
        TextLayout::new(Justify::Center, LineBreak::NoWrap),
        BackgroundColor(Color::BLACK.with_alpha(PLAQUE_ALPHA)),
    )
}

fn hide_blank_plaques(mut plaques: Query<(&Text, &mut Visibility), (With<Plaque>, Changed<Text>)>) {
    for (text, mut visibility) in &mut plaques {
        *visibility = if text.is_empty() {
            Visibility::Hidden
        } else {
            Visibility::Inherited
        };
    }
}
