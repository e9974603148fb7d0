//! Covers a rectangle of rock with stones, in one pattern or another.

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, Vec4, vec2};

use super::{
    hewn::slab,
    mason::{FOOTING, Mason},
    stone::{DARK, GREY, PALE},
};

/// The share of a broken tile's stones that have gone.
const FALLEN: f32 = 0.3;
const CHEQUER: f32 = 0.75;
const JOIST_SPACING: f32 = 1.75;

/// A rectangle to cover. The mason's frame has it in the plane z = 0, facing +z.
pub(super) struct Face<'a, 'b> {
    mason: &'a mut Mason<'b>,
    half: Vec2,
    depth: f32,
    /// The least and most that a stone stands out.
    proud: [f32; 2],
    bevel: f32,
}

impl<'a, 'b> Face<'a, 'b> {
    pub fn wall(mason: &'a mut Mason<'b>, proud: [f32; 2], bevel: f32) -> Self {
        let size = mason.size;
        mason.move_origin(size.with_x(0.0) / 2.0);
        let (half, depth) = (size.xy() / 2.0, size.z);
        Self {
            mason,
            half,
            depth,
            proud,
            bevel,
        }
    }

    /// A floor if `toward` is up, or a roof if it is down.
    pub fn level(mason: &'a mut Mason<'b>, toward: Vec3, proud: [f32; 2]) -> Self {
        let size = mason.size;
        mason.move_origin(toward.max(Vec3::ZERO) * size);
        mason.to_cave *= Affine3A::from_quat(Quat::from_rotation_arc(Vec3::Z, toward));
        let (half, depth) = (size.xz() / 2.0, size.y);
        Self {
            mason,
            half,
            depth,
            proud,
            bevel: 0.02,
        }
    }

    fn footing(&self, point: Vec2) -> Vec3 {
        point
            .min(self.half - FOOTING)
            .max(FOOTING - self.half)
            .extend(-FOOTING)
    }

    fn lay(&mut self, stone: Vec4, min: Vec2, max: Vec2) {
        let outline = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
        let (dice, [least, most]) = (&mut self.mason.dice, self.proud);
        let (proud, lean) = (
            dice.between(least, most),
            dice.direction().xy() * (most - least) * 0.2,
        );
        let middle = min.midpoint(max);
        let face =
            outline.map(|corner| corner.extend(proud + lean.dot((corner - middle).signum())));
        let shape = slab(face, Vec3::NEG_Z * self.depth, self.bevel, dice);
        if !(self.mason.is_broken && dice.between(0.0, 1.0) < FALLEN) {
            // Its corners are felt for, so that it does not hang out over a hole.
            let footings = outline.map(|corner| self.footing(corner.lerp(middle, 0.4)));
            self.mason.lay(&footings, stone, shape);
        }
    }

    /// Stones of about `usual` size in a running bond.
    pub fn courses(&mut self, stone: Vec4, usual: Vec2, wander: Vec2) {
        let half = self.half;
        for (course, [low, high]) in self
            .mason
            .spans([-half.y, half.y], usual.y, wander.y, 0)
            .into_iter()
            .enumerate()
        {
            for [left, right] in self
                .mason
                .spans([-half.x, half.x], usual.x, wander.x, course + 1)
            {
                self.lay(stone, vec2(left, low), vec2(right, high));
            }
        }
    }

    /// Where the lines of a grid that runs through the whole cave cross one axis, edges included.
    fn grid(&self, axis: usize, spacing: f32) -> Vec<f32> {
        let (half, to_cave) = (self.half[axis], self.mason.to_cave);
        let offset = to_cave.matrix3.col(axis).dot(to_cave.translation);
        let first = ((offset - half) / spacing).floor() as i32;
        let lines = (first..).map(|line| line as f32 * spacing - offset);
        let inner = lines
            .skip_while(|&at| at < 0.1 - half)
            .take_while(|&at| at < half - 0.1);
        [-half].into_iter().chain(inner).chain([half]).collect()
    }

    pub fn chequer(&mut self) {
        let [columns, rows] = [0, 1].map(|axis| self.grid(axis, CHEQUER));
        for &[left, right] in columns.array_windows() {
            for &[low, high] in rows.array_windows() {
                let (min, max) = (vec2(left, low), vec2(right, high));
                let middle = self
                    .mason
                    .to_cave
                    .transform_point3(min.midpoint(max).extend(0.0));
                let square = (middle.xz() / CHEQUER).floor().as_ivec2();
                self.lay(
                    [PALE.lerp(GREY, 0.5), DARK][(square.element_sum() & 1) as usize],
                    min,
                    max,
                );
            }
        }
    }

    /// Stone beams that cross one axis, and hang this far below the roof.
    pub fn joists(&mut self, axis: usize, drop: f32) {
        let (lines, reach) = (self.grid(axis, JOIST_SPACING), self.half[1 - axis]);
        let point = |across: f32, along: f32| [vec2(across, along), vec2(along, across)][axis];
        for &line in &lines[1..lines.len() - 1] {
            for [from, to] in self.mason.spans([-reach, reach], JOIST_SPACING, 0.0, 0) {
                let (min, max) = (point(line - 0.17, from), point(line + 0.17, to));
                let footing = self.footing(min.midpoint(max));
                self.mason
                    .lay_box(footing, PALE, min.extend(-0.05), max.extend(drop));
            }
        }
    }

    /// One course of long stones, which runs on far enough to meet its like round an outer corner.
    pub fn string_course(&mut self, stone: Vec4) {
        let half = self.half + Vec2::X * (self.proud[1] - self.bevel);
        for [left, right] in self.mason.spans([-half.x, half.x], 1.5, 0.2, 0) {
            self.lay(stone, vec2(left, -half.y), vec2(right, half.y));
        }
    }
}
