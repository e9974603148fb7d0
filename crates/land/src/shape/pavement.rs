//! Bare limestone, parted by grikes into clints.

use glam::{Vec2, vec2};
use underhush_cave::CELL;

use super::{Part, Shape, ground::Ground};
use crate::curves::{ease, floor, soft_min};

/// About a step, so that a grike never traps a foot.
const DEPTH: f32 = 0.42;
const HALF_WIDTH: f32 = 0.6;
/// The way that the main joints run.
const STRIKE: Vec2 = vec2(0.92, 0.392);
/// The usual width and length of a clint.
const CLINT: Vec2 = vec2(3.4, 6.5);

impl Shape {
    pub(super) fn cut_grikes(&self, at: Vec2, spacing: f32, ground: &mut Ground) {
        if ground.pavement == 0.0 {
            return;
        }
        let joints = self.sheet(Part::Joints);
        if spacing > 2.0 * CELL {
            // Too fine for these samples, they only mottle the colour.
            ground.grike = ground.pavement * (0.25 + 0.2 * joints.at(at, 2.3 * spacing));
            return;
        }
        let along = STRIKE.rotate(at);
        let wander = 0.8 * joints.octaves(at, 7.0, 2)
            + 2.2 * joints.layer(2).at(along * vec2(1.0, 0.25), 9.0);
        let strips = (along.x + wander) / CLINT.x;
        // Each strip has cross joints of its own, slanted and unevenly spaced.
        let strip = joints.layer(3).layer(floor(strips) as u32);
        let clints = along.y / CLINT.y + 0.9 * strip.at(along, 13.0);
        let from_joint =
            vec2(strips, clints).map(|at| 0.5 - (at - floor(at) as f32 - 0.5).abs()) * CLINT;
        let from_joint = soft_min(from_joint.x, from_joint.y, 0.4);
        let opened = ease(-0.65, -0.1, joints.layer(4).at(at, 10.0));
        ground.grike = ground.pavement * opened * ease(HALF_WIDTH, 0.1, from_joint);
        ground.height -= DEPTH * ground.grike;
    }
}
