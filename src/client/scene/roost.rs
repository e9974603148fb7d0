//! The roosts' clutches, which unfold as they wake, and take wing as they shriek.

use bevy::{mesh::skinning::SkinnedMesh, prelude::*};
use underhush_art::roost::{Clutch, FLIGHT_SECONDS};

use super::{
    Art, Eye, Staging,
    skin::{self, BodyOf},
};
use crate::{protocol::Roost, sim::Terrain};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(spawn)
        .add_systems(Update, pose.in_set(Staging::Details));
}

/// On a roost's mesh.
#[derive(Component, Default)]
struct Hangers {
    clutch: Option<Clutch>,
    alarm: f32,
    /// Seconds since they took wing, or 0 while they hang.
    flown: f32,
}

fn spawn(add: On<Add, Roost>, art: Res<Art>, mut commands: Commands) {
    art.roost
        .embody(add.entity, &art, &mut commands)
        .insert(Hangers::default());
}

fn pose(
    time: Res<Time>,
    terrain: Res<Terrain>,
    eye: Single<&GlobalTransform, With<Eye>>,
    roosts: Query<&Roost>,
    mut clutches: Query<(&mut Hangers, &BodyOf, &SkinnedMesh)>,
    mut transforms: Query<&mut Transform>,
) -> Result {
    for (hangers, subject, skin) in &mut clutches {
        let Hangers {
            clutch,
            alarm,
            flown,
        } = hangers.into_inner();
        let at = transforms.get(subject.0)?.translation;
        if clutch.is_some() && at.distance(eye.translation()) > skin::POSED_WITHIN {
            continue;
        }
        let roost = *roosts.get(subject.0)?;
        let is_flying = roost == Roost::Shrieking || *flown > 0.0;
        *flown = if is_flying && *flown < FLIGHT_SECONDS {
            *flown + time.delta_secs()
        } else {
            0.0
        };
        let wanted = match roost {
            Roost::Asleep => 0.0,
            Roost::Stirring => 0.55,
            Roost::Shrieking => 1.0,
        };
        alarm.smooth_nudge(&wanted, 4.0, time.delta_secs());
        let clutch = clutch.get_or_insert_with(|| Clutch::new(at.x.to_bits(), at, &terrain.field));
        skin::pose(
            skin,
            &clutch.pose(time.elapsed_secs_wrapped(), *alarm, *flown),
            &mut transforms,
        )?;
    }
    Ok(())
}
