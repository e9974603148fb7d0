//! Changing each column by what its neighbours held before the change.

use std::mem;

use rayon::prelude::*;

use super::{Column, Distances, Row, Volume};

/// How many cells away a column may look.
const SIGHT: usize = 32;

impl Volume {
    /// Works out something for every column from those within [`SIGHT`], and then stores it.
    pub fn derive<T: Send>(
        &mut self,
        work_out: impl Fn(&Self, &Column) -> T + Sync,
        store: impl Fn(&mut Column, T) + Sync,
    ) {
        self.derive_rows(
            |volume, row| {
                row.columns()
                    .map(|column| work_out(volume, column))
                    .collect()
            },
            |row, results: Vec<T>| {
                for (column, result) in row.columns_mut().zip(results) {
                    store(column, result);
                }
            },
        );
    }

    /// Like [`Self::derive`], for work that changes a copy of each column's distances.
    pub fn redraft(&mut self, work_out: impl Fn(&Self, &Column, &mut Distances) + Sync) {
        self.derive_rows(
            |volume, row| {
                let columns = row.columns();
                let count = columns.clone().map(|column| column.distances.len()).sum();
                let mut drafts = Vec::with_capacity(count);
                for column in columns {
                    let start = drafts.len();
                    drafts.extend_from_slice(&column.distances);
                    work_out(volume, column, &mut drafts[start..]);
                }
                drafts
            },
            |row, drafts| {
                let mut rest = drafts.as_slice();
                for column in row.columns_mut() {
                    let (own, after) = rest.split_at(column.distances.len());
                    column.distances.copy_from_slice(own);
                    rest = after;
                }
            },
        );
    }

    /// Each band of rows is stored once the next has been worked out, so that the results of two
    /// bands are held at a time and not those of the whole volume.
    fn derive_rows<T: Send>(
        &mut self,
        work_out: impl Fn(&Self, &Row) -> T + Sync,
        store: impl Fn(&mut Row, T) + Sync,
    ) {
        let count = self.rows.len();
        let starts = (0..count).step_by(SIGHT).chain([count]);
        let mut waiting = (0..0, Vec::new());
        for band in starts.map(|start| start..count.min(start + SIGHT)) {
            let rows = self.rows[band.clone()].par_iter().with_max_len(1);
            let results = rows.map(|row| work_out(self, row)).collect();
            let (ready, results) = mem::replace(&mut waiting, (band, results));
            let rows = self.rows[ready].par_iter_mut().zip(results);
            rows.for_each(|(row, result)| store(row, result));
        }
    }
}
