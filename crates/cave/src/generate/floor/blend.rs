//! Blending the floors of the halls and passages near each column into one.

use fearless_simd::{Level, dispatch, prelude::*};
use glam::{UVec3, Vec3, Vec3Swizzles};

use super::{FAR_ASIDE, REACH};
use crate::generate::{
    curves::Disc,
    lanes::{Lanes, Mask},
    plan::{Leg, Plan, Room, Way},
    volume::{Coverage, Row, Strip},
};

/// What has a say in the ground near it.
#[derive(Clone, Copy)]
enum Source<'a> {
    Hall(&'a Room),
    /// A point of a passage's floor, and the freedom of the walls there.
    Step(Vec3, f32),
    Leg(Leg),
}

/// What gives a row's columns their planned floors, freedom and distances from the walking line.
pub fn blender(level: Level, size: UVec3, plan: &Plan) -> impl Fn(&mut Row) + Sync {
    let halls = plan.rooms.iter().map(Source::Hall);
    let steps = plan.ways.iter().flat_map(steps);
    let legs = plan.legs().into_iter().map(Source::Leg);
    let around = |source: Source| match source {
        Source::Hall(room) => Disc::new(room.hub.xz(), 2.0 * room.radius() + REACH),
        Source::Step(p, _) => Disc::new(p.xz(), REACH),
        Source::Leg(leg) => leg.bounds(FAR_ASIDE),
    };
    let coverage = Coverage::new(size, halls.chain(steps).chain(legs), around);
    move |row| {
        coverage.stamp(row, |strip, sources| {
            dispatch!(level, simd => weigh(simd, strip, sources));
        });
    }
}

fn steps(way: &Way) -> impl Iterator<Item = Source<'_>> {
    /// The freedom of the walls where a passage is tight.
    const TIGHT: f32 = 0.05;
    way.floor.iter().enumerate().map(|(index, &p)| {
        let is_tight = way.is_tight(index);
        Source::Step(p, if is_tight { TIGHT } else { way.freedom })
    })
}

#[inline(always)]
fn weigh<S: Simd>(simd: S, strip: &mut Strip, sources: &[(Source, u16)]) {
    let (places, zero) = (strip.places(simd), Lanes::splat(simd, 0.0));
    let mut aside = zero + FAR_ASIDE;
    let [mut floor, mut freedom, mut total] = [zero; 3];
    for &(source, within) in sources {
        let within = Mask::from_bitmask(simd, within.into());
        let (own_floor, own_freedom, distance, strength) = match source {
            Source::Hall(room) => {
                let distance = (1.0 - room.insets(places)).max(0.0);
                (room.floors(places), room.freedom, distance, 1.5)
            }
            Source::Step(p, freedom) => {
                let distance = places.distance(p.xz());
                (Lanes::splat(simd, p.y), freedom, distance, 1.0)
            }
            Source::Leg(leg) => {
                aside = within.select(aside.min(leg.asides(places)), aside);
                continue;
            }
        };
        // The nearest counts for far the most.
        let fade = (1.0 - distance / REACH).max(0.0);
        let spread = 1.0 + distance * distance / 4.0;
        let weight = strength * fade / (spread * spread * spread * spread) + f32::MIN_POSITIVE;
        total = within.select(total + weight, total);
        let share = weight / total;
        floor = within.select(floor + (own_floor - floor) * share, floor);
        freedom = within.select(freedom + (own_freedom - freedom) * share, freedom);
    }
    for (lane, column) in strip.lanes() {
        let ground = &mut column.ground;
        (ground.floor, ground.freedom, ground.aside) = (floor[lane], freedom[lane], aside[lane]);
    }
}
