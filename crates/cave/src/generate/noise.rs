//! Four small tiling noise volumes. Reading one is far cheaper than computing noise.

use std::array;

use fearless_simd::{i32x16, prelude::*, u8x64};
use glam::{USizeVec3, UVec3, Vec2, Vec3, Vec3Swizzles};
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
    lanes::{LANES, Lanes, Points, lerp},
    random::{Dice, Streams},
};
use crate::Grid;

/// Samples along a volume's side.
const SIDE: usize = 32;
/// Features along a volume's side.
const PERIOD: isize = 4;
/// Whole tiles that keep coordinates positive, so that a cast rounds them down.
const OFFSET: f32 = 64.0 * SIDE as f32;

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
pub struct Noise {
    /// By x, z and then y, so that a column of the cave reads four short lines of them.
    lines: Box<[[Line; SIDE]; SIDE]>,
}

type Line = [f32; SIDE];

impl Noise {
    /// Rolling noise of a stage's own, which nothing else follows.
    pub fn rolling(dice: &mut Dice) -> Self {
        let table = PermutationTable::new(dice.bits());
        Self::new(|p| octave(&table, p, 1))
    }

    fn new(value: impl Fn(Vector3<f64>) -> f64 + Sync) -> Self {
        let mut samples = Grid::new(UVec3::splat(SIDE as u32), 0.0);
        let lines = samples.as_mut_slice().par_chunks_mut(SIDE).enumerate();
        lines.for_each(|(index, line)| {
            for (z, sample) in line.iter_mut().enumerate() {
                let cell = USizeVec3::new(index / SIDE, index % SIDE, z);
                let p = (cell.as_dvec3() + 0.5) * (PERIOD as f64 / SIDE as f64);
                *sample = value(Vector3::new(p.x, p.y, p.z));
            }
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
        let line = |index: usize| -> Line {
            let sample = |y: usize| samples[(index / SIDE * SIDE + y) * SIDE + index % SIDE];
            array::from_fn(|y| (((sample(y) - mean) * scale) as f32).clamp(-1.0, 1.0))
        };
        let lines: Vec<_> = (0..SIDE * SIDE).map(line).collect();
        let lines = Box::<[[Line; SIDE]]>::from(lines.as_chunks().0).try_into();
        Self {
            lines: lines.expect("a cube of samples"),
        }
    }

    /// The value at `p` of noise with features `size` across.
    #[inline]
    pub fn at(&self, p: Vec3, size: f32) -> f32 {
        let p = p * samples_per_metre(size) + OFFSET;
        let ([west, east], t) = self.lines_around(p.xz());
        let ([below, above], up) = split(p.y);
        let mix = |a: f32, b: f32, t: f32| a + (b - a) * t;
        let side = |[north, south]: [&Line; 2]| {
            let level = |y: usize| mix(north[y], south[y], t.y);
            mix(level(below), level(above), up)
        };
        mix(side(west), side(east), t.x)
    }

    /// [`Self::at`] for many points.
    #[inline(always)]
    pub(super) fn along<S: Simd>(&self, p: Points<S>, size: f32) -> Lanes<S> {
        let p = p * samples_per_metre(size) + OFFSET;
        let ([west, east], t) = self.lines_around(p.at);
        let below: i32x16<S> = p.y.to_int();
        let up = p.y - below.to_float::<Lanes<S>>();
        let (west, east) = (between(p.y.simd, west, t.y), between(p.y.simd, east, t.y));
        let (below, above) = (byte_indices(below), byte_indices(below + 1));
        lerp(
            lerp(look_up(west, below), look_up(west, above), up),
            lerp(look_up(east, below), look_up(east, above), up),
            t.x,
        )
    }

    /// The lines on each side in x and then in z, and how far the point is between them.
    #[inline(always)]
    fn lines_around(&self, at: Vec2) -> ([[&Line; 2]; 2], Vec2) {
        let (([west, east], x), ([north, south], z)) = (split(at.x), split(at.y));
        let side = |x: usize| [&self.lines[x][north], &self.lines[x][south]];
        ([side(west), side(east)], Vec2::new(x, z))
    }

    /// The value at a point of the plan, on one of many unrelated layers.
    #[inline]
    pub fn flat(&self, at: Vec2, size: f32, layer: usize) -> f32 {
        // A slanted slice does not repeat with the tile.
        let y = 0.21 * at.x + 0.13 * at.y + layer as f32 * 1.37 * size;
        self.at(raised(at + layer as f32 * 0.61 * size, y), size)
    }
}

#[inline]
fn samples_per_metre(size: f32) -> f32 {
    SIDE as f32 / PERIOD as f32 / size
}

/// The samples on each side of a coordinate, and how far it is between them.
#[inline]
fn split(coordinate: f32) -> ([usize; 2], f32) {
    let whole = coordinate as i32;
    let sides = [whole as usize % SIDE, whole.wrapping_add(1) as usize % SIDE];
    (sides, coordinate - whole as f32)
}

/// A line part of the way from one to another, as two vectors.
#[inline(always)]
fn between<S: Simd>(simd: S, [from, to]: [&Line; 2], share: f32) -> [Lanes<S>; 2] {
    let (from, to) = (from.split_at(LANES), to.split_at(LANES));
    [
        lerp(
            Lanes::from_slice(simd, from.0),
            Lanes::from_slice(simd, to.0),
            share,
        ),
        lerp(
            Lanes::from_slice(simd, from.1),
            Lanes::from_slice(simd, to.1),
            share,
        ),
    ]
}

/// Where in a line the four bytes of each sample are.
#[inline(always)]
fn byte_indices<S: Simd>(samples: i32x16<S>) -> u8x64<S> {
    ((samples & (SIDE as i32 - 1)) * 0x0404_0404 + i32::from_ne_bytes([0, 1, 2, 3])).to_bytes()
}

/// A shuffle of two registers, which is far cheaper than sixteen loads.
#[inline(always)]
fn look_up<S: Simd>([low, high]: [Lanes<S>; 2], bytes: u8x64<S>) -> Lanes<S> {
    low.concat_swizzle_dyn(high, bytes)
}
