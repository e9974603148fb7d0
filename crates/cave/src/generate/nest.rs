//! The nest: a landing, and two tubes down to one great hall of pillars.

mod dressing;
mod plan;
mod rock;

use fearless_simd::Level;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Cave, Hall, Layout, Passage, PassageKind, Progress, Recipe, Stage, Stratum, curves::raised,
    noise::Noises, ore, progress::Stopwatch, random::Streams, regions,
};
use crate::{Material, water::Waters};
use dressing::Dresser;
use plan::Plan;

const VEINS: usize = 4;

pub fn nest(level: Level, recipe: &Recipe, progress: &Progress) -> Cave {
    let streams = Streams::new(recipe);
    let mut watch = Stopwatch::new(progress);

    let mut plan = watch.time(Stage::Plan, || Plan::draw(recipe.size, &streams));
    let mut volume = watch.time(Stage::Density, || {
        rock::hollow(level, recipe.size, &plan, &Noises::new(&streams))
    });
    // The collapses cut along lines that the automaton would move.
    watch.time(Stage::Automaton, || ());
    let outcrops = watch.time(Stage::Carving, || {
        volume.even_out();
        let floors = plan.tubes.iter().flat_map(|tube| plan.between_halls(tube));
        ore::seed_along(&mut volume, floors, VEINS, &streams)
    });
    watch.time(Stage::Ruin, || ());
    watch.time(Stage::Regions, || {
        let bearers = plan.pillars.iter().filter(|pillar| pillar.bears);
        let avens = bearers.map(|pillar| pillar.foot + Vec3::Y * 2.0 * pillar.height);
        let kept: Vec<_> = avens.chain([plan.lift.floor + Vec3::Y]).collect();
        regions::keep_only(&mut volume, &kept);
    });
    let field = watch.time(Stage::Chunks, || volume.to_field(Material::Basalt));
    let layout = watch.time(Stage::Dressing, || {
        (plan.pillars.iter_mut()).for_each(|pillar| pillar.measure(&field));
        let mut dresser = Dresser::new(&field, &plan, &streams);
        let passage = |tube: &Vec<Vec2>| Passage {
            kind: PassageKind::Tunnel,
            halls: [0, 1],
            floor: plan.between_halls(tube).collect(),
        };
        Layout {
            stratum: Stratum::Basalt,
            lift: plan.lift.floor,
            lift_top: plan.lift.top,
            lift_facing: plan.lift.facing,
            pockets: Vec::new(),
            halls: halls(&plan),
            passages: plan.tubes.iter().map(passage).collect(),
            lair: plan.on_floor(plan.middle),
            ruin: None,
            dressing: dresser.dressing(),
            veins: ore::veins(&field, &outcrops),
            waters: Waters::NONE,
            pillars: plan.pillars.clone(),
            remains: dresser.remains(),
            shrouds: dresser.shrouds(),
        }
    });
    Cave {
        field,
        layout,
        seconds: watch.finish(),
    }
}

fn halls(plan: &Plan) -> Vec<Hall> {
    let landing = Hall {
        floor: plan.on_floor(plan.landing + 2.0 * plan.lift.facing.xz()),
        radius: plan::LANDING_RADIUS,
        height: plan::LANDING_HEIGHT,
        landmark: plan.lift.floor + Vec3::Y * plan::LANDING_HEIGHT,
    };
    let great = Hall {
        floor: plan.on_floor(plan.middle),
        radius: plan::RADIUS,
        height: plan::VAULT - plan::LOWEST,
        landmark: raised(plan.middle, plan::VAULT),
    };
    vec![landing, great]
}
