//! The symbols on a map.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::generate::Layout;

/// Pixels from the middle of a symbol to its edge.
const RADIUS: f32 = 8.0;
/// The width of the dark line around a symbol, in pixels.
const BORDER: f32 = 1.5;

pub struct Mark {
    at: Vec2,
    color: Vec3,
    /// Pixels from an offset to the symbol's edge; negative inside.
    edge: fn(Vec2) -> f32,
}

pub fn of(layout: &Layout) -> Vec<Mark> {
    let lifts = layout.lifts().map(|lift| Mark {
        at: lift.floor.xz(),
        color: Vec3::ONE,
        edge: |offset| offset.abs().max_element() - RADIUS,
    });
    let lair = Mark {
        at: layout.lair.xz(),
        color: Vec3::new(0.95, 0.25, 0.2),
        edge: |offset| (offset.length() - RADIUS).abs() - 1.8,
    };
    let stones = layout.pockets.iter().map(|pocket| Mark {
        at: pocket.centre.xz(),
        color: Vec3::new(0.35, 0.95, 1.0),
        edge: |offset| (offset.abs().element_sum() - RADIUS) * std::f32::consts::FRAC_1_SQRT_2,
    });
    let veins = layout.veins.iter().map(|vein| Mark {
        at: vein.xz(),
        color: Vec3::new(1.0, 0.78, 0.15),
        edge: |offset| offset.length() - RADIUS / 2.0,
    });
    let cascades = layout.waters.cascades.iter().map(|cascade| Mark {
        at: cascade.foot.xz(),
        color: Vec3::new(0.8, 0.93, 1.0),
        edge: |offset| (offset.length() - 0.6 * RADIUS).abs() - 1.0,
    });
    // All alike, since a map must not tell which of them bear.
    let pillars = layout.pillars.iter().map(|pillar| Mark {
        at: pillar.foot.xz(),
        color: Vec3::new(0.85, 0.6, 0.95),
        edge: |offset| offset.length() - 1.7 * RADIUS,
    });
    let places = stones.chain(pillars).chain(lifts).chain([lair]);
    veins.chain(cascades).chain(places).collect()
}

impl Mark {
    /// The colour at a point of the plan, with this drawn over `under`.
    pub fn over(&self, under: Vec3, at: Vec2, pixels_per_metre: f32) -> Vec3 {
        let edge = (self.edge)((at - self.at) * pixels_per_metre);
        let cover = |edge: f32| (0.5 - edge).clamp(0.0, 1.0);
        (under * (1.0 - cover(edge - BORDER))).lerp(self.color, cover(edge))
    }
}
