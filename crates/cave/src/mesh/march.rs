//! The marching-cubes sweep, shared by chunks and dense grids.
//!
//! It goes along x, a plane at a time, so every sample is read from memory once. Vertices are
//! numbered row by row as the sign bits reveal them, and placed later in batches.
//!
//! All that takes `simd` is inlined, since that is how it comes to be compiled for each level.

use fearless_simd::{Level, dispatch, prelude::*};
use glam::IVec3;

use super::{
    Mesh,
    signs::{Row, Signs, WORD, airy_words, first_bits, following, ones},
    triangles::triangulate,
    vertices::{LANES, place},
    volume::{Edge, Sample, Volume},
};

const X: u8 = 0;
const Y: u8 = 1;
const Z: u8 = 2;

/// Room is reserved for about twice the surface of a cave. Growing copies a mesh onto new pages,
/// which is slow, while pages that are never touched cost nothing.
const SAMPLES_PER_VERTEX: usize = 64;

/// A box of a volume's samples, with both corners included.
#[derive(Clone, Copy)]
pub struct Window {
    pub min: IVec3,
    pub max: IVec3,
}

/// Meshes the cubes in `window`, and tells `on_edges` the edge of each vertex, some at a time.
///
/// The vertices of the window's first plane come first. Those of its last plane come last, in the
/// same order, and their number is returned with the mesh.
pub fn march<T: Sample>(
    level: Level,
    volume: &Volume<T>,
    window: Window,
    on_edges: &mut dyn FnMut(&[Edge]),
) -> (Mesh, usize) {
    let samples = (window.max - window.min + 1).as_usizevec3();
    let sweep = Sweep {
        volume,
        corner: window.min,
        rows: samples.y,
        cubes: samples.z - 1,
        mesh: Mesh::with_room(samples.element_product() / SAMPLES_PER_VERTEX),
        waiting: Vec::new(),
        on_edges,
    };
    dispatch!(level, simd => sweep.run(simd, samples.x))
}

struct Plane {
    signs: Signs,
    starts: Vec<Starts>,
}

impl Plane {
    fn new(rows: usize, length: usize) -> Self {
        Self {
            signs: Signs::new(rows, length),
            starts: vec![Starts::default(); rows],
        }
    }

    /// Whether the surface crosses row `y`, the next row or the edges between them.
    #[inline(always)]
    fn crosses(&self, y: usize) -> bool {
        self.starts[y].along_z != self.starts[y + 1].along_y
    }
}

/// The first vertices of a row of samples: on its own edges, and on those to the next row.
#[derive(Clone, Copy, Default)]
struct Starts {
    along_z: u32,
    along_y: u32,
}

struct Sweep<'a, T> {
    volume: &'a Volume<'a, T>,
    corner: IVec3,
    rows: usize,
    /// In a row.
    cubes: usize,
    mesh: Mesh,
    /// The edges whose vertices are numbered but not yet placed.
    waiting: Vec<Edge>,
    on_edges: &'a mut dyn FnMut(&[Edge]),
}

impl<T: Sample> Sweep<'_, T> {
    #[inline(always)]
    fn run(mut self, simd: impl Simd, planes: usize) -> (Mesh, usize) {
        let length = self.cubes + 1;
        let [mut near, mut far] = [(); 2].map(|()| Plane::new(self.rows, length));
        let mut between = vec![0; self.rows + 1];
        for x in 0..planes {
            far.signs
                .read(simd, self.volume, self.sample(x, 0, 0), length);
            // The waiting vertices' normals read this plane, which is in the cache only now.
            self.place(simd, self.waiting.len() / LANES * LANES);
            if x > 0 {
                self.bridge(&near, &far, x - 1, &mut between);
            }
            self.number(&mut far, x);
            if x > 0 {
                self.triangulate(simd, &near, &far, &between);
            }
            std::mem::swap(&mut near, &mut far);
        }
        self.place(simd, self.waiting.len());
        let on_last_plane = self.next_vertex() - near.starts[0].along_z;
        (self.mesh, on_last_plane as usize)
    }

    /// Numbers the vertices that lie in a plane.
    #[inline(always)]
    fn number(&mut self, Plane { signs, starts }: &mut Plane, x: usize) {
        for (y, starts) in starts.iter_mut().enumerate() {
            starts.along_z = self.next_vertex();
            let Row { words, airy } = signs.row(y);
            for word in airy_words(airy, self.cubes.div_ceil(WORD)) {
                let crossed = (words[word] ^ following(words, word)) & first_bits(self.cubes, word);
                self.add(Z, self.sample(x, y, word * WORD), crossed);
            }
            starts.along_y = self.next_vertex();
            if y + 1 < self.rows {
                self.add_between(Y, x, y, signs.row(y), signs.row(y + 1));
            }
        }
    }

    /// Numbers the vertices between two planes, and notes where each row's begin.
    #[inline(always)]
    fn bridge(&mut self, near: &Plane, far: &Plane, x: usize, starts: &mut [u32]) {
        for (y, start) in starts[..self.rows].iter_mut().enumerate() {
            *start = self.next_vertex();
            self.add_between(X, x, y, near.signs.row(y), far.signs.row(y));
        }
        starts[self.rows] = self.next_vertex();
    }

    #[inline(always)]
    fn add_between(&mut self, axis: u8, x: usize, y: usize, from: Row, to: Row) {
        for word in airy_words(from.airy | to.airy, from.words.len()) {
            let crossed = from.words[word] ^ to.words[word];
            self.add(axis, self.sample(x, y, word * WORD), crossed);
        }
    }

    /// `crossed` has a bit for each edge along `axis` from the word of samples that starts at `first`.
    #[inline(always)]
    fn add(&mut self, axis: u8, first: IVec3, crossed: u64) {
        for z in ones(crossed) {
            let at = first.with_z(first.z + z as i32);
            self.waiting.push(Edge { at, axis });
        }
    }

    /// Places the `count` vertices that have waited longest.
    #[inline(always)]
    fn place(&mut self, simd: impl Simd, count: usize) {
        if count > 0 {
            place(simd, self.volume, &self.waiting[..count], &mut self.mesh);
            (self.on_edges)(&self.waiting[..count]);
            self.waiting.drain(..count);
        }
    }

    /// Adds the triangles of the cubes between two planes.
    #[inline(always)]
    fn triangulate(&mut self, simd: impl Simd, near: &Plane, far: &Plane, between: &[u32]) {
        for y in 0..self.rows - 1 {
            if !near.crosses(y) && !far.crosses(y) && between[y] == between[y + 2] {
                continue;
            }
            let counters = [
                between[y],
                between[y + 1],
                near.starts[y].along_y,
                far.starts[y].along_y,
                near.starts[y].along_z,
                near.starts[y + 1].along_z,
                far.starts[y].along_z,
                far.starts[y + 1].along_z,
            ];
            let (near, far) = (&near.signs, &far.signs);
            let rows = [near.row(y), near.row(y + 1), far.row(y), far.row(y + 1)];
            triangulate(simd, rows, self.cubes, counters, &mut self.mesh.indices);
        }
    }

    #[inline(always)]
    fn sample(&self, x: usize, y: usize, z: usize) -> IVec3 {
        self.corner + IVec3::new(x as i32, y as i32, z as i32)
    }

    #[inline(always)]
    fn next_vertex(&self) -> u32 {
        (self.mesh.positions.len() + self.waiting.len()) as u32
    }
}
