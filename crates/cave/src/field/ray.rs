//! Rays that leap through the octree's empty space and stop on the trilinear surface.

mod flight;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, Simd, dispatch};
use glam::{IVec3, Vec3};

use super::{
    CELL, Field, SOLID,
    cube::Cube,
    tree::{BRICK_BITS, CHUNK_BITS, Found, Occupancy, REGION_BITS},
};
use crate::Material;
use flight::Flight;

/// Where a ray meets rock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// Metres along the ray.
    pub distance: f32,
    /// On the surface, or the ray's origin if that is in rock.
    pub point: Vec3,
    /// The surface's unit normal, toward air.
    pub normal: Vec3,
    /// The rock that was hit.
    pub material: Material,
}

/// What surrounds a cube.
enum Space {
    /// An aligned box without rock, `1 << bits` cells wide.
    Clear { bits: i32 },
    /// The cube's corners, of which some are rock.
    Rocky([u8; 8]),
}

/// Where a ray stops, in cells.
#[derive(Debug, PartialEq)]
struct Contact {
    distance: f32,
    cell: IVec3,
    corners: [u8; 8],
}

impl Field {
    /// The first rock within `max` metres of `origin` along `direction`, which may have any
    /// length. From inside rock it hits at 0.
    pub fn raycast(&self, origin: Vec3, direction: Vec3, max: f32) -> Option<Hit> {
        let direction = direction.normalize_or_zero();
        let contact = self.contact(origin, direction, max)?;
        let distance = contact.distance * CELL;
        let point = origin + direction * distance;
        let within = point / CELL - contact.cell.as_vec3();
        let gradient = Cube::new(contact.corners).gradient(within);
        Some(Hit {
            distance,
            point,
            normal: (-gradient).normalize_or((-direction).normalize_or(Vec3::Y)),
            material: self.material_in(contact.cell, contact.corners, within),
        })
    }

    /// Whether there is only air from `a` to `b`.
    pub fn sees(&self, a: Vec3, b: Vec3) -> bool {
        let (direction, length) = (b - a).normalize_and_length();
        self.contact(a, direction, length).is_none()
    }

    /// How far along the unit `direction` from a rock `face` clear air begins again, if within `max`.
    pub fn air_beyond(&self, face: Vec3, direction: Vec3, max: f32) -> Option<f32> {
        const STEP: f32 = CELL / 2.0;
        /// A little way off the far face, so that the point is safely in the air.
        const CLEAR: f32 = 0.42;

        let mut steps = (2..=(max / STEP) as u16).map(|step| STEP * f32::from(step));
        steps.find(|&metres| self.sample(face + direction * metres) < CLEAR)
    }

    fn contact(&self, origin: Vec3, direction: Vec3, max: f32) -> Option<Contact> {
        dispatch!(Level::new(), simd => self.trace(simd, origin, direction, max))
    }

    #[inline(always)]
    fn trace(&self, simd: impl Simd, origin: Vec3, direction: Vec3, max: f32) -> Option<Contact> {
        if origin.is_nan() {
            return None;
        }
        let origin = origin / CELL;
        let end = if direction == Vec3::ZERO {
            0.0
        } else {
            max.max(0.0) / CELL
        };
        let mut flight = Flight::new(simd, origin, direction);
        loop {
            let (cell, entry) = (flight.cell(), flight.entry);
            let space = self.space(cell);
            let exit = flight.leave(match space {
                Space::Clear { bits } => bits,
                Space::Rocky(_) => 0,
            });
            if let Space::Rocky(corners) = space {
                let length = exit.min(end) - entry;
                let from = origin - cell.as_vec3() + direction * entry;
                let share = if corners == [corners[0]; 8] {
                    Some(0.0)
                } else {
                    Cube::new(corners).first_rock(from, direction * length)
                };
                if let Some(share) = share {
                    return Some(Contact {
                        distance: entry + share * length,
                        cell,
                        corners,
                    });
                }
            }
            if exit >= end {
                return None;
            }
        }
    }

    #[inline(always)]
    fn space(&self, cell: IVec3) -> Space {
        let clear = |occupancy: Occupancy, bits: i32| {
            let clearance = occupancy.clearance(Occupancy::place(cell, bits));
            clearance.map(|more| bits + more)
        };
        let uniform = |density: u8, bits: i32| match density {
            SOLID.. => Space::Rocky([density; 8]),
            _ => Space::Clear { bits },
        };
        let region = self.densities.region(cell);
        if let Found::Varied(region) = region
            && let Some(bits) = clear(region.occupancy, CHUNK_BITS)
        {
            return Space::Clear { bits };
        }
        let chunk = region.child(cell, CHUNK_BITS);
        if let Found::Varied(chunk) = chunk
            && let Some(bits) = clear(chunk.occupancy, BRICK_BITS)
        {
            return Space::Clear { bits };
        }
        match chunk.child(cell, BRICK_BITS) {
            // Uniform air only gets this far as a whole region.
            Found::Uniform(density) => uniform(density, REGION_BITS),
            Found::Varied(brick) => match brick.clearance(cell) {
                Some(bits) => Space::Clear { bits },
                None => Space::Rocky(brick.corners(cell)),
            },
        }
    }
}
