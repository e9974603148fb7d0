//! Clears away rock that the noises leave hanging in the air.
//!
//! The search follows rock out of the tile as far as it goes, generating columns on the way. So
//! its verdict is the truth about the whole land, and every tile of a level reaches the same one.

use std::ops::Range;

use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Column, places};
use crate::Tile;

/// A column's place, and the number of one of its runs of rock.
type Run = (IVec2, usize);

/// `beyond` generates the column at any place, counted as `columns` are.
pub fn clear_floating(columns: &mut [Column], beyond: impl Fn(IVec2) -> Column) {
    let runs = columns.iter().map(|column| column.runs().collect());
    let mut search = Search {
        runs: places().zip(runs).collect(),
        beyond,
        grounded: FxHashMap::default(),
    };
    for (place, column) in places().zip(columns) {
        for nth in 1..search.runs(place).len() {
            if !search.is_grounded((place, nth)) {
                for density in &mut column.densities[search.runs(place)[nth].clone()] {
                    *density = u8::MAX - *density;
                }
            }
        }
    }
}

struct Search<F> {
    runs: FxHashMap<IVec2, Vec<Range<usize>>>,
    beyond: F,
    grounded: FxHashMap<Run, bool>,
}

impl<F: Fn(IVec2) -> Column> Search<F> {
    /// Whether a run is joined, face to face, to one that stands on the bedrock.
    fn is_grounded(&mut self, start: Run) -> bool {
        let (mut reached, mut seen) = (vec![start], FxHashSet::from_iter([start]));
        let mut next = 0;
        let verdict = loop {
            let Some(&run @ (place, nth)) = reached.get(next) else {
                break false;
            };
            if let Some(verdict) = (nth == 0)
                .then_some(true)
                .or(self.grounded.get(&run).copied())
            {
                break verdict;
            }
            let own = self.runs(place)[nth].clone();
            for beside in Tile::SIDES.map(|side| place + side) {
                for (nth, other) in self.runs(beside).iter().enumerate() {
                    if other.start < own.end && own.start < other.end && seen.insert((beside, nth))
                    {
                        reached.push((beside, nth));
                    }
                }
            }
            next += 1;
        };
        self.grounded
            .extend(reached.into_iter().map(|run| (run, verdict)));
        verdict
    }

    fn runs(&mut self, place: IVec2) -> &[Range<usize>] {
        let generate = || (self.beyond)(place).runs().collect();
        self.runs.entry(place).or_insert_with(generate)
    }
}
