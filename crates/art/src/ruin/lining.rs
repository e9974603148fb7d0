//! Walls, floors and roofs, laid stone by stone.

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3};
use underhush_ruins::{Bond, Paving, Roofing};

use super::{
    growth::cushion,
    hewn::slab,
    mason::{FOOTING, Mason, below},
    stone::{self, DARK, EARTH, GREY, PALE},
};
use crate::{finish::shade, props::chip};

/// The share of a broken tile's stones that have gone.
const FALLEN: f32 = 0.3;
const CHEQUER: f32 = 0.75;
const JOIST_SPACING: f32 = 1.75;

/// A rectangle to cover. The mason's frame has it in the plane z = 0, facing +z.
struct Face<'a, 'b> {
    mason: &'a mut Mason<'b>,
    half: Vec2,
    depth: f32,
    /// The least and most that a stone stands out.
    proud: [f32; 2],
    bevel: f32,
}

impl<'a, 'b> Face<'a, 'b> {
    fn wall(mason: &'a mut Mason<'b>, proud: [f32; 2], bevel: f32) -> Self {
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
    fn level(mason: &'a mut Mason<'b>, toward: Vec3, proud: [f32; 2]) -> Self {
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

    /// Stones of about `usual` size in a running bond. `stones` take turns, course by course.
    fn courses(&mut self, stones: &[Vec4], usual: Vec2, wander: Vec2) {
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
                self.lay(
                    stones[course % stones.len()],
                    vec2(left, low),
                    vec2(right, high),
                );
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

    fn chequer(&mut self) {
        let [columns, rows] = [0, 1].map(|axis| self.grid(axis, CHEQUER));
        for &[left, right] in columns.array_windows() {
            for &[low, high] in rows.array_windows() {
                let (min, max) = (vec2(left, low), vec2(right, high));
                let middle = self
                    .mason
                    .to_cave
                    .transform_point3(min.midpoint(max).extend(0.0));
                let square = (middle.xz() / CHEQUER).floor().as_ivec2();
                self.lay([PALE, DARK][(square.element_sum() & 1) as usize], min, max);
            }
        }
    }

    /// Stone beams that cross one axis, and hang this far below the roof.
    fn joists(&mut self, axis: usize, drop: f32) {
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
}

pub(super) fn wall(mason: &mut Mason, bond: Bond) {
    let [stone, trim] = stone::of_bond(bond);
    match bond {
        Bond::Ashlar => Face::wall(mason, [0.006, 0.025], 0.018).courses(
            &[stone],
            vec2(1.05, 0.5),
            vec2(0.2, 0.0),
        ),
        Bond::Banded => Face::wall(mason, [0.006, 0.022], 0.016).courses(
            &[stone, trim, stone],
            vec2(1.2, 0.62),
            vec2(0.1, 0.0),
        ),
        Bond::Coursed => Face::wall(mason, [0.01, 0.05], 0.034).courses(
            &[stone],
            vec2(0.78, 0.4),
            vec2(0.3, 0.2),
        ),
    }
}

pub(super) fn skirting(mason: &mut Mason, bond: Bond) {
    string_course(mason, shade(stone::of_bond(bond)[1], 0.8), 0.07, 0.04);
}

pub(super) fn cornice(mason: &mut Mason, bond: Bond) {
    string_course(mason, stone::of_bond(bond)[1], 0.075, 0.03);
}

fn string_course(mason: &mut Mason, stone: Vec4, proud: f32, bevel: f32) {
    let mut face = Face::wall(mason, [proud - 0.015, proud], bevel);
    // It runs on far enough to meet its like round an outer corner.
    let reach = face.half.x + proud - bevel;
    for [left, right] in face.mason.spans([-reach, reach], 1.4, 0.2, 0) {
        face.lay(stone, vec2(left, -face.half.y), vec2(right, face.half.y));
    }
}

pub(super) fn floor(mason: &mut Mason, paving: Paving) {
    const PROUD: [f32; 2] = [0.003, 0.012];
    match paving {
        Paving::Flags => {
            Face::level(mason, Vec3::Y, PROUD).courses(&[GREY], vec2(1.1, 0.85), vec2(0.28, 0.18))
        }
        Paving::Chequer => Face::level(mason, Vec3::Y, PROUD).chequer(),
        Paving::Dirt => dirt(mason),
    }
}

/// Drifts of earth and loose stones, over the rock's own grit.
fn dirt(mason: &mut Mason) {
    let half = mason.size / 2.0;
    mason.move_origin(Vec3::Y * mason.size.y);
    for [left, right] in mason.spans([-half.x, half.x], 0.65, 0.2, 0) {
        for [near, far] in mason.spans([-half.z, half.z], 0.65, 0.2, 0) {
            let (dice, at) = (&mut mason.dice, vec3(left + right, 0.0, near + far) / 2.0);
            let drift = cushion(dice, vec3(0.6, 0.02, 0.6)).placed(Quat::IDENTITY, at);
            let (size, stray) = (dice.size(0.03, 0.1), dice.direction().with_y(0.1) * 0.25);
            let turn = Quat::from_rotation_y(dice.angle());
            let pebble = chip(dice.between(0.0, 1e6) as u32).transformed(
                Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, at + stray),
            );
            mason.lay(&[below(at)], EARTH, drift);
            mason.lay(&[below(at)], Vec4::splat(0.6), pebble);
        }
    }
}

pub(super) fn roof(mason: &mut Mason, roofing: Roofing) {
    let mut face = Face::level(mason, Vec3::NEG_Y, [0.006, 0.04]);
    let stone = if roofing == Roofing::Coffers {
        GREY.lerp(DARK, 0.6)
    } else {
        GREY
    };
    face.courses(&[stone], vec2(1.3, 1.15), vec2(0.2, 0.1));
    if roofing != Roofing::Slabs {
        face.joists(0, 0.24);
    }
    if roofing == Roofing::Coffers {
        face.joists(1, 0.19);
    }
}
