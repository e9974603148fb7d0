//! Sprays of crystal, and stumps of basalt.

use glam::{Vec3, Vec3Swizzles};

use super::{Dresser, HEADROOM};
use crate::{
    Material,
    generate::{DressingKind, curves::raised, furnish::VEIN},
};

impl Dresser<'_> {
    /// Crystals on a patch of their own rock, just behind a point in the air.
    pub(super) fn crystals(&mut self, air: Vec3) {
        for _ in 0..24 {
            let direction = self.dice.direction();
            if let Some(hit) = self.cast(air, direction)
                && hit.distance < VEIN
                && hit.material == Material::Crystal
                && self.volume.aside(hit.point.xz()) > 0.2
            {
                let length = self.dice.mostly_low(0.18, 0.6);
                self.place(DressingKind::Crystals, &hit, length, 0.5 * length);
            }
        }
    }

    /// Scatters the stratum's sprays and stumps through every hall and passage.
    pub(super) fn encrust(&mut self) {
        let (plan, trim) = (self.plan, self.trim);
        for room in &plan.rooms {
            for _ in 0..(room.radius() * 7.0 * trim.sprays) as usize {
                let at = room.hub.xz() + self.dice.scatter(room.radius());
                self.thicket(self.volume.floor(at) + Vec3::Y * 2.2, 2.6);
            }
            for _ in 0..(room.radius() * 8.0 * trim.stumps) as usize {
                let at = room.hub.xz() + self.dice.scatter(room.radius());
                self.stumps(self.volume.floor(at) + Vec3::Y * 0.7);
            }
        }
        for &floor in plan.ways.iter().flat_map(|way| &way.floor) {
            for _ in 0..(2.0 * trim.sprays) as usize {
                self.thicket(floor + Vec3::Y * 1.2, 1.3);
            }
        }
    }

    /// A large spray among smaller ones, somewhere that can be seen from `eye`.
    fn thicket(&mut self, eye: Vec3, longest: f32) -> Option<()> {
        let aim = self.dice.direction();
        let wall = self.cast(eye, aim)?;
        for share in [1.0, 0.6, 0.45, 0.35] {
            let aim = (0.6 * self.dice.direction() - wall.normal).normalize();
            let hit = self.cast(wall.point + wall.normal * 0.5 * longest, aim)?;
            let at = hit.point.xz();
            let overhead = hit.point.y - self.volume.floor(at).y - HEADROOM;
            let room = (1.5 * self.volume.aside(at)).max(overhead);
            let length = (share * longest * self.dice.between(0.45, 1.0)).min(room);
            let in_shaft = self.plan.lift.distance(at) < 3.0 + length;
            if length > 0.2 && hit.material == Material::Crystal && !in_shaft {
                self.place(DressingKind::Crystals, &hit, length, 0.5 * length);
            }
        }
        Some(())
    }

    /// Stumps against a wall that can be seen from `eye`.
    fn stumps(&mut self, eye: Vec3) -> Option<()> {
        let aim = raised(self.dice.heading(), 0.0);
        let (wall, radius) = (self.cast(eye, aim)?, self.dice.between(0.55, 0.9));
        let rest = self.cast(wall.point - aim * 0.3, Vec3::NEG_Y)?;
        let is_aside = self.volume.aside(rest.point.xz()) > radius;
        (is_aside && wall.normal.y < 0.5 && rest.normal.y > 0.6).then_some(())?;
        let length = radius * self.dice.between(0.8, 2.4);
        self.place(DressingKind::Stumps, &rest, length, radius);
        Some(())
    }
}
