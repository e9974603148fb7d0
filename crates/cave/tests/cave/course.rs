//! Obstacle courses whose right answers are known.

use glam::{UVec3, Vec3, Vec3Swizzles};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use underhush_cave::{CELL, Edit, Field, Grid, Material, walk::Obstacle};

/// The height of a course's level ground, off the lattice so that nothing lines up by luck.
pub const FLOOR: f32 = 4.1;
/// The middle of a course, which is a cube of 24 m.
pub const MIDDLE: Vec3 = Vec3::new(12.0, FLOOR, 12.0);

/// A field from the signed distance to rock of a point, given relative to `MIDDLE`.
pub fn course(distance: impl Fn(Vec3) -> f32 + Sync) -> Field {
    let density = |cell: UVec3| 0.5 - distance(cell.as_vec3() * CELL - MIDDLE) / 2.0;
    let grid = Grid::from_fn(UVec3::splat(48), |cell| density(cell).clamp(0.0, 1.0));
    Field::from_grid(&grid, |_| Material::Limestone)
}

/// Level ground with a ledge of some height from x = 2 on.
pub fn ledge(height: f32) -> Field {
    course(|p| p.y.min((2.0 - p.x).max(p.y - height)))
}

/// Level ground that rises toward +x from x = 0.
pub fn ramp(degrees: f32) -> Field {
    let (sin, cos) = degrees.to_radians().sin_cos();
    course(|p| p.y.min(p.y * cos - p.x * sin))
}

/// A low hall, made rough all over by seeded edits.
pub fn rough_hall(seed: u64) -> Field {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut field = course(|p| p.y.min(3.5 - p.y).min(8.0 - p.xz().length()));
    for _ in 0..120 {
        let place = Vec3::from(std::array::from_fn(|_| random.random_range(-1.0..1.0)));
        let centre = MIDDLE + place * Vec3::new(8.0, 2.5, 8.0) + Vec3::Y * 1.7;
        let radius = random.random_range(0.3..1.2);
        if centre.xz().distance(MIDDLE.xz()) > 2.0 {
            field.apply(&match random.random() {
                true => Edit::hollow(centre, radius),
                false => Edit::fill(centre, radius, Material::Clay),
            });
        }
    }
    field
}

/// The game's cage, with its deck on `floor` and its one open side toward `facing`.
pub fn cage(floor: Vec3, facing: Vec3) -> Vec<Obstacle> {
    let slab = |middle: Vec3, half: Vec3| Obstacle {
        min: floor + middle - half,
        max: floor + middle + half,
    };
    let across = facing.cross(Vec3::Y);
    let walls = [-facing, across, -across].map(|side| {
        slab(
            side * 1.46 + Vec3::Y * 1.4,
            Vec3::new(1.52, 1.35, 1.52) - side.abs() * 1.46,
        )
    });
    let deck = slab(Vec3::Y * -0.15, Vec3::new(1.52, 0.2, 1.52));
    let roof = slab(Vec3::Y * 2.81, Vec3::new(1.52, 0.06, 1.52));
    walls.into_iter().chain([deck, roof]).collect()
}
