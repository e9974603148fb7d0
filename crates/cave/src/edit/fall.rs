//! Taking rock that has been cut loose out of the field.

use glam::IVec3;

use super::{Change, patch::Patch, tidy};
use crate::{
    Field,
    loose::{self, FEWEST_CELLS, Fragment},
};

/// Removes the pieces that were held by the `opened` cells, and adds them to `change`.
pub fn drop_loose(field: &mut Field, opened: &[IVec3], change: &mut Change) {
    let pieces = loose::pieces(field, opened);
    // All are copied first, since removing one thins the air round its neighbours.
    let falling = (pieces.iter()).filter(|piece| piece.cells.len() >= FEWEST_CELLS);
    change.fallen = falling.map(|piece| Fragment::new(field, piece)).collect();
    for piece in &pieces {
        let margin = 2 * tidy::SIGHT;
        let mut patch = Patch::covering(field, piece.min - margin, piece.max + margin, IVec3::ZERO);
        piece.cells.iter().for_each(|&cell| patch.clear(cell));
        tidy::clear_haze(&mut patch);
        change.merge(&patch.commit(field));
    }
}
