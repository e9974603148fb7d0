//! Keeps the terrain's water in step with the digging and the flood, and slows what falls into it.

mod flood;

use bevy::prelude::*;
use bevy_rapier3d::prelude::{PhysicsSet, Velocity};
use underhush_cave::water::Waters;

pub(crate) use self::flood::Tide;
use super::{Cave, CaveState, Terrain, TerrainChanged, Tick};
use crate::protocol::{Boulder, InCave, Mainstay, Noise, Sound};

/// The share of its speed that a loose thing loses in a second, as an exponent.
const DRAG: f32 = 5.0;
/// Slower than this, it makes no splash, and is left to come to rest.
const GENTLE: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(flood::plugin)
        .add_systems(OnEnter(CaveState::Ready), fill)
        .add_systems(
            FixedUpdate,
            (
                (follow, spring).chain().in_set(Tick::Input),
                resist.in_set(Tick::Bodies).before(PhysicsSet::SyncBackend),
            ),
        );
}

impl Terrain {
    fn set_waters(&mut self, waters: Waters) {
        self.acoustics.set_waters(&waters);
        self.waters = waters;
    }
}

fn fill(cave: Res<Cave>, tide: Tide, mut terrain: ResMut<Terrain>) {
    let waters = cave.waters.drained(&terrain.field);
    let table = tide.level();
    terrain.set_waters(Waters { table, ..waters });
}

// Nothing of it is replicated: it follows from the field and the flood's clock, which are.
fn follow(
    cave: Res<Cave>,
    tide: Tide,
    mut terrain: ResMut<Terrain>,
    mut changes: MessageReader<TerrainChanged>,
) {
    let breaches = changes
        .read()
        .filter(|change| cave.waters.is_touched_by(change));
    if breaches.count() > 0 {
        fill(cave, tide, terrain);
    } else if tide.level() != terrain.waters.table {
        let (table, waters) = (tide.level(), terrain.waters.clone());
        terrain.set_waters(Waters { table, ..waters });
    }
}

/// Water pours through each hole in the nest's roof, onto whatever has heaped up under it.
fn spring(cave: Res<Cave>, mainstays: Populated<&Mainstay>, mut terrain: ResMut<Terrain>) {
    let fallen = mainstays.iter().filter(|mainstay| mainstay.has_fallen());
    let cascades: Vec<_> = fallen
        .filter_map(|mainstay| Some(cave.pillar(mainstay)?.spring(&terrain.field)))
        .collect();
    if cascades != terrain.waters.cascades {
        let waters = terrain.waters.clone();
        terrain.set_waters(Waters { cascades, ..waters });
    }
}

fn resist(
    time: Res<Time>,
    terrain: Res<Terrain>,
    mut things: Query<(&Transform, &mut Velocity, Has<InCave>, Has<Boulder>)>,
    mut noises: MessageWriter<Noise>,
) {
    let (waters, seconds) = (&terrain.waters, time.delta_secs());
    for (thing, mut velocity, is_shared, is_boulder) in &mut things {
        let at = thing.translation;
        if velocity.linear.length() < GENTLE {
            continue;
        }
        if waters.is_under(at) {
            velocity.linear *= (-DRAG * seconds).exp();
        } else if is_shared && waters.is_under(at + velocity.linear * seconds) {
            let sound = if is_boulder {
                Sound::Splash
            } else {
                Sound::Plop
            };
            noises.write(Noise::at(at, sound));
        }
    }
}
