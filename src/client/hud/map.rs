//! The echo map, which turns with the player's head. The game goes on behind it.

use std::f32::consts::FRAC_PI_2;

use bevy::{
    camera::RenderTarget, core_pipeline::tonemapping::Tonemapping, light::cluster::ClusterConfig,
    prelude::*, render::render_resource::TextureFormat,
};

use super::{
    markers::{on_screen, pin, tag},
    plaque, rewrite, sheet,
};
use crate::{
    client::{
        Aim,
        input::{Control, Prompts},
        scene::{CHART_LAYER, Canvas, Charted, Staging},
        screen::Screen,
        theme::{self, Layer, Theme, unit},
    },
    protocol::{Cage, Dead, Gaze, Member, Player, Seat},
    sim::LocalPlayer,
};

/// How far below the player's own gaze the map is looked at, in radians.
const TILT: f32 = 0.85;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MapView>()
        .add_systems(OnExit(Screen::Playing), |mut view: ResMut<MapView>| {
            *view = MapView::Shut;
        })
        .add_systems(
            Update,
            (
                unfold.run_if(resource_changed::<MapView>),
                turn,
                label,
                advise,
            )
                .chain()
                .in_set(Staging::Details),
        );
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(in crate::client) enum MapView {
    #[default]
    Shut,
    Near,
    Whole,
}

impl MapView {
    pub fn next(self) -> Self {
        match self {
            Self::Shut => Self::Near,
            Self::Near => Self::Whole,
            Self::Whole => Self::Shut,
        }
    }

    fn metres(self) -> f32 {
        if self == Self::Whole { 210.0 } else { 70.0 }
    }
}

#[derive(Component, Default)]
struct MapPart;

/// The camera, with how far it is from the player.
#[derive(Component)]
#[require(MapPart)]
struct Surveyor(f32);

#[derive(Component, Clone, Copy)]
enum Landmark {
    Player(Seat),
    Lift(Cage),
}

#[derive(Component)]
struct Legend;

fn unfold(
    view: Res<MapView>,
    theme: Res<Theme>,
    canvas: Res<Canvas>,
    cages: Query<&Cage>,
    parts: Query<Entity, With<MapPart>>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    if *view == MapView::Shut {
        return parts
            .iter()
            .for_each(|part| commands.entity(part).despawn());
    } else if !parts.is_empty() {
        return;
    }
    let size = images.get(&**canvas).map_or(UVec2::ONE, Image::size);
    let paper = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
    let paper = images.add(paper);
    commands.spawn((
        Surveyor(view.metres()),
        DespawnOnExit(Screen::Playing),
        Camera3d::default(),
        Camera {
            order: -2,
            clear_color: Color::linear_rgba(0.0, 0.001, 0.002, 0.985).into(),
            ..default()
        },
        RenderTarget::from(paper.clone()),
        CHART_LAYER,
        (Msaa::Sample4, Tonemapping::None, ClusterConfig::Single),
    ));
    let corner = Node {
        top: unit(3),
        right: unit(3),
        ..default()
    };
    let picture = ImageNode::new(paper).with_mode(NodeImageMode::Stretch);
    commands
        .spawn((MapPart, sheet(), picture))
        .insert(Layer::Map.z())
        .with_children(|sheet| {
            for &cage in &cages {
                sheet.spawn((Landmark::Lift(cage), tag(&theme, theme::EMBER)));
            }
            for seat in Seat::all() {
                sheet.spawn((Landmark::Player(seat), tag(&theme, theme::of_seat(seat))));
            }
            sheet.spawn((Legend, theme.small("", theme::BONE), plaque(corner)));
        });
}

fn turn(
    time: Res<Time>,
    view: Res<MapView>,
    aim: Res<Aim>,
    player: Single<&Transform, With<LocalPlayer>>,
    surveyor: Single<(&mut Surveyor, &mut Transform), Without<LocalPlayer>>,
) {
    let (mut surveyor, mut camera) = surveyor.into_inner();
    surveyor
        .0
        .smooth_nudge(&view.metres(), 10.0, time.delta_secs());
    let gaze = Gaze {
        pitch: (aim.pitch - TILT).clamp(-FRAC_PI_2, 0.0),
        ..**aim
    };
    camera.rotation = gaze.rotation();
    camera.translation = player.translation + camera.back() * surveyor.0;
}

fn label(
    charted: Res<Charted>,
    view: Single<(&Camera, &Transform), With<Surveyor>>,
    own: Single<(&Player, &Transform), With<LocalPlayer>>,
    members: Query<&Member>,
    players: Query<(&Player, &Transform), Without<Dead>>,
    cages: Query<(&Cage, &Transform)>,
    mut tags: Query<(&Landmark, &mut Text, &mut Node)>,
) {
    let (own, here) = (own.0.seat, own.1.translation);
    let place = |landmark| match landmark {
        Landmark::Player(seat) if seat == own => Some(("▲".to_owned(), here)),
        Landmark::Player(seat) => {
            let member = members.iter().find(|member| member.seat == seat)?;
            let (_, eye) = players.iter().find(|(player, _)| player.seat == seat)?;
            Some((format!("● {}", member.name), eye.translation))
        }
        Landmark::Lift(wanted) => {
            let (_, deck) = cages.iter().find(|(cage, _)| **cage == wanted)?;
            let at = deck.translation + Vec3::Y * 1.6;
            (wanted == Cage::FIRST || charted.holds(at)).then(|| ("⌂ Lift".to_owned(), at))
        }
    };
    for (&landmark, text, node) in &mut tags {
        let shown = place(landmark).and_then(|(name, at)| {
            let level = match at.y - here.y {
                rise @ 4.0.. => format!(", {rise:.0} m up"),
                rise @ ..-4.0 => format!(", {:.0} m down", -rise),
                _ => String::new(),
            };
            Some((name + &level, on_screen(*view, at)?))
        });
        pin(text, node, shown);
    }
}

fn advise(prompts: Prompts, view: Res<MapView>, text: Single<&mut Text, With<Legend>>) {
    let next = if *view == MapView::Near {
        "Zoom out"
    } else {
        "Close"
    };
    let [call, knock, map] =
        [Control::Call, Control::Knock, Control::Map].map(|control| prompts.key(control));
    let words = format!(
        "Calls {call} and knocks {knock} fill it in\nAmber is above you, and dark blue below\n{map} {next}"
    );
    rewrite(text.into_inner(), &words);
}
