//! A fragment as it is sent and saved, and the checks that it passes on the way back in.

use glam::{IVec3, U8Vec3};
use lz4_flex::block;
use serde::{Deserialize, Serialize};

use super::{FEWEST_CELLS, Fragment, LONGEST, MOST_CELLS, fragment::BORDER};
use crate::{Grid, generate::Recipe, material::Coat, transfer::Bounded};

const WIDEST: i32 = LONGEST + 2 * BORDER;
const MOST_PACKED: usize = block::get_maximum_output_size(2 * WIDEST.pow(3) as usize);
/// The most that postcard takes for the origin, the size and the length.
const HEADER_BYTES: usize = 3 * 5 + 3 + 3;

#[derive(Serialize, Deserialize)]
pub(super) struct Packed {
    origin: IVec3,
    size: U8Vec3,
    /// Every density and then every coat, compressed.
    cells: Bounded<u8, MOST_PACKED>,
}

impl Fragment {
    /// The most that one takes in postcard. A boulder of a few cubic metres takes under 1,000.
    pub const MOST_BYTES: usize = HEADER_BYTES + MOST_PACKED;
}

impl From<Fragment> for Packed {
    fn from(fragment: Fragment) -> Self {
        let mut cells = fragment.densities.as_slice().to_vec();
        cells.extend(fragment.coats.as_slice().iter().map(|coat| coat.0));
        Self {
            origin: fragment.origin,
            size: fragment.densities.size().as_u8vec3(),
            cells: Bounded(block::compress(&cells)),
        }
    }
}

impl TryFrom<Packed> for Fragment {
    type Error = &'static str;

    fn try_from(packed: Packed) -> Result<Self, Self::Error> {
        let (origin, size) = (packed.origin, packed.size.as_uvec3());
        if origin.clamp(IVec3::splat(-BORDER), Recipe::MAX_SIZE.as_ivec3()) != origin {
            return Err("a fragment lies outside every cave");
        }
        if size.max_element() > WIDEST as u32 {
            return Err("a fragment is too long");
        }
        let count = size.element_product() as usize;
        let mut cells = vec![0; 2 * count];
        if block::decompress_into(&packed.cells.0, &mut cells).ok() != Some(cells.len()) {
            return Err("a fragment's cells are damaged");
        }
        let coats: Vec<_> = cells.drain(count..).map(Coat).collect();
        if !coats.iter().all(|coat| coat.is_known()) {
            return Err("a fragment is of an unknown material");
        }
        let fragment = Self {
            origin,
            densities: Grid::from_vec(size, cells),
            coats: Grid::from_vec(size, coats),
        };
        if !(FEWEST_CELLS..=MOST_CELLS).contains(&fragment.rock().count()) {
            return Err("a fragment has too little rock, or too much");
        }
        let is_inside = |at: IVec3| at.min(fragment.last() - at).min_element() >= BORDER;
        if !fragment.rock().all(is_inside) {
            return Err("a fragment's rock reaches its border");
        }
        Ok(fragment)
    }
}
