//! Bringing another machine's copy of a field to exactly this one.
//!
//! The joiner sends its [`Field::fingerprint`], the host answers with [`Field::parcels`], and the
//! joiner passes them to [`Field::receive`].

mod bounded;
mod difference;
mod fingerprint;
mod whole;

use std::collections::HashSet;

use glam::{IVec3, UVec3};
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::{
    CHUNK, Field,
    field::{ChunkCells, ChunkHash},
};
pub use bounded::Bounded;
pub use fingerprint::Fingerprint;
pub use whole::Whole;

const MOST_PACKED: usize = lz4_flex::block::get_maximum_output_size(difference::MOST_BYTES);
/// The most that postcard takes for a parcel's chunk, base, hash and length.
const HEADER_BYTES: usize = 3 * 5 + 1 + size_of::<ChunkHash>() + 3;

/// One compressed chunk. Deserialising refuses one of more than [`Parcel::MOST_BYTES`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parcel {
    chunk: UVec3,
    base: Base,
    /// What the chunk must come out as.
    hash: ChunkHash,
    packed: Bounded<u8, MOST_PACKED>,
}

/// What a parcel holds the difference from.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Base {
    /// Solid limestone, so the parcel is the whole chunk.
    Solid,
    /// The chunk that the receiver has.
    Theirs,
}

/// Why a cave could not be sent or taken in.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum TransferError {
    /// The fields, or a field and a fingerprint, differ in size.
    #[error("the two caves differ in size: check that both games are the same version")]
    Size,
    /// A parcel is for a chunk or a cell beyond the field.
    #[error("the host sent rock beyond the cave's edge, in chunk {0}: try joining again")]
    Outside(UVec3),
    /// Two parcels are for one chunk.
    #[error("the host sent chunk {0} of the cave twice: try joining again")]
    Duplicate(UVec3),
    /// A parcel does not unpack to a chunk.
    #[error("chunk {0} of the cave arrived damaged: try joining again")]
    Damaged(UVec3),
    /// A parcel names a material that does not exist.
    #[error("chunk {0} holds an unknown kind of rock: check that both games are the same version")]
    Material(UVec3),
    /// A parcel was made for another field, or altered on the way.
    #[error("chunk {0} of the cave did not come out as the host has it: try joining again")]
    Mismatch(UVec3),
}

impl Parcel {
    /// The most that [`Parcel::bytes`] can be.
    pub const MOST_BYTES: usize = HEADER_BYTES + MOST_PACKED;

    /// Its size on the wire, or a few bytes more.
    pub fn bytes(&self) -> usize {
        HEADER_BYTES + self.packed.0.len()
    }
}

impl Field {
    /// What a peer whose field has the fingerprint `theirs` needs to equal this one. Where their
    /// chunk equals `generated`'s, only the difference from that is sent.
    ///
    /// # Errors
    /// If `generated` or `theirs` is of another size.
    pub fn parcels(
        &self,
        generated: &Field,
        theirs: &Fingerprint,
    ) -> Result<Vec<Parcel>, TransferError> {
        if generated.size() != self.size() {
            return Err(TransferError::Size);
        }
        let unlike = theirs.chunks_of(self)?;
        let unlike = unlike.filter(|&(chunk, hash)| hash != self.chunk_hash(chunk));
        let parcel = |(chunk, hash)| {
            let is_undug = generated.chunk_hash(chunk) == hash;
            self.parcel(chunk, is_undug.then_some(generated))
        };
        Ok(unlike.map(parcel).collect())
    }

    fn parcel(&self, chunk: IVec3, theirs: Option<&Field>) -> Parcel {
        let (base, old) = match theirs {
            Some(theirs) => (Base::Theirs, theirs.chunk_cells(chunk)),
            None => (Base::Solid, ChunkCells::solid()),
        };
        let difference = difference::between(&old, &self.chunk_cells(chunk));
        Parcel {
            chunk: chunk.as_uvec3(),
            base,
            hash: self.chunk_hash(chunk),
            packed: Bounded(lz4_flex::block::compress(&difference)),
        }
    }

    /// Takes in parcels, in any order, that were made for this field's fingerprint. It cannot tell
    /// that one is missing: comparing [`Fingerprint::digest`] afterwards does.
    ///
    /// # Errors
    /// If any parcel is bad. The field is then as it was.
    pub fn receive(&mut self, parcels: &[Parcel]) -> Result<(), TransferError> {
        let mut draft = self.clone();
        let mut seen = HashSet::new();
        for parcel in parcels {
            if !seen.insert(parcel.chunk) {
                return Err(TransferError::Duplicate(parcel.chunk));
            }
            draft.unpack(parcel)?;
        }
        *self = draft;
        Ok(())
    }

    fn unpack(&mut self, parcel: &Parcel) -> Result<(), TransferError> {
        let name = parcel.chunk;
        if name
            .cmpge(self.size().map(|cells| cells.div_ceil(CHUNK as u32)))
            .any()
        {
            return Err(TransferError::Outside(name));
        }
        let mut bytes = vec![0; difference::MOST_BYTES];
        let length = lz4_flex::block::decompress_into(&parcel.packed.0, &mut bytes)
            .map_err(|_| TransferError::Damaged(name))?;
        let changes = difference::read(&bytes[..length]).ok_or(TransferError::Damaged(name))?;

        let chunk = name.as_ivec3();
        let mut cells = match parcel.base {
            Base::Solid => ChunkCells::solid(),
            Base::Theirs => self.chunk_cells(chunk),
        };
        for change in changes {
            // Rays and bodies rely on the rock beyond the field to stop them.
            if (name * CHUNK as u32 + change.at).cmpge(self.size()).any() {
                return Err(TransferError::Outside(name));
            }
            cells.densities[change.at] = change.density;
            cells.coats[change.at].0 ^= change.coat_flips;
            if !cells.coats[change.at].is_known() {
                return Err(TransferError::Material(name));
            }
        }
        self.set_chunk(chunk, &cells);
        if self.chunk_hash(chunk) != parcel.hash {
            return Err(TransferError::Mismatch(name));
        }
        Ok(())
    }
}
