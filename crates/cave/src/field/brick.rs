//! The leaves of the octrees: 8³ cells of density, or of material.

use std::sync::Arc;

use glam::IVec3;

use super::{
    SOLID,
    tree::{BRICK_BITS, Block, Node, Occupancy},
};
use crate::material::Coat;

/// A brick's side in cells.
pub const BRICK: i32 = 1 << BRICK_BITS;
const SIDE: usize = BRICK as usize;
/// Samples along a density brick. It repeats the first layer of the next brick on each axis, so
/// that all eight corners of a cube come from one lookup.
pub const SAMPLES: usize = SIDE + 1;

/// Densities by x, y and z.
pub type Samples = [[[u8; SAMPLES]; SAMPLES]; SAMPLES];

/// The densities at the corners of 8³ cubes, and which of those cubes touch rock.
#[derive(Clone)]
pub struct DensityBrick {
    occupancy: [Occupancy; 8],
    pub samples: Samples,
    /// Whether it holds both rock and air.
    pub has_surface: bool,
}

impl DensityBrick {
    pub fn node(samples: &Samples) -> Node<Self> {
        let flat = samples.as_flattened().as_flattened();
        let (least, most) = flat.iter().fold((u8::MAX, 0), |(least, most), &sample| {
            (least.min(sample), most.max(sample))
        });
        if least == most {
            return Node::Uniform(least);
        }
        Node::Varied(Arc::new(Self {
            occupancy: occupancy(samples),
            samples: *samples,
            has_surface: least < SOLID && most >= SOLID,
        }))
    }

    #[inline]
    pub fn density(&self, cell: IVec3) -> u8 {
        let [x, y, z] = within(cell);
        self.samples[x][y][z]
    }

    /// The corners of the cube that starts at `cell`, in C order.
    #[inline]
    pub fn corners(&self, cell: IVec3) -> [u8; 8] {
        let [x, y, z] = within(cell);
        std::array::from_fn(|i| self.samples[x + (i >> 2)][y + (i >> 1 & 1)][z + (i & 1)])
    }

    /// The logarithm of the side of the widest rock-free octant around the cube at `cell`.
    #[inline]
    pub fn clearance(&self, cell: IVec3) -> Option<i32> {
        self.occupancy[octant(within(cell))].clearance(Occupancy::place(cell, 0))
    }
}

impl Block for DensityBrick {
    fn holds_rock(&self) -> bool {
        self.occupancy.iter().any(|octant| octant.0 != 0)
    }
}

fn occupancy(samples: &Samples) -> [Occupancy; 8] {
    let rock = samples.map(|plane| {
        plane.map(|row| {
            let bits = row.iter().rev();
            bits.fold(0, |bits, &sample| bits << 1 | u64::from(sample >= SOLID))
        })
    });
    let mut occupancy = [Occupancy::default(); 8];
    for x in 0..SIDE {
        for y in 0..SIDE {
            let edges = rock[x][y] | rock[x][y + 1] | rock[x + 1][y] | rock[x + 1][y + 1];
            let cubes = edges | edges >> 1;
            let place = Occupancy::place(IVec3::new(x as i32, y as i32, 0), 0);
            for z in [0, 4] {
                occupancy[octant([x, y, z])].0 |= (cubes >> z & 0b1111) << place;
            }
        }
    }
    occupancy
}

/// Coats by x, y and z.
pub type Coats = [[[Coat; SIDE]; SIDE]; SIDE];

/// The coats of 8³ cells, a row to a word.
#[derive(Clone)]
pub struct CoatBrick([[u32; SIDE]; SIDE]);

impl CoatBrick {
    pub fn node(coats: &Coats) -> Node<Self> {
        let first = coats[0][0][0];
        let pack = |row: [Coat; SIDE]| {
            let coats = row.iter().rev();
            coats.fold(0, |word, coat| word << 4 | u32::from(coat.0))
        };
        let rows = coats.map(|plane| plane.map(pack));
        if rows == [[pack([first; SIDE]); SIDE]; SIDE] {
            Node::Uniform(first.0)
        } else {
            Node::Varied(Arc::new(Self(rows)))
        }
    }

    pub fn to_bytes(&self) -> impl Iterator<Item = u8> {
        let rows = self.0.as_flattened().iter();
        rows.flat_map(|row| row.to_le_bytes())
    }

    #[inline]
    pub fn coat(&self, cell: IVec3) -> Coat {
        let [x, y, z] = within(cell);
        Coat((self.0[x][y] >> (4 * z) & 0b1111) as u8)
    }
}

impl Block for CoatBrick {
    fn holds_rock(&self) -> bool {
        false
    }
}

/// Fills an array of `N`³ values from the cells that start at `origin`.
#[inline]
pub fn gather<T, const N: usize>(origin: IVec3, value: impl Fn(IVec3) -> T) -> [[[T; N]; N]; N] {
    use std::array::from_fn;
    from_fn(|x| from_fn(|y| from_fn(|z| value(origin + IVec3::new(x as i32, y as i32, z as i32)))))
}

/// Where `cell` lies in its brick.
#[inline]
pub fn within(cell: IVec3) -> [usize; 3] {
    (cell & (BRICK - 1)).as_usizevec3().to_array()
}

#[inline]
fn octant([x, y, z]: [usize; 3]) -> usize {
    (x & 4) | (y & 4) >> 1 | z >> 2
}
