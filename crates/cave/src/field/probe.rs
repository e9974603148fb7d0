//! What the field is like at a point between its samples.

use glam::{IVec3, Vec3};
use pathfinding::prelude::bfs_reach;

use super::{CELL, Field, SURFACE, cube::Cube, tree::Found};
use crate::Material;

impl Field {
    /// The density at `p`, interpolated trilinearly, from 0 (air) to 1 (rock).
    #[inline]
    pub fn sample(&self, p: Vec3) -> f32 {
        (self.excess(p) + SURFACE) / 255.0
    }

    /// Whether `p` lies in rock.
    #[inline]
    pub fn is_rock(&self, p: Vec3) -> bool {
        self.excess(p) >= 0.0
    }

    /// The unit vector in which density falls fastest, or up where it does not change. It turns
    /// smoothly from cell to cell.
    pub fn normal(&self, p: Vec3) -> Vec3 {
        let fall = Vec3::AXES.map(|axis| {
            let step = axis * (CELL / 2.0);
            self.excess(p - step) - self.excess(p + step)
        });
        Vec3::from(fall).normalize_or(Vec3::Y)
    }

    /// The material of the rock at `p`, or of the rock beside it if `p` is on the surface.
    pub fn material_at(&self, p: Vec3) -> Material {
        let (cell, within) = split(p / CELL);
        let corners = match self.densities.brick(cell) {
            Found::Uniform(density) => [density; 8],
            Found::Varied(brick) => brick.corners(cell),
        };
        self.material_in(cell, corners, within)
    }

    /// The share of the way from `from` to `to` that a ball of `radius` goes before it meets rock.
    pub fn sweep(&self, from: Vec3, to: Vec3, radius: f32) -> f32 {
        let steps = (from.distance(to) / (radius / 2.0)).ceil().max(1.0);
        let is_clear = |&step: &u32| {
            let centre = from.lerp(to, step as f32 / steps);
            let poles = Vec3::AXES.map(|axis| [centre - axis * radius, centre + axis * radius]);
            !self.is_rock(centre) && !poles.as_flattened().iter().any(|&pole| self.is_rock(pole))
        };
        (1..=steps as u32).take_while(is_clear).count() as f32 / steps
    }

    /// Whether the air at `p` is shut in by rock, with no more than `volume` cubic metres of it.
    pub fn is_enclosed(&self, p: Vec3, volume: f32) -> bool {
        let beside = |&cell: &IVec3| {
            let sides = IVec3::AXES
                .into_iter()
                .flat_map(move |axis| [cell - axis, cell + axis]);
            sides.filter(|&side| self.density(side) < super::SOLID)
        };
        let mut air = bfs_reach((p / CELL).round().as_ivec3(), beside);
        air.nth((volume / CELL.powi(3)) as usize).is_none()
    }

    /// The material of the corner of a cube that is nearest to `within`, rock before air.
    pub(super) fn material_in(&self, cell: IVec3, corners: [u8; 8], within: Vec3) -> Material {
        const BEYOND_THE_CUBE: f32 = 4.0;
        let offset = |corner: usize| IVec3::splat(corner as i32) >> IVec3::new(2, 1, 0) & 1;
        let (mut nearest, mut least) = (0, f32::INFINITY);
        for (corner, density) in corners.into_iter().enumerate() {
            let distance = within.distance_squared(offset(corner).as_vec3())
                + f32::from(density < super::SOLID) * BEYOND_THE_CUBE;
            if distance < least {
                (nearest, least) = (corner, distance);
            }
        }
        self.material(cell.wrapping_add(offset(nearest)))
    }

    /// How far the density at `p` is above that of the surface.
    #[inline]
    fn excess(&self, p: Vec3) -> f32 {
        let (cell, within) = split(p / CELL);
        match self.densities.brick(cell) {
            Found::Uniform(density) => f32::from(density) - SURFACE,
            Found::Varied(brick) => Cube::new(brick.corners(cell)).value(within),
        }
    }
}

/// The cube that holds a point given in cells, and where the point lies in it.
#[inline]
pub(super) fn split(p: Vec3) -> (IVec3, Vec3) {
    // `floor` is a library call on plain x86-64.
    let truncated = p.as_ivec3();
    let cell = truncated.wrapping_sub(IVec3::from(p.cmplt(truncated.as_vec3())));
    (cell, p - cell.as_vec3())
}
