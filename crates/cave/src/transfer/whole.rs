//! A field that needs no other copy to be made again.

use glam::UVec3;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Parcel, TransferError};
use crate::{Field, generate::Recipe};

/// Every cell of a field.
#[derive(Serialize, Deserialize)]
pub struct Whole {
    size: UVec3,
    parcels: Vec<Parcel>,
}

impl Whole {
    pub fn of(field: &Field) -> Self {
        let (size, chunks) = (field.size(), field.chunks().collect::<Vec<_>>());
        let parcels = chunks
            .into_par_iter()
            .map(|chunk| field.parcel(chunk, None));
        Self {
            size,
            parcels: parcels.collect(),
        }
    }

    /// # Errors
    /// If it is larger than the game's caves, or a chunk is bad.
    pub fn unpack(&self) -> Result<Field, TransferError> {
        if self.size.min_element() == 0 || self.size.cmpgt(Recipe::DEFAULT_SIZE).any() {
            return Err(TransferError::Size);
        }
        let mut field = Field::solid(self.size);
        field.receive(&self.parcels)?;
        Ok(field)
    }
}
