//! The crosshair, and gauges that show only while they have something to say.

use bevy::prelude::*;

use super::{markers::on_screen, rewrite, sheet};
use crate::{
    client::{
        input::{Control, Prompts},
        scene::{Eye, Shoulder, Staging},
        screen::Screen,
        theme::{self, Theme, unit},
    },
    protocol::{Carrying, Clay, Health, InHand, Loot, Lungs, Motion, Ore, Tool},
    sim::{LocalPlayer, Terrain},
};

const BREATH: Color = Color::srgb(0.45, 0.72, 0.85);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn)
        .add_systems(
            Update,
            (fill_gauges, count_clay, count_finds, bleed).run_if(in_state(Screen::Playing)),
        )
        .add_systems(Update, aim.in_set(Staging::Details));
}

#[derive(Component, Clone, Copy)]
enum Gauge {
    Health,
    Stamina,
    Breath,
}

#[derive(Component)]
struct Crosshair;

#[derive(Component)]
struct ClayCount;

#[derive(Component)]
struct FindsCount;

/// Darkens the edges of the view as health goes.
#[derive(Component)]
struct Blood;

fn spawn(theme: Res<Theme>, mut commands: Commands) {
    let crosshair = (
        Crosshair,
        Node {
            width: unit(0.45),
            height: unit(0.45),
            align_self: AlignSelf::Center,
            border_radius: BorderRadius::MAX,
            ..default()
        },
        BackgroundColor(theme::BONE.with_alpha(0.45)),
    );
    let gauge = |gauge, name, color| {
        (
            gauge,
            Node {
                flex_direction: FlexDirection::Column,
                ..default()
            },
            children![
                theme.small(name, theme::ASH),
                (
                    Node {
                        height: unit(0.45),
                        ..default()
                    },
                    BackgroundColor(color)
                )
            ],
        )
    };
    let corner = (
        Node {
            position_type: PositionType::Absolute,
            left: unit(4),
            bottom: unit(7.5),
            flex_direction: FlexDirection::ColumnReverse,
            row_gap: unit(1),
            ..default()
        },
        children![
            (ClayCount, theme.small("", theme::ASH)),
            (FindsCount, theme.small("", theme::EMBER)),
            gauge(Gauge::Health, "health", theme::BLOOD),
            gauge(Gauge::Stamina, "stamina", theme::BONE),
            gauge(Gauge::Breath, "breath", BREATH),
        ],
    );
    commands.spawn((
        sheet(),
        children![
            (Blood, theme::whole_screen(), Visibility::Hidden),
            crosshair,
            corner
        ],
    ));
}

/// From over the shoulder, the head does not look at the middle of the view.
fn aim(
    shoulder: Res<Shoulder>,
    terrain: Res<Terrain>,
    view: Single<(&Camera, &Transform), With<Eye>>,
    crosshair: Single<&mut UiTransform, With<Crosshair>>,
) {
    const FARTHEST: f32 = 20.0;

    let head = shoulder.head(view.1);
    let wall = terrain
        .field
        .raycast(head.translation, *head.forward(), FARTHEST);
    let point = head * (Vec3::NEG_Z * wall.map_or(FARTHEST, |wall| wall.distance));
    let at = on_screen(*view, point)
        .filter(|_| head != *view.1)
        .unwrap_or_default();
    crosshair
        .into_inner()
        .map_unchanged(|crosshair| &mut crosshair.translation)
        .set_if_neq(Val2::new(Val::Vw(50.0 * at.x), Val::Vh(-50.0 * at.y)));
}

fn fill_gauges(
    player: Single<(&Health, &Motion, &Lungs), With<LocalPlayer>>,
    mut gauges: Query<(&Gauge, &mut Node, &Children)>,
    mut bars: Query<&mut Node, Without<Gauge>>,
) -> Result {
    let (health, body, lungs) = *player;
    for (gauge, node, parts) in &mut gauges {
        let level = match gauge {
            Gauge::Health => **health,
            Gauge::Stamina => body.stamina,
            Gauge::Breath => f32::from(lungs.0) / f32::from(Lungs::FULL.0),
        };
        let display = if level < 1.0 {
            Display::Flex
        } else {
            Display::None
        };
        node.map_unchanged(|node| &mut node.display)
            .set_if_neq(display);
        bars.get_mut(parts[1])?
            .map_unchanged(|bar| &mut bar.width)
            .set_if_neq(unit(22.0 * level));
    }
    Ok(())
}

fn count_clay(
    prompts: Prompts,
    player: Single<(&Clay, &InHand, Has<Carrying>), With<LocalPlayer>>,
    text: Single<&mut Text, With<ClayCount>>,
) {
    let (clay, hand, is_carrying) = *player;
    let words = match clay.floor() {
        _ if is_carrying || hand.tool != Tool::Pick => String::new(),
        0.0 => String::new(),
        lumps => format!("{} place clay ×{lumps}", prompts.key(Control::Clay)),
    };
    rewrite(text.into_inner(), &words);
}

fn count_finds(
    pack: Single<(&Loot, &Ore), With<LocalPlayer>>,
    text: Single<&mut Text, With<FindsCount>>,
) {
    let words = match (pack.0.0, pack.1.kilograms()) {
        (0, 0) => String::new(),
        (relics, 0) => format!("relics {relics}"),
        (0, ore) => format!("ore {ore} kg"),
        (relics, ore) => format!("relics {relics}    ore {ore} kg"),
    };
    rewrite(text.into_inner(), &words);
}

fn bleed(
    health: Single<&Health, (With<LocalPlayer>, Changed<Health>)>,
    blood: Single<Entity, With<Blood>>,
    mut commands: Commands,
) {
    let stain = Color::srgba(0.25, 0.0, 0.0, 0.7 * (1.0 - health.0).powi(2));
    let stops = vec![
        ColorStop::percent(stain.with_alpha(0.0), 55),
        ColorStop::percent(stain, 100),
    ];
    commands.entity(*blood).insert((
        BackgroundGradient::from(RadialGradient::new(
            UiPosition::CENTER,
            RadialGradientShape::FarthestCorner,
            stops,
        )),
        if health.0 < 1.0 {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        },
    ));
}
