//! The marching-cubes kernel, shared by chunks and dense grids.
//!
//! It sweeps along x, a plane at a time, so every sample is read from memory once. Vertices are
//! numbered row by row as the sign bits reveal them. A row of cubes then finds its vertices by
//! counting along from the start of each row of edges, with no table of edges and no hashing.

use glam::IVec3;

use super::{
    Mesh,
    cases::CASES,
    signs::{Signs, WORD, following, ones},
    volume::{Sample, Volume},
};

const X: usize = 0;
const Y: usize = 1;
const Z: usize = 2;

/// A box of a volume's samples, with both corners included.
#[derive(Clone, Copy)]
pub struct Window {
    pub min: IVec3,
    pub max: IVec3,
}

/// Meshes the cubes in `window`, and tells `on_edge` the two ends of each vertex's edge.
///
/// The vertices of the window's first plane come first. Those of its last plane come last, in the
/// same order, and their number is returned with the mesh.
pub fn march<T: Sample>(
    volume: &Volume<T>,
    window: Window,
    on_edge: impl FnMut([IVec3; 2]),
) -> (Mesh, usize) {
    let samples = (window.max - window.min + 1).as_usizevec3();
    let mut sweep = Sweep {
        volume,
        corner: window.min,
        rows: samples.y,
        length: samples.z,
        mesh: Mesh::default(),
        on_edge,
    };
    let [mut near, mut far] = [(); 2].map(|()| Plane::new(samples.y, samples.z));
    let mut between = vec![0; samples.y + 1];
    sweep.load(&mut near, 0);
    for x in 1..samples.x {
        far.signs.read(volume, sweep.sample(x, 0, 0), samples.z);
        sweep.bridge(&near, &far, x - 1, &mut between);
        sweep.number(&mut far, x);
        sweep.triangulate(&near, &far, &between);
        std::mem::swap(&mut near, &mut far);
    }
    let on_last_plane = sweep.mesh.positions.len() - near.starts[0].along_z as usize;
    (sweep.mesh, on_last_plane)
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

struct Sweep<'a, T, F> {
    volume: &'a Volume<'a, T>,
    corner: IVec3,
    rows: usize,
    length: usize,
    mesh: Mesh,
    on_edge: F,
}

impl<T: Sample, F: FnMut([IVec3; 2])> Sweep<'_, T, F> {
    fn load(&mut self, plane: &mut Plane, x: usize) {
        let first = self.sample(x, 0, 0);
        plane.signs.read(self.volume, first, self.length);
        self.number(plane, x);
    }

    /// Adds the vertices that lie in a plane.
    fn number(&mut self, plane: &mut Plane, x: usize) {
        for y in 0..self.rows {
            let row = plane.signs.row(y);
            let along_z = self.next_vertex();
            for word in 0..self.words() {
                let crossed = (row[word] ^ following(row, word)) & self.cubes_in(word);
                self.add::<Z>(x, y, word, crossed);
            }
            let along_y = self.next_vertex();
            if y + 1 < self.rows {
                self.add_between::<Y>(x, y, row, plane.signs.row(y + 1));
            }
            plane.starts[y] = Starts { along_z, along_y };
        }
    }

    /// Adds the vertices between two planes, and notes where each row's begin.
    fn bridge(&mut self, near: &Plane, far: &Plane, x: usize, starts: &mut [u32]) {
        for (y, start) in starts[..self.rows].iter_mut().enumerate() {
            *start = self.next_vertex();
            self.add_between::<X>(x, y, near.signs.row(y), far.signs.row(y));
        }
        starts[self.rows] = self.next_vertex();
    }

    #[inline]
    fn add_between<const AXIS: usize>(&mut self, x: usize, y: usize, from: &[u64], to: &[u64]) {
        for (word, (from, to)) in from.iter().zip(to).enumerate() {
            self.add::<AXIS>(x, y, word, from ^ to);
        }
    }

    #[inline]
    fn add<const AXIS: usize>(&mut self, x: usize, y: usize, word: usize, crossed: u64) {
        for z in ones(word, crossed) {
            let at = self.sample(x, y, z);
            let vertex = self.volume.vertex::<AXIS>(at);
            self.mesh.positions.push(vertex.position);
            self.mesh.normals.push(vertex.normal);
            (self.on_edge)([at, at + IVec3::AXES[AXIS]]);
        }
    }

    /// Adds the triangles of the cubes between two planes.
    fn triangulate(&mut self, near: &Plane, far: &Plane, between: &[u32]) {
        for y in 0..self.rows - 1 {
            if !near.crosses(y) && !far.crosses(y) && between[y] == between[y + 2] {
                continue;
            }
            let rows = [(near, y), (near, y + 1), (far, y), (far, y + 1)];
            let along_z = rows.map(|(plane, y)| plane.starts[y].along_z);
            let along_y = [near, far].map(|plane| plane.starts[y].along_y);
            let across = [between[y], between[y + 1], along_y[0], along_y[1]];
            self.triangulate_row(rows.map(|(plane, y)| plane.signs.row(y)), across, along_z);
        }
    }

    /// `across` and `along` hold the next vertex of each row of edges that these cubes touch.
    #[inline]
    fn triangulate_row(&mut self, rows: [&[u64]; 4], mut across: [u32; 4], mut along: [u32; 4]) {
        let cases = &*CASES;
        for word in 0..self.words() {
            let corners = rows.map(|row| [row[word], following(row, word)]);
            let corners = corners.as_flattened();
            let mixed = corners.iter().fold(0, |any, air| any | air ^ corners[0]);
            for z in ones(0, mixed & self.cubes_in(word)) {
                let air = corners.iter().rev();
                let case = &cases[air.fold(0, |case, air| case << 1 | air >> z & 1) as usize];
                // Sixteen, so that a masked edge needs no bounds check.
                let mut vertices = [0; 16];
                for i in 0..4 {
                    vertices[2 * i] = across[i];
                    across[i] += u32::from(case.crossed[2 * i]);
                    vertices[2 * i + 1] = across[i];
                    vertices[8 + i] = along[i];
                    along[i] += u32::from(case.crossed[8 + i]);
                }
                // Writing all and dropping the spare ones is quicker than a loop of varying length.
                let indices = &mut self.mesh.indices;
                let length = indices.len() + usize::from(case.length);
                indices.extend(case.edges.iter().map(|&e| vertices[usize::from(e & 15)]));
                indices.truncate(length);
            }
        }
    }

    /// The number of words in a row of cubes.
    fn words(&self) -> usize {
        (self.length - 1).div_ceil(WORD)
    }

    /// The bits of a word at which a cube starts: a row's last sample starts none.
    fn cubes_in(&self, word: usize) -> u64 {
        u64::MAX >> ((word + 1) * WORD).saturating_sub(self.length - 1)
    }

    fn sample(&self, x: usize, y: usize, z: usize) -> IVec3 {
        self.corner + IVec3::new(x as i32, y as i32, z as i32)
    }

    fn next_vertex(&self) -> u32 {
        self.mesh.positions.len() as u32
    }
}
