//! Walls of flat faces, like the inside of a geode.

use fearless_simd::{dispatch, prelude::*};
use glam::{IVec3, UVec2, Vec3};
use rayon::prelude::*;

use super::nearness;
use crate::{
    Grid,
    generate::{
        curves::{Plot, ease},
        lanes::{LANES, Lanes, Points, lerp},
        noise::Noises,
        plan::Plan,
        random::Streams,
        volume::{Column, Volume},
    },
    points,
};

/// About how far it is across a face.
const SPACING: f32 = 3.2;
/// No cell farther than this along an axis from a point of the lattice shapes or reads its face.
const REACH: f32 = SPACING + 0.1;
/// The width over which one face gives way to the next. Any less would alias on the cells.
const EDGE: f32 = 0.45;

/// The plane that stands for the wall, wherever `site` is the nearest.
#[derive(Clone, Copy, Default)]
struct Face {
    site: Vec3,
    air: f32,
    /// `None` far from any wall.
    normal: Option<Vec3>,
}

impl Face {
    /// Two for its site and one for its distance. Only one near a wall draws a normal too.
    const DRAWS_IN_DEEP_ROCK: usize = 3;
}

pub fn facet(volume: &mut Volume, plan: &Plan, _: &Noises, streams: &Streams) {
    let size = (plan.site.extent / SPACING).as_uvec3() + 2;
    let mut dice = streams.open("facets", 0);
    let heights_near = |index: u32| {
        let at = UVec2::new(index / size.z, index % size.z).as_vec2() * SPACING;
        volume.heights_over(Plot::around(at, REACH))
    };
    let heights: Vec<_> = (0..size.x * size.z)
        .into_par_iter()
        .map(heights_near)
        .collect();
    let face = |place: IVec3| {
        let (near, y) = (
            &heights[(place.x * size.z as i32 + place.z) as usize],
            place.y as f32 * SPACING,
        );
        if !near
            .as_ref()
            .is_some_and(|near| near.start - REACH < y && y < near.end + REACH)
        {
            dice.skip(Face::DRAWS_IN_DEEP_ROCK);
            return Face::default();
        }
        let site = (place.as_vec3() + 0.35 * dice.direction()) * SPACING;
        let rise = Vec3::AXES.map(|axis| volume.air(site + axis) - volume.air(site - axis));
        let (normal, slope) = (Vec3::from(rise) / 2.0).normalize_and_length();
        Face {
            site,
            air: volume.air(site) + dice.spread(0.2),
            normal: (slope > 0.35).then(|| (normal + 0.25 * dice.direction()).normalize()),
        }
    };
    let faces = Grid::from_vec(
        size,
        points(IVec3::ZERO, size.as_ivec3() - 1).map(face).collect(),
    );
    let level = volume.level();
    volume.each(|column| dispatch!(level, simd => flatten(simd, column, &faces)));
}

#[inline(always)]
fn flatten<S: Simd>(simd: S, column: &mut Column, faces: &Grid<Face>) {
    let freedom = column.ground.freedom;
    let (strength, most) = (ease(0.05, 0.4, freedom), 0.2 + 1.1 * freedom);
    for stack in column.stacks(column.inner()) {
        let air = column.read(simd, stack);
        let share = strength * nearness(air);
        if let Some(stack) = stack.only(share.simd_gt(0.0)) {
            let flat = flattened(faces, column.points(simd, stack), air);
            column.write(stack, air + (flat - air).max(-most).min(most) * share);
        }
    }
}

/// The distance from each point to its face, where that to the wall is `air`.
#[inline(always)]
fn flattened<S: Simd>(faces: &Grid<Face>, p: Points<S>, air: Lanes<S>) -> Lanes<S> {
    let (corner, storeys) = ((p.at / SPACING).as_ivec2(), (p.y / SPACING).trunc());
    let none = Lanes::splat(air.simd, f32::MAX);
    let (mut near, mut own, mut far, mut other) = (none, air, none, air);
    for x in [corner.x, corner.x + 1] {
        for y in storeys[0] as i32..storeys[LANES - 1] as i32 + 2 {
            // Each point chooses among the sites at the corners of its own cube.
            let is_corner = storeys.simd_eq(y as f32) | storeys.simd_eq((y - 1) as f32);
            for z in [corner.y, corner.y + 1] {
                let Some(face) = faces.get(IVec3::new(x, y, z)) else {
                    continue;
                };
                let offset = p - face.site;
                let plane = match face.normal {
                    Some(normal) => face.air + offset.dot(normal),
                    None => air,
                };
                let squared = is_corner.select(offset.length_squared(), none);
                let (is_first, is_second) = (squared.simd_lt(near), squared.simd_lt(far));
                other = is_first.select(own, is_second.select(plane, other));
                far = is_first.select(near, far.min(squared));
                (near, own) = (near.min(squared), is_first.select(plane, own));
            }
        }
    }
    let to_edge = (far - near) / (2.0 * SPACING);
    lerp(own, other, 0.5 * (1.0 - to_edge / EDGE).max(0.0))
}
