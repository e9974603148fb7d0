//! Faults that do not stop the game are logged, and shown for a while in a corner.

use bevy::prelude::*;

use super::{
    screen::Screen,
    theme::{self, Layer, Theme, unit},
};

const SECONDS: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_corner).add_systems(
        Update,
        (
            show,
            expire.run_if(not(
                in_state(Screen::Boot).or_else(in_state(Screen::Loading))
            )),
        ),
    );
}

#[derive(Message)]
pub(super) struct Notice(String);

impl Notice {
    pub fn new(text: String) -> Self {
        warn!("{text}");
        Self(text)
    }
}

#[derive(Component)]
struct Corner;

#[derive(Component, Deref, DerefMut)]
struct Shown(Timer);

fn spawn_corner(mut commands: Commands) {
    commands.spawn((
        Corner,
        Layer::Notices.z(),
        Pickable::IGNORE,
        Node {
            position_type: PositionType::Absolute,
            top: unit(3),
            right: unit(3),
            max_width: vw(40),
            flex_direction: FlexDirection::Column,
            row_gap: unit(1),
            ..default()
        },
    ));
}

fn show(
    mut notices: MessageReader<Notice>,
    theme: Res<Theme>,
    corner: Single<Entity, With<Corner>>,
    mut commands: Commands,
) {
    for Notice(text) in notices.read() {
        commands.spawn((
            theme.small(text, theme::EMBER),
            Shown(Timer::from_seconds(SECONDS, TimerMode::Once)),
            ChildOf(*corner),
        ));
    }
}

fn expire(time: Res<Time<Real>>, mut shown: Query<(Entity, &mut Shown)>, mut commands: Commands) {
    for (entity, mut timer) in &mut shown {
        if timer.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        }
    }
}
