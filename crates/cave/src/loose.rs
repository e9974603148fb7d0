//! Rock that an edit has cut loose, found with integers alone so that every machine agrees.

mod fragment;
mod packed;

use std::sync::LazyLock;

use glam::IVec3;
use rustc_hash::FxHashSet;

use crate::{Field, SOLID, grid::points};

pub use fragment::Fragment;

/// A piece of fewer samples is a crumb, which vanishes.
pub const FEWEST_CELLS: usize = 4;
/// A piece of more samples (50 m³) counts as attached.
pub const MOST_CELLS: usize = 400;
/// So does one that spans more samples than this (12 m) along any axis.
pub const LONGEST: i32 = 24;

/// The mesher joins rock across the diagonal of a face, but not across that of a cube.
static JOINS: LazyLock<Vec<IVec3>> = LazyLock::new(|| {
    let steps = points(IVec3::NEG_ONE, IVec3::ONE);
    steps
        .filter(|step| (1..=2).contains(&step.length_squared()))
        .collect()
});

/// The samples of one connected piece of rock.
pub(crate) struct Piece {
    pub cells: Vec<IVec3>,
    pub min: IVec3,
    pub max: IVec3,
}

/// The pieces that nothing holds, beside cells that have just been `opened` from rock to air.
pub(crate) fn pieces(field: &Field, opened: &[IVec3]) -> Vec<Piece> {
    let mut search = Search {
        field,
        judged: FxHashSet::default(),
    };
    let beside = (opened.iter()).flat_map(|cell| JOINS.iter().map(move |step| cell + step));
    beside.filter_map(|seed| search.piece_at(seed)).collect()
}

struct Search<'a> {
    field: &'a Field,
    /// Rock from earlier fills. A loose piece was filled whole, so what a later fill meets is held.
    judged: FxHashSet<IVec3>,
}

impl Search<'_> {
    fn piece_at(&mut self, seed: IVec3) -> Option<Piece> {
        if !self.is_rock(seed) || self.judged.contains(&seed) {
            return None;
        }
        if self.is_rooted(seed) {
            self.judged.insert(seed);
            return None;
        }
        let mut piece = Piece {
            cells: vec![seed],
            min: seed,
            max: seed,
        };
        let is_loose = self.fill(&mut piece);
        self.judged.extend(&piece.cells);
        is_loose.then_some(piece)
    }

    /// Grows a piece until it is whole, or until it is known to be held, which gives false.
    fn fill(&self, piece: &mut Piece) -> bool {
        let mut found = FxHashSet::from_iter(piece.cells.iter().copied());
        let mut done = 0;
        while let Some(&cell) = piece.cells.get(done) {
            done += 1;
            for next in JOINS.iter().map(|step| cell + step) {
                if !self.is_rock(next) || !found.insert(next) {
                    continue;
                }
                piece.cells.push(next);
                (piece.min, piece.max) = (piece.min.min(next), piece.max.max(next));
                if piece.cells.len() > MOST_CELLS
                    || (piece.max - piece.min).max_element() >= LONGEST
                    || self.judged.contains(&next)
                    || self.is_rooted(next)
                {
                    return false;
                }
            }
        }
        true
    }

    /// Whether a straight run of rock from a cell is too long to fall. In a wall one nearly always
    /// is, and so is any that leaves the field.
    fn is_rooted(&self, cell: IVec3) -> bool {
        let mut ways = IVec3::AXES.into_iter().flat_map(|axis| [-axis, axis]);
        ways.any(|way| (1..=LONGEST).all(|steps| self.is_rock(cell + way * steps)))
    }

    fn is_rock(&self, cell: IVec3) -> bool {
        self.field.density(cell) >= SOLID
    }
}
