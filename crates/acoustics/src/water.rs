//! What a sound loses to water: at the surface, and where a passage is full to the roof.

use glam::Vec3;
use underhush_cave::{CELL, Field, water::Waters};

use crate::bands::Spectrum;

/// The loss of a way that cannot keep to the air or to one body of water. A real surface takes
/// nearly 30 dB, and a sump has two: this leaves a shout through one faintly audible.
pub(crate) const WATER_DB: Spectrum = Spectrum::new(16.0, 21.0, 30.0);

/// The rock and the water that a way is measured in.
#[derive(Clone, Copy)]
pub(crate) struct Medium<'a> {
    pub field: &'a Field,
    pub waters: &'a Waters,
}

impl Medium<'_> {
    /// Whether a sound that follows `line` has to pass a water surface.
    pub fn muffles(self, line: &[Vec3]) -> bool {
        let surface_over = |point| {
            let surface = self.waters.surface_at(point);
            surface.filter(|&surface| surface > point.y)
        };
        match [line[0], line[line.len() - 1]].map(surface_over) {
            [None, None] => self.passes_sump(line),
            [one, other] => one != other,
        }
    }

    /// Whether `line` runs anywhere through water that has no air over it.
    pub fn passes_sump(self, line: &[Vec3]) -> bool {
        line.windows(2).any(|leg| {
            let (from, to) = (leg[0], leg[1]);
            self.waters.meets(from.min(to), from.max(to)) && {
                let across = (to - from).cross(Vec3::Y).normalize_or(Vec3::X);
                let steps = (from.distance(to) / CELL).ceil().max(1.0);
                let mut points = (0..=steps as u32).map(|step| from.lerp(to, step as f32 / steps));
                points.any(|point| self.is_drowned(point, across))
            }
        })
    }

    /// A way hugs the rock, so the air may be to one side of an overhang rather than straight up.
    fn is_drowned(self, point: Vec3, across: Vec3) -> bool {
        const SLANTS: [f32; 5] = [0.0, 1.0, -1.0, 3.0, -3.0];

        let depth = self.waters.depth_at(point);
        let sees_air = |slant: f32| {
            let surface = point + (Vec3::Y + across * slant) * depth;
            self.field.sees(point, surface)
        };
        depth > 0.0 && !self.field.is_rock(point) && !SLANTS.into_iter().any(sees_air)
    }
}
