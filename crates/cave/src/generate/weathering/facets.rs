//! Walls of flat faces, like the inside of a geode.

use glam::{FloatExt, IVec3, Vec3};

use super::nearness;
use crate::{
    Grid,
    generate::{curves::ease, noise::Noises, plan::Plan, random::Streams, volume::Volume},
    points,
};

/// About how far it is across a face.
const SPACING: f32 = 3.2;
/// The width over which one face gives way to the next. Any less would alias on the cells.
const EDGE: f32 = 0.45;

/// The plane that stands for the wall, wherever `site` is the nearest.
#[derive(Clone, Copy)]
struct Face {
    site: Vec3,
    air: f32,
    /// `None` far from any wall.
    normal: Option<Vec3>,
}

pub fn facet(volume: &mut Volume, plan: &Plan, _: &Noises, streams: &Streams) {
    let size = (plan.site.extent / SPACING).as_uvec3() + 2;
    let mut dice = streams.open("facets", 0);
    let face = |place: IVec3| {
        let site = (place.as_vec3() + 0.35 * dice.direction()) * SPACING;
        let rise = Vec3::AXES.map(|axis| volume.air(site + axis) - volume.air(site - axis));
        let (normal, slope) = (Vec3::from(rise) / 2.0).normalize_and_length();
        Face {
            site,
            air: volume.air(site) + dice.spread(0.2),
            normal: (slope > 0.35).then(|| (normal + 0.25 * dice.direction()).normalize()),
        }
    };
    let faces = Grid::from_vec(
        size,
        points(IVec3::ZERO, size.as_ivec3() - 1).map(face).collect(),
    );
    volume.each(|column| {
        let freedom = column.ground.freedom;
        let (strength, most) = (ease(0.05, 0.4, freedom), 0.2 + 1.1 * freedom);
        for (p, cell) in column.iter_mut() {
            let share = strength * nearness(cell.air);
            if share > 0.0 {
                cell.air += (flattened(&faces, p, cell.air) - cell.air).clamp(-most, most) * share;
            }
        }
    });
}

/// The distance from `p` to its face, where that to the wall is `air`.
fn flattened(faces: &Grid<Face>, p: Vec3, air: f32) -> f32 {
    let corner = (p / SPACING).as_ivec3();
    let mut nearest = [(f32::MAX, air); 2];
    for face in points(corner, corner + 1).filter_map(|place| faces.get(place)) {
        let offset = p - face.site;
        let plane = face
            .normal
            .map_or(air, |normal| face.air + normal.dot(offset));
        let found = (offset.length_squared(), plane);
        if found.0 < nearest[0].0 {
            nearest = [found, nearest[0]];
        } else if found.0 < nearest[1].0 {
            nearest[1] = found;
        }
    }
    let [(near, own), (far, other)] = nearest;
    let to_edge = (far - near) / (2.0 * SPACING);
    own.lerp(other, 0.5 * (1.0 - to_edge / EDGE).max(0.0))
}
