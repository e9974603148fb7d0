//! A summary of a field that shows which chunks of two copies differ.

use glam::{IVec3, UVec3};
use serde::{Deserialize, Serialize};

use super::{Bounded, TransferError};
use crate::{CHUNK, Field, field::ChunkHash, generate::Recipe};

/// Twice what the largest cave fills, since the chunks at its far faces may be nearly empty.
const MOST_CHUNKS: usize = 2 * Recipe::MAX_CELLS as usize / CHUNK.pow(3) as usize;

/// A short hash of each chunk. Deserialising refuses one of more than [`Fingerprint::MOST_BYTES`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    size: UVec3,
    hashes: Bounded<ChunkHash, MOST_CHUNKS>,
}

impl Fingerprint {
    /// The most that postcard takes for that of any cave within [`Recipe`]'s limits.
    pub const MOST_BYTES: usize = 3 * 5 + 3 + MOST_CHUNKS * size_of::<ChunkHash>();

    /// One number for the whole field.
    pub fn digest(&self) -> u64 {
        let mut hasher = blake3::Hasher::new();
        hasher.update(self.size.to_array().map(u32::to_le_bytes).as_flattened());
        hasher.update(self.hashes.0.as_flattened());
        let mut digest = [0; 8];
        hasher.finalize_xof().fill(&mut digest);
        u64::from_le_bytes(digest)
    }

    /// Each chunk with its hash, if this is from a field of the same size.
    pub(super) fn chunks_of(
        &self,
        field: &Field,
    ) -> Result<impl Iterator<Item = (IVec3, ChunkHash)>, TransferError> {
        if self.size != field.size() || self.hashes.0.len() != field.chunks().count() {
            return Err(TransferError::Size);
        }
        Ok(field.chunks().zip(self.hashes.0.iter().copied()))
    }
}

impl Field {
    /// Hashes every chunk. Equal cells give equal fingerprints, whatever edits led to them.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint {
            size: self.size(),
            hashes: Bounded(self.chunks().map(|chunk| self.chunk_hash(chunk)).collect()),
        }
    }
}
