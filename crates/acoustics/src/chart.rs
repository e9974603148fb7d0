//! The echo map: which walls have been reached by the crew's own sounds.

use std::collections::VecDeque;

use glam::{IVec3, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use underhush_cave::{
    CELL, CHUNK, Field, SOLID,
    mesh::{self, Mesh},
};

/// Steps along the axes that a sound may take, for each that it could take in a straight line.
/// The square root of three reaches every corner of an open hall.
const WINDING: f32 = 1.75;

/// The air that sounds have filled.
#[derive(Clone, Default)]
pub struct Chart {
    filled: Cells,
}

impl Chart {
    /// Fills the air within `reach` metres of `source`, round corners but never through rock.
    /// Returns the chunks whose [`walls`](Self::walls) may have changed.
    pub fn sound(&mut self, field: &Field, source: Vec3, reach: f32) -> FxHashSet<IVec3> {
        let (centre, radius) = (source / CELL, reach / CELL);
        let is_open = |cell: IVec3| {
            cell.as_vec3().distance_squared(centre) <= radius * radius
                && field.density(cell) < SOLID
        };
        let mut seen = Cells::default();
        let start = corners(source).filter(|&cell| is_open(cell) && seen.insert(cell));
        let mut front: VecDeque<_> = start.map(|cell| (cell, radius * WINDING)).collect();
        let mut chunks = FxHashSet::default();
        while let Some((cell, steps_left)) = front.pop_front() {
            self.filled.insert(cell);
            for side in IVec3::AXES
                .into_iter()
                .flat_map(|axis| [cell - axis, cell + axis])
            {
                if seen.contains(side) {
                    continue;
                } else if !is_open(side) || steps_left < 1.0 {
                    // A sample is a corner of eight cubes, which may lie in as many chunks.
                    let cubes = corners((cell.as_vec3() - 0.5) * CELL);
                    chunks.extend(cubes.map(|cube| cube.div_euclid(IVec3::splat(CHUNK))));
                } else if seen.insert(side) {
                    front.push_back((side, steps_left - 1.0));
                }
            }
        }
        chunks
    }

    /// Whether a sound has filled the air at `point`.
    pub fn holds(&self, point: Vec3) -> bool {
        corners(point).any(|cell| self.filled.contains(cell))
    }

    /// The part of a chunk's surface that has been reached.
    pub fn walls(&self, field: &Field, chunk: IVec3) -> Mesh {
        let mut mesh = mesh::chunk(field, chunk, 1).mesh;
        let (triangles, _) = mesh.indices.as_chunks::<3>();
        let reached = triangles.iter().filter(|triangle| {
            let points = triangle.map(|index| Vec3::from(mesh.positions[index as usize]));
            self.holds(points.into_iter().sum::<Vec3>() / 3.0)
        });
        mesh.indices = reached.flatten().copied().collect();
        mesh
    }
}

/// The eight samples round a point.
fn corners(point: Vec3) -> impl Iterator<Item = IVec3> {
    let least = (point / CELL).floor().as_ivec3();
    (0..8).map(move |corner| least + (IVec3::splat(corner) >> IVec3::new(2, 1, 0) & 1))
}

/// A set of samples, with a word for each cube of 4³.
#[derive(Clone, Default)]
struct Cells(FxHashMap<IVec3, u64>);

impl Cells {
    fn bit(cell: IVec3) -> u64 {
        1 << (cell & 3_i32).dot(IVec3::new(16, 4, 1))
    }

    fn contains(&self, cell: IVec3) -> bool {
        let word = self.0.get(&(cell >> 2));
        word.is_some_and(|word| word & Self::bit(cell) != 0)
    }

    /// Says whether it is new.
    fn insert(&mut self, cell: IVec3) -> bool {
        let word = self.0.entry(cell >> 2).or_default();
        std::mem::replace(word, *word | Self::bit(cell)) & Self::bit(cell) == 0
    }
}
