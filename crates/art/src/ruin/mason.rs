//! Builds one piece in its own frame, and leaves out whatever has lost its footing.

use glam::{Affine3A, Quat, Vec3, Vec4, vec3};
use underhush_ruins::Piece;

use super::{
    Parts,
    hewn::{block, corners},
    stone::weathering,
};
use crate::{Model, finish::shade, grain::Dice};

/// How far into the rock a footing is felt for, and how far from its edges, which are chamfered.
pub(super) const FOOTING: f32 = 0.3;
const BEVEL: f32 = 0.02;

/// Its frame has +z the way that the piece faces, and its origin under the piece's middle.
pub(super) struct Mason<'a> {
    /// Width, height and depth.
    pub size: Vec3,
    pub is_broken: bool,
    pub dice: Dice,
    pub to_cave: Affine3A,
    holds: &'a dyn Fn(Vec3) -> bool,
    parts: Parts,
}

impl<'a> Mason<'a> {
    pub fn new(piece: &Piece, holds: &'a dyn Fn(Vec3) -> bool) -> Self {
        let forward = piece.facing.step().as_vec3();
        let axes = glam::Mat3::from_cols(Vec3::Y.cross(forward), Vec3::Y, forward);
        Self {
            size: (axes * (piece.bounds.max - piece.bounds.min)).abs(),
            is_broken: piece.is_broken,
            dice: Dice::new(piece.variant),
            to_cave: Affine3A::from_mat3_translation(axes, piece.bounds.foot()),
            holds,
            parts: Parts::default(),
        }
    }

    pub fn move_origin(&mut self, by: Vec3) {
        self.to_cave *= Affine3A::from_translation(by);
    }

    /// Moves the origin to the piece's back, so that the wall that it hangs on is at z = 0.
    pub fn face_wall(&mut self) {
        self.move_origin(Vec3::NEG_Z * self.size.z / 2.0);
    }

    pub fn holds(&self, footing: Vec3) -> bool {
        (self.holds)(self.to_cave.transform_point3(footing))
    }

    /// Adds masonry, in its own shade of a stone.
    pub fn lay(&mut self, footings: &[Vec3], stone: Vec4, shape: Model) {
        let (tone, warmth) = (self.dice.between(0.74, 1.16), self.dice.spread(0.06));
        let colour = shade(stone, tone) * vec3(1.0 + warmth, 1.0, 1.0 - warmth).extend(1.0);
        if footings.iter().all(|&footing| self.holds(footing)) {
            self.parts.masonry.append(shape.painted(|_, _| colour));
        }
    }

    pub fn lay_block(&mut self, footing: Vec3, stone: Vec4, corners: [Vec3; 8]) {
        let shape = block(corners, BEVEL, &mut self.dice);
        self.lay(&[footing], stone, shape);
    }

    /// A square block, a little out of true, so that no two faces lie in one plane.
    pub fn lay_box(&mut self, footing: Vec3, stone: Vec4, min: Vec3, max: Vec3) {
        let slip = self.dice.direction() * 0.006;
        self.lay_block(footing, stone, corners(min + slip, max + slip));
    }

    /// A block on a wall, which rests on the rock behind its middle.
    pub fn lay_on_wall(&mut self, stone: Vec4, min: Vec3, max: Vec3) {
        self.lay_box(behind(min.midpoint(max)), stone, min, max);
    }

    /// Adds something that is not masonry, and is already painted.
    pub fn put(&mut self, footing: Vec3, model: Model) {
        if self.holds(footing) {
            self.parts.plain.append(model);
        }
    }

    /// Stands something on the floor, turned any way.
    pub fn stand(&mut self, at: Vec3, model: Model) {
        let turn = Quat::from_rotation_y(self.dice.angle());
        self.put(below(at), model.placed(turn, at));
    }

    /// Cuts a length into spans of about `usual`, whose joints wander by `wander` of that.
    pub fn spans(
        &mut self,
        [from, to]: [f32; 2],
        usual: f32,
        wander: f32,
        course: usize,
    ) -> Vec<[f32; 2]> {
        let count = ((to - from) / usual).round().max(1.0);
        // Every other course starts with half a block, which breaks the joints.
        let first = if course % 2 == 1 && to - from > usual {
            0.5
        } else {
            1.0
        };
        let inner = (0..(count - first).ceil() as usize)
            .map(|i| from + (to - from) * (first + i as f32 + self.dice.spread(wander)) / count);
        let joints: Vec<_> = [from].into_iter().chain(inner).chain([to]).collect();
        joints.array_windows().copied().collect()
    }

    pub fn finish(self) -> Parts {
        Parts {
            masonry: self
                .parts
                .masonry
                .transformed(self.to_cave)
                .painted(weathering),
            plain: self.parts.plain.transformed(self.to_cave),
        }
    }
}

/// The footing of a point on a wall.
pub(super) fn behind(point: Vec3) -> Vec3 {
    vec3(point.x, point.y.max(FOOTING), -FOOTING)
}

/// The footing of a point on a floor.
pub(super) fn below(point: Vec3) -> Vec3 {
    point.with_y(-FOOTING)
}
