//! Relics stand about a ruin, for anyone to pocket.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::Field;

use super::{Cave, CaveState, Keep, Populate, Terrain, TerrainChanged, Tick, tools::Tags};
use crate::protocol::{Loot, Noise, Relic, Sound};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(CaveState::Ready), set_out.in_set(Populate::Afresh))
        .keep::<Relic>("relic")
        .keep::<Footing>("footing")
        .add_observer(pocket)
        .add_systems(
            FixedUpdate,
            fall.run_if(on_message::<TerrainChanged>)
                .in_set(Tick::Stones),
        );
}

#[derive(EntityEvent)]
pub(super) struct Pocket {
    #[event_target]
    pub relic: Entity,
    pub player: Entity,
}

/// The rock under a relic, which may be the floor under the shelf that it stands on.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Footing(Vec3);

fn footing(at: Vec3, field: &Field) -> Vec3 {
    let below = field.raycast(at + Vec3::Y * 0.1, Vec3::NEG_Y, f32::INFINITY);
    below.map_or(at, |rock| rock.point)
}

fn set_out(cave: Res<Cave>, terrain: Res<Terrain>, mut tags: ResMut<Tags>, mut commands: Commands) {
    for relic in cave.ruin().iter().flat_map(|ruin| &ruin.furnishing.relics) {
        commands.spawn(standing(relic.variant, relic.at, &terrain.field, &mut tags));
    }
}

pub(super) fn standing(
    variant: u32,
    at: Vec3,
    field: &Field,
    tags: &mut Tags,
) -> impl Bundle + use<> {
    (
        Relic { variant },
        tags.fresh(),
        Footing(footing(at, field)),
        Transform::from_translation(at),
    )
}

fn pocket(
    pocket: On<Pocket>,
    relics: Query<&Transform, With<Relic>>,
    mut packs: Query<&mut Loot>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) -> Result {
    // Two may reach for it in one tick.
    if let Ok(relic) = relics.get(pocket.relic) {
        packs.get_mut(pocket.player)?.0 += 1;
        noises.write(Noise::at(relic.translation + Vec3::Y * 0.2, Sound::Relic));
        commands.entity(pocket.relic).despawn();
    }
    Ok(())
}

fn fall(terrain: Res<Terrain>, mut relics: Query<(&mut Transform, &mut Footing)>) {
    const UNDERMINED: f32 = 0.1;

    for (mut relic, mut stood_on) in &mut relics {
        if !terrain.field.is_rock(stood_on.0 - Vec3::Y * UNDERMINED) {
            stood_on.0 = footing(relic.translation, &terrain.field);
            relic.translation = stood_on.0;
        }
    }
}
