//! The lesser forms that stand about a hall, which some landmarks are also built from.

use glam::{Vec3, Vec3Swizzles};

use super::Mason;
use crate::{
    Material,
    generate::{
        curves::raised,
        forms::{Crystal, Form, Shape},
        plan::Room,
    },
};

#[derive(Clone, Copy)]
pub enum Pillar {
    /// Bedrock that the water went round.
    Remnant,
    Hoodoo,
    Hourglass,
    /// A giant crystal that leans toward the middle of the hall.
    Beam,
    /// A few six-sided columns.
    Stack,
}

impl Mason<'_> {
    pub(super) fn pillar(&mut self, room: &Room, foot: Vec3) {
        let (radius, roof) = (self.dice.between(2.2, 3.2), self.volume.roof(foot));
        let (shape, radius, height) = match self.geology.pillar {
            Pillar::Remnant => {
                let heading = self.dice.veer(room.nave.axis, 0.3);
                (Shape::Pillar(heading), radius, roof + 1.5)
            }
            Pillar::Hourglass => (Shape::Hourglass, 0.7 * radius, roof + 1.0),
            Pillar::Stack => (Shape::Columns(1), radius, 0.6 * radius),
            Pillar::Hoodoo => {
                self.hoodoo(foot, 0.22 * radius);
                return;
            }
            Pillar::Beam => {
                let inward = (room.hub - foot).xz().normalize_or(room.nave.axis);
                let aim = raised(self.dice.veer(inward, 0.9), self.dice.between(0.8, 1.8));
                let (aim, girth) = (aim.normalize(), 0.28 * radius);
                if !self.beam(foot + 1.5 * aim, aim, girth) {
                    self.point(foot, aim, 1.7 * radius, girth);
                }
                return;
            }
        };
        let bedrock = self.geology.bedrock;
        self.forms
            .push(Form::new(shape, bedrock, foot, radius, height));
    }

    /// A hoodoo that takes `share` of the height under the roof, if that is enough to show its
    /// neck. Returns that height.
    pub(super) fn hoodoo(&mut self, foot: Vec3, share: f32) -> f32 {
        let roof = self.volume.roof(foot);
        let height = (share * roof).max(2.0).min(roof - 1.3);
        if height > 1.6 {
            let (bedrock, radius) = (self.geology.bedrock, 0.8 + 0.2 * height);
            let (top, size) = (foot + Vec3::Y * height, 0.85 + 0.08 * height);
            let cap = Form::boulder(top, size, Material::Limestone, &mut self.dice);
            self.forms
                .extend([Form::new(Shape::Hoodoo, bedrock, foot, radius, height), cap]);
        }
        height
    }

    /// A crystal that runs from rock to rock through a point of the air, unless it is in the way.
    pub(super) fn beam(&mut self, through: Vec3, aim: Vec3, girth: f32) -> bool {
        let [root, tip] = [-aim, aim].map(|way| self.volume.wall(through, way) + way * 2.0 * girth);
        self.volume.air(through) > 0.0 && self.crystal(root, tip, girth)
    }

    /// A crystal that ends in the air, cut short if it would be in the way.
    pub(super) fn point(&mut self, foot: Vec3, aim: Vec3, length: f32, girth: f32) {
        let mut lengths = [length, 0.7 * length, 0.5 * length].into_iter();
        lengths.any(|length| self.crystal(foot - aim * girth, foot + aim * length, girth));
    }

    fn crystal(&mut self, root: Vec3, tip: Vec3, girth: f32) -> bool {
        /// What a walker needs, with some to spare for a crystal's edges.
        const HEADROOM: f32 = 2.6;
        let is_clear = |step: u8| {
            let p = root.lerp(tip, f32::from(step) / 32.0);
            let is_overhead = p.y - self.volume.floor(p.xz()).y > HEADROOM + 1.4 * girth;
            (is_overhead || self.volume.aside(p.xz()) > girth)
                && self.lift.distance(p.xz()) > 3.0 + girth
        };
        let fits = (0..=32).all(is_clear);
        if fits {
            self.forms
                .push(Crystal::form(root, tip, girth, &mut self.dice));
        }
        fits
    }
}
