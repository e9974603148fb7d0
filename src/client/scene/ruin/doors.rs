//! A door's two leaves swing on their hinges.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use underhush_cave::ruins::OPENING;

use super::Within;
use crate::{
    client::scene::{Art, FigureOf, Staging, gear::Gear},
    protocol::Door,
    sim::Cave,
};

/// The share of their travel that the leaves make in a second.
const SPEED: f32 = 1.8;
/// Wide open, they stop short of the jambs.
const WIDEST: f32 = 0.94 * FRAC_PI_2;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(hang)
        .add_systems(Update, swing.in_set(Staging::Details));
}

/// On a door, how far open it is shown, from 0 to 1.
#[derive(Component)]
pub(super) struct Swung(f32);

impl Swung {
    pub fn is_shut(&self) -> bool {
        self.0 == 0.0
    }
}

#[derive(Component)]
struct Leaf {
    door: Entity,
    /// -1 for the left one, and 1 for the right.
    side: f32,
}

fn hang(
    add: On<Add, Door>,
    art: Res<Art>,
    cave: Res<Cave>,
    doors: Query<&Door>,
    mut commands: Commands,
) -> Result {
    let door = doors.get(add.entity)?;
    let doorway = cave
        .ruin()
        .and_then(|ruin| ruin.plan.doorways.get(usize::from(door.doorway)))
        .ok_or("a door hangs in no doorway")?;
    let leaf = |side: f32| {
        let hinge = Transform::from_xyz(side * OPENING.x / 2.0, 0.0, 0.0);
        (
            Leaf {
                door: add.entity,
                side,
            },
            art.prop(Gear::DoorLeaf),
            hinge,
        )
    };
    commands.entity(add.entity).insert(Swung(door.open.into()));
    commands.spawn((
        FigureOf(add.entity),
        Within(vec![Some(doorway.room), doorway.beyond]),
        children![leaf(-1.0), leaf(1.0)],
    ));
    Ok(())
}

fn swing(
    time: Res<Time>,
    mut doors: Query<(&Door, &mut Swung)>,
    mut leaves: Query<(&Leaf, &mut Transform)>,
) -> Result {
    for (door, mut swung) in &mut doors {
        let step = if door.open { SPEED } else { -2.0 * SPEED };
        swung.0 = (swung.0 + step * time.delta_secs()).clamp(0.0, 1.0);
    }
    for (leaf, pose) in &mut leaves {
        let angle = WIDEST * EaseFunction::QuadraticOut.sample_clamped(doors.get(leaf.door)?.1.0);
        let turn = if leaf.side < 0.0 { angle } else { PI - angle };
        pose.map_unchanged(|pose| &mut pose.rotation)
            .set_if_neq(Quat::from_rotation_y(turn));
    }
    Ok(())
}
