//! Places the vertices of sixteen edges at once, bit for bit as [`Volume::vertex`] places each.

use fearless_simd::{f32x16, i32x16, prelude::*};

use super::{
    Mesh,
    signs::ones,
    volume::{Edge, Sample, Volume},
};

pub const LANES: usize = 16;

/// Adds a vertex for each edge. The rare ones that a batch cannot do are placed one by one.
#[inline(always)]
pub fn place<T: Sample>(simd: impl Simd, volume: &Volume<T>, edges: &[Edge], mesh: &mut Mesh) {
    let mut batch = Batch::default();
    for edges in edges.chunks(LANES) {
        let first = mesh.positions.len();
        let on_faces = batch.gather(volume, edges);
        let flat = batch.add_to(simd, volume, mesh);
        mesh.positions.truncate(first + edges.len());
        mesh.normals.truncate(first + edges.len());
        for lane in ones(on_faces | flat).take_while(|&lane| lane < edges.len()) {
            let vertex = volume.vertex(edges[lane]);
            mesh.positions[first + lane] = vertex.position;
            mesh.normals[first + lane] = vertex.normal;
        }
    }
}

/// What the vertices depend on, with a lane for each edge.
#[derive(Default)]
struct Batch {
    axis: [i32; LANES],
    at: [[i32; LANES]; 3],
    ends: [End; 2],
}

/// The samples at one end of each edge, and those before and after them on each axis.
#[derive(Default)]
struct End {
    here: [f32; LANES],
    before: [[f32; LANES]; 3],
    after: [[f32; LANES]; 3],
}

impl Batch {
    /// Leaves out the edges whose samples are not all within the grid, and gives a bit for each.
    #[inline(always)]
    fn gather<T: Sample>(&mut self, volume: &Volume<T>, edges: &[Edge]) -> u64 {
        let (samples, steps) = (volume.grid.as_slice(), volume.steps());
        let mut on_faces = 0;
        for (lane, &edge) in (0..LANES).zip(edges) {
            if !volume.surrounds(edge) {
                on_faces |= 1 << lane;
                continue;
            }
            self.axis[lane] = edge.axis.into();
            for axis in 0..3 {
                self.at[axis][lane] = edge.at[axis];
            }
            let from = volume.index(edge.at);
            let to = from + steps[usize::from(edge.axis)];
            for (end, index) in self.ends.iter_mut().zip([from, to]) {
                end.here[lane] = samples[index].into();
                for (axis, step) in steps.into_iter().enumerate() {
                    end.before[axis][lane] = samples[index - step].into();
                    end.after[axis][lane] = samples[index + step].into();
                }
            }
        }
        on_faces
    }

    /// Adds every lane's vertex, and gives a bit for each whose gradient has no direction.
    #[inline(always)]
    fn add_to<S: Simd, T>(&self, simd: S, volume: &Volume<T>, mesh: &mut Mesh) -> u64 {
        let [start, end] = &self.ends;
        let from = f32x16::simd_from(simd, start.here);
        let to = f32x16::simd_from(simd, end.here);
        let share = ((f32x16::splat(simd, volume.level) - from) / (to - from))
            .max_precise(volume.margin)
            .min_precise(1.0 - volume.margin);

        let [mut position, mut fall] = [[f32x16::splat(simd, 0.0); 3]; 2];
        for axis in 0..3 {
            let is_along = i32x16::simd_from(simd, self.axis).simd_eq(axis as i32);
            let at = i32x16::simd_from(simd, self.at[axis]) + volume.origin[axis];
            let at: f32x16<S> = at.to_float();
            position[axis] = is_along.select(at + share, at) * volume.spacing;

            let (from_fall, to_fall) = (start.fall(simd, axis), end.fall(simd, axis));
            let blend = from_fall + (to_fall - from_fall) * share;
            let is_backward = is_along & (blend * (from - to)).simd_le(0.0);
            fall[axis] = is_backward.select(from - to, blend);
        }
        let [x, y, z] = fall;
        let scale = f32x16::splat(simd, 1.0) / (x * x + y * y + z * z).sqrt();
        append(&mut mesh.positions, position);
        append(&mut mesh.normals, [x * scale, y * scale, z * scale]);
        (!(scale.simd_gt(0.0) & scale.simd_lt(f32::INFINITY))).to_bitmask()
    }
}

impl End {
    #[inline(always)]
    fn fall<S: Simd>(&self, simd: S, axis: usize) -> f32x16<S> {
        f32x16::simd_from(simd, self.before[axis]) - f32x16::simd_from(simd, self.after[axis])
    }
}

#[inline(always)]
fn append<S: Simd>(vectors: &mut Vec<[f32; 3]>, [x, y, z]: [f32x16<S>; 3]) {
    let mut lanes = [[0.0; 3]; LANES];
    for (lane, vector) in lanes.iter_mut().enumerate() {
        *vector = [x[lane], y[lane], z[lane]];
    }
    vectors.extend_from_slice(&lanes);
}
