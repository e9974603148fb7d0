//! The bolt gun: true from the shoulder, wild from the hip, and heard through the whole cave.

use bevy::prelude::*;

use super::Wield;
use crate::{
    protocol::{InHand, Kit, Mark, Noise, Sound, Tool},
    sim::{
        Terrain, Tick, Tuning,
        flesh::{Flesh, Struck, Weapon},
    },
};

const RANGE: f32 = 45.0;
/// The golden angle, so that one shot after another strays a different way.
const STRAY_TURN: f32 = 2.4;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(fire)
        .add_systems(FixedUpdate, cock.in_set(Tick::Verdict));
}

/// On a player, counts down to when the next bolt is heard to go in.
#[derive(Component, Deref, DerefMut)]
struct Reloading(Timer);

fn fire(
    wield: On<Wield>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    flesh: Flesh,
    mut players: Query<(&mut Kit, &InHand)>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) -> Result {
    if wield.tool != Tool::Gun {
        return Ok(());
    }
    let (mut kit, hand) = players.get_mut(wield.player)?;
    kit.spend(Tool::Gun);
    let stray = Vec2::from_angle(STRAY_TURN * f32::from(kit.uses(Tool::Gun)))
        * if hand.raised {
            0.0
        } else {
            tuning.tools.hip_spread
        };
    let ray = Ray3d::new(
        wield.eye.translation,
        Dir3::new(wield.eye.rotation * stray.extend(-1.0))?,
    );
    noises.write(Noise::at(ray.origin, Sound::Gun));
    if kit.uses(Tool::Gun) > 0 {
        commands
            .entity(wield.player)
            .insert(Reloading(Timer::from_seconds(
                tuning.tools.reload / 2.0,
                TimerMode::Once,
            )));
    }

    let rock = terrain.field.raycast(ray.origin, *ray.direction, RANGE);
    let clear = rock.map_or(RANGE, |rock| rock.distance);
    let doors = terrain
        .doors
        .iter()
        .filter_map(|door| door.cast(ray.origin, *ray.direction, clear));
    let door = doors.min_by(f32::total_cmp);
    if let Some(creature) = flesh.along(ray, door.unwrap_or(clear)) {
        commands.trigger(Struck {
            creature,
            by: Weapon::Bolt,
            along: *ray.direction,
        });
    } else if let Some(metres) = door {
        noises.write(Noise::at(ray.get_point(metres - 0.3), Sound::Bolt));
    } else if let Some(rock) = rock {
        noises.write(Noise::at(rock.point + rock.normal * 0.15, Sound::Bolt));
        commands.spawn((
            Mark::Bolt,
            Transform::from_translation(rock.point).looking_to(ray.direction, Vec3::Y),
        ));
    }
    Ok(())
}

fn cock(
    time: Res<Time>,
    mut players: Query<(&mut Reloading, &Transform)>,
    mut noises: MessageWriter<Noise>,
) {
    for (mut reloading, eye) in &mut players {
        if reloading.tick(time.delta()).just_finished() {
            noises.write(Noise::at(*eye * vec3(0.1, -0.2, -0.2), Sound::GunCock));
        }
    }
}
