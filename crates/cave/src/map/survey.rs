//! Measuring the lowest floor over each point of a field.

use glam::{IVec2, IVec3, UVec3, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use crate::{CELL, Field, Material, SOLID};

/// What a map shows at one point.
#[derive(Clone, Copy)]
pub struct Spot {
    /// Metres inside the cave's outline; negative outside.
    pub inside: f32,
    pub floor: f32,
    pub headroom: f32,
    pub normal: Vec3,
    pub material: Material,
}

pub struct Survey {
    size: IVec2,
    /// In rows of constant x; `None` where all is deep rock.
    spots: Vec<Option<Spot>>,
    lowest: f32,
    highest: f32,
}

impl Survey {
    pub fn new(field: &Field) -> Self {
        let size = field.size();
        let row = |x: u32| {
            let slice = field.densities(IVec3::X * x as i32, size.with_x(1));
            (0..size.z).map(move |z| {
                let column: Vec<u8> = (0..size.y).map(|y| slice[UVec3::new(0, y, z)]).collect();
                measure(field, UVec3::new(x, 0, z).as_vec3() * CELL, &column)
            })
        };
        let spots: Vec<_> = (0..size.x).into_par_iter().flat_map_iter(row).collect();
        let open = spots.iter().flatten().filter(|spot| spot.headroom > 0.0);
        let floors = open.map(|spot| spot.floor);
        Self {
            size: size.xz().as_ivec2(),
            lowest: floors.clone().fold(f32::MAX, f32::min),
            highest: floors.fold(0.0, f32::max),
            spots,
        }
    }

    /// From 0 for the lowest floor to 1 for the highest.
    pub fn share_of_height(&self, floor: f32) -> f32 {
        ((floor - self.lowest) / (self.highest - self.lowest).max(1.0)).clamp(0.0, 1.0)
    }

    /// The blend of the four columns around a point, if it is near the cave.
    pub fn at(&self, at: Vec2) -> Option<Spot> {
        let (corner, t) = ((at / CELL).as_ivec2(), (at / CELL).fract());
        let spot = |x, z| {
            let place = (corner + IVec2::new(x, z)).min(self.size - 1);
            self.spots[(place.x * self.size.y + place.y) as usize]
        };
        let edge = |x| Some(spot(x, 0)?.blend(spot(x, 1)?, t.y));
        Some(edge(0)?.blend(edge(1)?, t.x))
    }
}

impl Spot {
    fn blend(self, other: Self, t: f32) -> Self {
        let mix = |a: f32, b: f32| a + (b - a) * t;
        Self {
            inside: mix(self.inside, other.inside),
            floor: mix(self.floor, other.floor),
            headroom: mix(self.headroom, other.headroom),
            normal: self.normal.lerp(other.normal, t),
            material: if t < 0.5 {
                self.material
            } else {
                other.material
            },
        }
    }
}

/// Measures the column of densities that stands on `base`.
fn measure(field: &Field, base: Vec3, column: &[u8]) -> Option<Spot> {
    let (thinnest, &least) = column
        .iter()
        .enumerate()
        .min_by_key(|&(_, density)| density)?;
    (least < u8::MAX).then_some(())?;
    let is_air = |&density: &u8| density < SOLID;
    let lowest = column.iter().position(is_air).unwrap_or(thinnest);
    let air = base + Vec3::Y * lowest as f32 * CELL;
    let hit = field.raycast(air, Vec3::NEG_Y, 2.0 * CELL)?;
    Some(Spot {
        inside: 1.0 - f32::from(least) / 127.5,
        floor: hit.point.y,
        headroom: column.iter().filter(|density| is_air(density)).count() as f32 * CELL,
        normal: hit.normal,
        material: hit.material,
    })
}
