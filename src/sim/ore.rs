//! Ore that is broken out of the rock goes into the nearest pack.

use bevy::prelude::*;
use underhush_cave::CELL;

use super::{TerrainChanged, Tick, Tuning};
use crate::protocol::{Free, Noise, Ore, Sound};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, gather.in_set(Tick::Verdict));
}

fn gather(
    tuning: Res<Tuning>,
    mut changes: MessageReader<TerrainChanged>,
    mut miners: Query<(&Transform, &mut Ore), Free>,
    mut noises: MessageWriter<Noise>,
) {
    let rules = &tuning.ore;
    for change in changes.read().filter(|change| change.ore > 0.0) {
        let at = (change.min + change.max).as_vec3() * CELL / 2.0;
        let gap = |eye: &Transform| eye.translation.distance(at);
        let near = miners
            .iter_mut()
            .filter(|(eye, _)| gap(eye) < rules.gathered_within);
        if let Some((eye, mut pack)) = near.min_by(|a, b| gap(a.0).total_cmp(&gap(b.0))) {
            let grams = (change.ore * rules.kilograms_per_cubic_metre * 1e3) as u32;
            pack.0 = pack
                .0
                .saturating_add(grams)
                .min(rules.most_kilograms * 1000);
            noises.write(Noise::at(*eye * vec3(0.0, -0.3, -0.3), Sound::Ore));
        }
    }
}
