//! Brings a grid of any spacing onto the game's own, which is all that the tracer knows.

use glam::{IVec3, UVec3, Vec3};
use underhush_cave::{CELL, Field, Grid, Material};

use super::ListenError;

/// The most of the game's cells that a resampled grid may span: half a gigabyte of them.
const MOST_CELLS: f32 = (1 << 27) as f32;

/// A limestone field with the shape of a grid.
pub(super) struct Regridded {
    pub field: Field,
    /// Where the grid's first sample lies in the field, along every axis.
    origin: f32,
    /// Where its last one lies, from the first.
    extent: Vec3,
    cell: f32,
}

impl Regridded {
    pub fn new(rock: &Grid<f32>, cell: f32) -> Result<Self, ListenError> {
        if !(cell.is_finite() && cell > 0.0) {
            return Err(ListenError::Cell);
        }
        let extent = (rock.size().as_vec3() - 1.0) * cell;
        let limestone = |grid: &Grid<f32>| Field::from_grid(grid, |_| Material::Limestone);
        let (field, origin) = if cell == CELL {
            (limestone(rock), 0.0)
        } else {
            // Air at a face of the grid ends half a sample beyond it, so the field starts earlier.
            let origin = (cell / CELL).ceil() * CELL;
            let size = ((extent + 2.0 * origin) / CELL).ceil() + 1.0;
            if size.element_product() > MOST_CELLS {
                return Err(ListenError::TooLarge(extent));
            }
            let resampled = resample(rock, cell, origin, size.as_uvec3());
            (limestone(&resampled), origin)
        };
        Ok(Self {
            field,
            origin,
            extent,
            cell,
        })
    }

    /// Where a point of the grid lies in the field.
    pub fn place(&self, point: Vec3, name: &'static str) -> Result<Vec3, ListenError> {
        let off_centre = (point - self.extent / 2.0).abs();
        match off_centre.cmple((self.extent + self.cell) / 2.0).all() {
            true => Ok(point + self.origin),
            false => Err(ListenError::Outside(name, self.extent)),
        }
    }
}

fn resample(rock: &Grid<f32>, cell: f32, origin: f32, size: UVec3) -> Grid<f32> {
    let axis: Vec<_> = (0..size.max_element())
        .map(|index| weights((index as f32 * CELL - origin) / cell, CELL / cell))
        .collect();
    let density = |sample| rock.get(sample).map_or(1.0, |d| d.clamp(0.0, 1.0));
    Grid::from_fn(size, |at| {
        let (mut sum, mut total) = (0.0, 0.0);
        for &(x, along_x) in &axis[at.x as usize] {
            for &(y, along_y) in &axis[at.y as usize] {
                for &(z, along_z) in &axis[at.z as usize] {
                    let weight = along_x * along_y * along_z;
                    sum += weight * density(IVec3::new(x, y, z));
                    total += weight;
                }
            }
        }
        sum / total
    })
}

/// The samples that make up a cell `width` samples wide at `centre`, and the weight of each.
///
/// A coarse grid is interpolated. A fine one is averaged, which keeps its walls where they are.
fn weights(centre: f32, width: f32) -> Vec<(i32, f32)> {
    let reach = (width.max(1.0) + 1.0) / 2.0;
    ((centre - reach).ceil() as i32..=(centre + reach).floor() as i32)
        .map(|sample| (sample, (reach - (sample as f32 - centre).abs()).min(1.0)))
        .filter(|&(_, weight)| weight > 0.0)
        .collect()
}
