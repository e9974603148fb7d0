//! The typefaces and colours of everything written on screen.

use bevy::{
    prelude::*,
    text::{LetterSpacing, RemSize},
    ui::ValNum,
};

use super::{Settings, menu::Menu, scene::Presenter};
use crate::protocol::Seat;

/// Lamps are warm and minerals cold, on screen as in the cave.
pub(super) const BONE: Color = Color::srgb(0.87, 0.84, 0.77);
pub(super) const ASH: Color = Color::srgb(0.62, 0.6, 0.56);
pub(super) const EMBER: Color = Color::srgb(1.0, 0.72, 0.38);
pub(super) const ICE: Color = Color::srgb(0.56, 0.86, 0.96);
pub(super) const BLOOD: Color = Color::srgb(1.0, 0.42, 0.35);

/// Every screen is laid out for this many pixels, and scaled to the most that fits the window.
const PAGE: Vec2 = vec2(1280.0, 720.0);
/// A hundredth of the page's height.
pub(super) const UNIT: f32 = PAGE.y / 100.0;
/// The size of captions, in units.
pub(super) const ASIDE: f32 = 2.4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Theme>().add_systems(Update, fit);
}

pub(super) fn unit(count: impl ValNum) -> Val {
    px(UNIT * count.val_num_f32())
}

fn fit(
    settings: Res<Settings>,
    menu: Res<State<Menu>>,
    presenter: Single<&Camera, With<Presenter>>,
    scale: ResMut<UiScale>,
    rem: ResMut<RemSize>,
) {
    let window = presenter.logical_target_size().unwrap_or(PAGE);
    let most = (window / PAGE).min_element().max(0.1);
    scale.map_unchanged(|scale| &mut scale.0).set_if_neq(most);
    let percent = if menu.shows_hud() {
        settings.text_size
    } else {
        100
    };
    rem.map_unchanged(|rem| &mut rem.0)
        .set_if_neq(UNIT * f32::from(percent) / 100.0);
}

/// What is drawn over what, from back to front.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    Map = 1,
    Hud,
    Menu,
    Chat,
    Dialog,
    Curtain,
    Notices,
}

impl Layer {
    pub fn z(self) -> GlobalZIndex {
        GlobalZIndex(self as i32)
    }
}

#[derive(Resource)]
pub(super) struct Theme {
    serif: Handle<Font>,
    italic: Handle<Font>,
    sans: Handle<Font>,
}

impl FromWorld for Theme {
    fn from_world(world: &mut World) -> Self {
        let mut load = |bytes: &[u8]| world.add_asset(Font::from_bytes(bytes.to_vec()));
        Self {
            serif: load(dejavu::serif_condensed::regular()),
            italic: load(dejavu::serif_condensed::italic()),
            sans: load(dejavu::sans_condensed::regular()),
        }
    }
}

impl Theme {
    pub fn heading(&self, text: &str, size: f32) -> impl Bundle + use<> {
        (
            words(text, &self.serif, size, BONE),
            LetterSpacing::Px(size * 0.9),
        )
    }

    pub fn body(&self, text: &str, color: Color) -> impl Bundle + use<> {
        words(text, &self.serif, 2.9, color)
    }

    /// As [`body`](Self::body), for what may be long and have no space at which to wrap.
    pub fn typed_name(&self, text: &str) -> impl Bundle + use<> {
        let size = if text.chars().count() > 24 { 2.1 } else { 2.9 };
        (
            words(text, &self.serif, size, BONE),
            TextLayout::linebreak(LineBreak::WordOrCharacter),
        )
    }

    pub fn aside(&self, text: &str, color: Color) -> impl Bundle + use<> {
        words(text, &self.italic, ASIDE, color)
    }

    pub fn small(&self, text: &str, color: Color) -> impl Bundle + use<> {
        words(text, &self.sans, 2.1, color)
    }

    /// In the face that has arrows and keycaps.
    pub fn sign(&self, text: &str, color: Color) -> impl Bundle + use<> {
        words(text, &self.sans, 3.4, color)
    }

    /// Goes on from the [`small`](Self::small) text that is its parent.
    pub fn small_span(&self, text: &str, color: Color) -> impl Bundle + use<> {
        (TextSpan::new(text), font(&self.sans, 2.1), TextColor(color))
    }

    pub fn field_font(&self) -> TextFont {
        font(&self.serif, 2.9)
    }
}

/// A node that covers the window.
pub(super) fn whole_screen() -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..default()
    }
}

/// The same, with its children down the middle.
pub(super) fn centred_column() -> Node {
    Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        row_gap: unit(2),
        ..whole_screen()
    }
}

fn font(face: &Handle<Font>, size: f32) -> TextFont {
    TextFont::from(face).with_font_size(FontSize::Rem(size))
}

fn words(text: &str, face: &Handle<Font>, size: f32, color: Color) -> impl Bundle + use<> {
    (
        Text::new(text),
        font(face, size),
        TextColor(color),
        TextShadow {
            offset: Vec2::splat(1.0),
            color: Color::BLACK.with_alpha(0.8),
        },
        Pickable::IGNORE,
    )
}

/// Text is laid out again whenever it is written to.
pub(super) fn rewrite(mut text: Mut<Text>, words: &str) {
    if text.0 != words {
        words.clone_into(&mut text.0);
    }
}

/// The colour of a seat's helmet, lightened enough to be read.
pub(super) fn of_seat(seat: Seat) -> Color {
    let dye = LinearRgba::from_f32_array_no_alpha(underhush_art::crew::colour(seat.index()));
    Oklcha::from(dye).with_lightness(0.8).into()
}
