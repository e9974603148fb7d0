//! Turns a sculpt into a model: sample near the surface, mesh, thin out, and shade.

use glam::{UVec3, Vec3, uvec3, vec3};
use underhush_cave::{Grid, mesh};

use super::{Patch, Sculpt, bubbles::burst, thin::thin};
use crate::{Model, grain::ramp};

/// The box to cast, how finely to sample it, and how many triangles to keep.
///
/// A form that leaves the box is sunk slightly and closed off there. Casts of one sculpt from
/// boxes that overlap by [`Mould::OVERLAP`] therefore meet with no visible seam.
#[derive(Clone, Copy)]
pub(crate) struct Mould {
    pub min: Vec3,
    pub max: Vec3,
    pub cell: f32,
    pub triangles: usize,
}

impl Mould {
    pub const OVERLAP: f32 = 0.06;
    const SINK: f32 = 0.004;

    fn trim(&self, p: Vec3, distance: f32) -> f32 {
        let inside = (p - self.min).min(self.max - p).min_element();
        let sink = Self::SINK * ramp(Self::OVERLAP / 2.0, 0.0, inside);
        (distance + sink).max(self.cell * 0.5 - inside)
    }
}

impl<P: Copy> Sculpt<P> {
    /// The surface inside `mould`, white with its crevices darkened.
    pub fn cast(&self, mould: Mould) -> Model {
        let size = ((mould.max - mould.min) / mould.cell).ceil().as_uvec3() + 1;
        let mut distances = Grid::new(size, 1.0);
        let span = size.max_element().next_power_of_two();
        sample(&self.whole(), &mould, &mut distances, UVec3::ZERO, span);

        // The mesher takes all beyond the grid for rock, so the form is cast as a cave, and
        // then turned inside out.
        let mut fine = mesh::grid(&distances, 0.0, mould.cell);
        fine.indices.reverse();
        let points = fine.positions.iter().map(|&p| mould.min + Vec3::from(p));
        let triangles = fine.indices.as_chunks().0.to_vec();
        let (points, triangles) = thin(points.collect(), triangles, mould.triangles);
        let (points, triangles) = burst(points, triangles);

        let mut model = Model::shaded(&points, &triangles);
        let whole = self.whole();
        for (i, &p) in points.iter().enumerate() {
            let patch = whole.around(p, CREVICE_HEIGHTS[2] * 1.3);
            let facet = Vec3::from(model.normals[i]);
            // The field's own normal is the smoother, but is meaningless on a closed-off end.
            let normal = Some(patch.normal(p, mould.cell * 0.6))
                .filter(|normal| normal.dot(facet) > 0.3)
                .unwrap_or(facet);
            model.normals[i] = normal.into();
            let light = patch.openness(p, normal);
            model.colors[i] = [light, light, light, 1.0];
        }
        model
    }
}

/// How far above the surface to feel for the walls of a crevice.
const CREVICE_HEIGHTS: [f32; 3] = [0.006, 0.016, 0.036];

impl<P> Patch<'_, P> {
    fn normal(&self, p: Vec3, step: f32) -> Vec3 {
        let corners = [[1., 1., 1.], [1., -1., -1.], [-1., 1., -1.], [-1., -1., 1.]];
        let slopes = corners.map(|[x, y, z]| {
            let toward = vec3(x, y, z);
            toward * self.distance(p + toward * step)
        });
        slopes.iter().sum::<Vec3>().normalize_or_zero()
    }

    /// 1 on open ground, and toward 0 at the bottom of a crevice.
    fn openness(&self, p: Vec3, normal: Vec3) -> f32 {
        let here = self.smooth_distance(p);
        let free = CREVICE_HEIGHTS.map(|height| {
            ((self.smooth_distance(p + normal * height) - here) / height).clamp(0.0, 1.0)
        });
        0.2 + 0.8 * (free.iter().sum::<f32>() / 3.0).powi(2)
    }
}

/// Fills the cube of `span` cells at `corner` with distances, dividing it only
/// where the surface may pass through.
fn sample<P>(patch: &Patch<P>, mould: &Mould, distances: &mut Grid<f32>, corner: UVec3, span: u32) {
    /// Blends and eggs overstate distance by up to about this much.
    const CAUTION: f32 = 1.3;
    if corner.cmpge(distances.size()).any() {
        return;
    }
    let half = (span - 1) as f32 / 2.0;
    let centre = mould.min + (corner.as_vec3() + half) * mould.cell;
    let radius = (half * 3f32.sqrt() + 1.0) * mould.cell * CAUTION;
    let patch = patch.around(centre, radius);
    let distance = patch.distance(centre);
    if distance > radius {
        return;
    }
    let solid = distance < -radius;
    if solid || span == 2 {
        for cell in cells(corner, (corner + span).min(distances.size())) {
            let p = mould.min + cell.as_vec3() * mould.cell;
            distances[cell] = mould.trim(p, if solid { distance } else { patch.distance(p) });
        }
    } else {
        for octant in cells(UVec3::ZERO, UVec3::splat(2)) {
            sample(
                &patch,
                mould,
                distances,
                corner + octant * span / 2,
                span / 2,
            );
        }
    }
}

fn cells(min: UVec3, end: UVec3) -> impl Iterator<Item = UVec3> {
    (min.x..end.x).flat_map(move |x| {
        (min.y..end.y).flat_map(move |y| (min.z..end.z).map(move |z| uvec3(x, y, z)))
    })
}
