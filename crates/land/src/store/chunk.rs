//! The changed cells of one chunk.
//!
//! Unpacked, it is two bytes for each cell in C order: a mark, and then a density. The mark is 0
//! for a cell that is as generated. Otherwise it is one more than its material's number, plus 128
//! if it was cut. That is packed as one LZ4 block.

use std::sync::Arc;

use glam::IVec3;
use serde::{Deserialize, Serialize};
use thiserror::Error;
use underhush_cave::{CELL, CHUNK, Cell, Material, points, transfer::Bounded};

use crate::{
    Land,
    land::{BOTTOM, TOP},
};

const UNPACKED: usize = 2 * CHUNK.pow(3) as usize;
const MOST_PACKED: usize = lz4_flex::block::get_maximum_output_size(UNPACKED);
/// The most that postcard takes for the coordinates and the length.
const HEADER: usize = 3 * 5 + 3;
const CUT: u8 = 128;

/// One chunk's changed cells. Deserialising refuses one that is too long, damaged or out of reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Unchecked", try_from = "Unchecked")]
pub struct EditedChunk {
    at: IVec3,
    packed: Arc<[u8]>,
}

#[derive(Serialize, Deserialize)]
struct Unchecked {
    at: IVec3,
    packed: Bounded<u8, MOST_PACKED>,
}

#[derive(Debug, Error)]
enum Refusal {
    #[error("the land's edits reach beyond it, to chunk {0}")]
    Outside(IVec3),
    #[error("the land's edits are damaged in chunk {0}")]
    Damaged(IVec3),
    #[error("the land's edits hold an unknown kind of rock in chunk {0}: check the game's version")]
    Material(IVec3),
}

impl EditedChunk {
    /// The most that [`EditedChunk::bytes`] can be.
    pub const MOST_BYTES: usize = HEADER + MOST_PACKED;

    /// Its size in postcard, or a few bytes more.
    pub fn bytes(&self) -> usize {
        HEADER + self.packed.len()
    }

    /// `old`, if there is one, with more cells changed.
    pub(super) fn new(
        at: IVec3,
        old: Option<&Self>,
        changed: impl Iterator<Item = (IVec3, Cell)>,
    ) -> Self {
        let mut bytes = old.map_or_else(|| vec![0; UNPACKED], Self::unpacked);
        for (cell, new) in changed {
            let mark = new.material as u8 + 1 + CUT * u8::from(new.cut);
            bytes.as_chunks_mut().0[index(cell)] = [mark, new.density];
        }
        let packed = lz4_flex::block::compress(&bytes).into();
        Self { at, packed }
    }

    pub(super) fn at(&self) -> IVec3 {
        self.at
    }

    /// The changed cells that are samples of a level, in C order.
    pub(super) fn cells(&self, level: u8) -> impl Iterator<Item = (IVec3, Cell)> {
        let bytes = self.unpacked();
        points(IVec3::ZERO, IVec3::splat((CHUNK >> level) - 1)).filter_map(move |sample| {
            let at = self.at * CHUNK + (sample << level);
            let [mark, density] = bytes.as_chunks().0[index(at)];
            let cell = Cell {
                density,
                material: material(mark)?,
                cut: mark & CUT != 0,
            };
            Some((at, cell))
        })
    }

    fn unpacked(&self) -> Vec<u8> {
        unpack(&self.packed).expect("it was packed here, or checked on the way in")
    }
}

impl From<EditedChunk> for Unchecked {
    fn from(EditedChunk { at, packed }: EditedChunk) -> Self {
        let packed = Bounded(packed.to_vec());
        Self { at, packed }
    }
}

impl TryFrom<Unchecked> for EditedChunk {
    type Error = Refusal;

    fn try_from(Unchecked { at, packed }: Unchecked) -> Result<Self, Refusal> {
        let corner = at.as_vec3() * CHUNK as f32 * CELL;
        if !(BOTTOM..TOP).contains(&corner.y) || corner.abs().max_element() > 2.0 * Land::REACH {
            return Err(Refusal::Outside(at));
        }
        let bytes = unpack(&packed.0).ok_or(Refusal::Damaged(at))?;
        let mut marks = bytes.iter().step_by(2);
        if marks.any(|&mark| mark != 0 && material(mark).is_none()) {
            return Err(Refusal::Material(at));
        }
        let packed = packed.0.into();
        Ok(Self { at, packed })
    }
}

fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = vec![0; UNPACKED];
    let length = lz4_flex::block::decompress_into(packed, &mut bytes).ok()?;
    (length == UNPACKED).then_some(bytes)
}

fn material(mark: u8) -> Option<Material> {
    let number = (mark & !CUT).checked_sub(1)?;
    Material::ALL.get(usize::from(number)).copied()
}

fn index(cell: IVec3) -> usize {
    let within = cell & (CHUNK - 1);
    ((within.x * CHUNK + within.y) * CHUNK + within.z) as usize
}
