//! Four small tiling noise volumes. Reading one is far cheaper than computing noise.

use glam::{UVec3, Vec2, Vec3};
use noise::{
    Vector3,
    core::{
        perlin::perlin_3d,
        worley::{ReturnType, distance_functions::euclidean, worley_3d},
    },
    permutationtable::{NoiseHasher, PermutationTable},
};
use rayon::prelude::*;

use super::{
    curves::raised,
    random::{Dice, Streams},
};
use crate::Grid;

/// Samples along a volume's side.
const SIDE: usize = 32;
/// Features along a volume's side.
const PERIOD: isize = 4;

/// The noise of one cave.
pub struct Noises {
    /// Rolling.
    pub swell: Noise,
    /// Bowls that meet in sharp crests, as water dissolves them.
    pub scallops: Noise,
    /// Level patches with abrupt edges, as rock breaks.
    pub blocks: Noise,
    /// Rough, with sharp ribs.
    pub grain: Noise,
}

impl Noises {
    pub fn new(streams: &Streams) -> Self {
        let kinds: [fn(&PermutationTable, Vector3<f64>) -> f64; 4] = [
            |table, p| octave(table, p, 1) + 0.35 * octave(table, p, 2),
            |table, p| -worley_3d(&Tiled(table, PERIOD), euclidean, ReturnType::Distance, p),
            |table, p| worley_3d(&Tiled(table, PERIOD), euclidean, ReturnType::Value, p),
            |table, p| octave(table, p, 1).abs() + 0.5 * octave(table, p, 2),
        ];
        let fill = |(part, kind): (usize, &fn(&_, _) -> _)| {
            let table = PermutationTable::new(streams.open("noise", part).bits());
            Noise::new(|p| kind(&table, p))
        };
        let noises: Vec<_> = kinds.par_iter().enumerate().map(fill).collect();
        let [swell, scallops, blocks, grain] = noises.try_into().expect("one volume of each kind");
        Self {
            swell,
            scallops,
            blocks,
            grain,
        }
    }
}

fn octave(table: &PermutationTable, p: Vector3<f64>, frequency: isize) -> f64 {
    perlin_3d(p * frequency as f64, &Tiled(table, PERIOD * frequency))
}

/// Makes the lattice under a noise function repeat.
struct Tiled<'a>(&'a PermutationTable, isize);

impl NoiseHasher for Tiled<'_> {
    fn hash(&self, corner: &[isize]) -> usize {
        let wrapped = [0, 1, 2].map(|axis| corner[axis] & (self.1 - 1));
        self.0.hash(&wrapped)
    }
}

/// Values from -1 to 1, with a mean of 0 and features about 1 across.
#[derive(Debug)]
pub struct Noise(Box<[f32; SIDE * SIDE * SIDE]>);

impl Noise {
    /// Rolling noise of a stage's own, which nothing else follows.
    pub fn rolling(dice: &mut Dice) -> Self {
        let table = PermutationTable::new(dice.bits());
        Self::new(|p| octave(&table, p, 1))
    }

    fn new(value: impl Fn(Vector3<f64>) -> f64) -> Self {
        let mut samples = Grid::from_fn(UVec3::splat(SIDE as u32), |cell| {
            let p = (cell.as_dvec3() + 0.5) * (PERIOD as f64 / SIDE as f64);
            value(Vector3::new(p.x, p.y, p.z))
        });
        // Edges sharper than a sample would show the lattice as steps.
        for step in UVec3::AXES {
            samples = Grid::from_fn(samples.size(), |cell| {
                let after = |steps: u32| samples[(cell + step * steps) % SIDE as u32];
                after(0) + 2.0 * after(1) + after(2)
            });
        }
        let samples = samples.as_slice();
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let variance = samples.iter().map(|v| (v - mean) * (v - mean)).sum::<f64>() / count;
        let scale = 0.5 / variance.sqrt();
        let scaled = samples.iter().map(|v| ((v - mean) * scale) as f32);
        let scaled: Box<[f32]> = scaled.map(|v| v.clamp(-1.0, 1.0)).collect();
        Self(scaled.try_into().expect("a cube of samples"))
    }

    /// The value at `p` of noise with features `size` across.
    #[inline]
    pub fn at(&self, p: Vec3, size: f32) -> f32 {
        /// Whole tiles that keep coordinates positive, so that a cast rounds them down.
        const OFFSET: f32 = 64.0 * SIDE as f32;
        let p = p * (SIDE as f32 / PERIOD as f32 / size) + OFFSET;
        let cell = p.as_ivec3();
        let t = p - cell.as_vec3();
        let wrap = |i: i32| [i as usize % SIDE, (i + 1) as usize % SIDE];
        let (x, y, z) = (wrap(cell.x), wrap(cell.y), wrap(cell.z));
        let mix = |[a, b]: [f32; 2], t: f32| a + (b - a) * t;
        let row = |x, y| mix(z.map(|z: usize| self.0[(x * SIDE + y) * SIDE + z]), t.z);
        mix(x.map(|x| mix(y.map(|y| row(x, y)), t.y)), t.x)
    }

    /// The value at a point of the plan, on one of many unrelated layers.
    pub fn flat(&self, at: Vec2, size: f32, layer: usize) -> f32 {
        // A slanted slice does not repeat with the tile.
        let y = 0.21 * at.x + 0.13 * at.y + layer as f32 * 1.37 * size;
        self.at(raised(at + layer as f32 * 0.61 * size, y), size)
    }
}
