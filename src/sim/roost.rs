//! Roosts hang from low roofs, in and about the halls. Light makes them stir, and then shriek.

use bevy::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{Cave, CaveState, Keep, Populate, Terrain, Tick, Tuning, descent::luck};
use crate::protocol::{Dead, Descent, Lamp, Noise, Roost, Sound, Thrown};

/// The roofs that they like, in metres above the floor.
const HEIGHTS: std::ops::Range<f32> = 2.6..5.5;
/// The cosine of the angle within which a lamp's beam is bright.
const BEAM: f32 = 0.8;
/// The share of the way to a shriek at which they are heard to stir.
const STIRRING: f32 = 0.15;
/// Alarm ebbs this many times more slowly than it builds.
const EBB: f32 = 2.0;
const SHRIEK_SECONDS: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(CaveState::Ready), spawn.in_set(Populate::Afresh))
        .keep::<Roost>("roost")
        .register_required_components::<Roost, Alarm>()
        .add_systems(FixedUpdate, startle.in_set(Tick::Creatures));
}

#[derive(Component, Default)]
struct Alarm {
    /// They shriek at 1.
    level: f32,
    /// The game time of their last shriek.
    shrieked: Option<f32>,
}

fn spawn(
    cave: Res<Cave>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    descent: Single<&Descent>,
    mut commands: Commands,
) {
    const TRIES: usize = 60;

    if tuning.menace(descent.difficulty).is_none() {
        return;
    }
    let mut random = Pcg32::seed_from_u64(luck(&descent, "roosts"));
    for hall in cave.halls.iter().skip(1) {
        if random.random::<f32>() > tuning.roost.share_of_halls {
            continue;
        }
        let perch = (0..TRIES).find_map(|_| {
            let aside = Circle::new(1.5 * hall.radius).sample_interior(&mut random);
            let floor = terrain
                .navigation
                .nearest(hall.floor + vec3(aside.x, 0.0, aside.y))?;
            let roof = terrain
                .field
                .raycast(floor + Vec3::Y, Vec3::Y, HEIGHTS.end)?;
            (HEIGHTS.contains(&(roof.point.y - floor.y)) && roof.normal.y < -0.85)
                .then_some(roof.point)
        });
        if let Some(perch) = perch {
            commands.spawn((Roost::default(), Transform::from_translation(perch)));
        }
    }
}

fn startle(
    time: Res<Time>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    mut roosts: Query<(Entity, &mut Roost, &mut Alarm, &Transform)>,
    lamps: Query<(&Lamp, &Transform), Without<Dead>>,
    thrown: Query<(&Thrown, &Transform)>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let (rules, now) = (&tuning.roost, time.elapsed_secs());
    for (entity, mut roost, mut alarm, perch) in &mut roosts {
        let at = perch.translation - Vec3::Y * 0.4;
        let reaches = |light: &Transform| {
            light.translation.distance(at) < rules.range
                && terrain.field.sees(light.translation, at)
        };
        let is_aimed = |eye: &Transform| {
            (at - eye.translation)
                .normalize_or_zero()
                .dot(*eye.forward())
                > BEAM
        };
        let is_lit = lamps
            .iter()
            .any(|(lamp, eye)| lamp.lit && is_aimed(eye) && reaches(eye))
            || thrown
                .iter()
                .any(|(thing, light)| *thing == Thrown::Flare && reaches(light));
        let since = alarm.shrieked.map_or(f32::INFINITY, |then| now - then);
        let rate = if is_lit && since > rules.rest {
            1.0
        } else {
            -EBB.recip()
        };
        alarm.level = (alarm.level + rate * time.delta_secs() / rules.tolerance).max(0.0);

        let is_homeless = !terrain.field.is_rock(perch.translation + Vec3::Y * 0.3);
        let state = match alarm.level {
            _ if since < SHRIEK_SECONDS || is_homeless => Roost::Shrieking,
            1.0.. => {
                *alarm = Alarm {
                    level: 0.0,
                    shrieked: Some(now),
                };
                Roost::Shrieking
            }
            STIRRING.. => Roost::Stirring,
            _ => Roost::Asleep,
        };
        if roost.set_if_neq(state) && state != Roost::Asleep {
            let sound = if state == Roost::Stirring {
                Sound::RoostRustle
            } else {
                Sound::RoostShriek
            };
            noises.write(Noise::at(at, sound));
        }
        if is_homeless {
            commands.entity(entity).despawn();
        }
    }
}
