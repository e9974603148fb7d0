//! Telling the regions of air and of rock apart, by joining runs of cells from column to column.

use std::{collections::BTreeMap, ops::Range};

use fearless_simd::{dispatch, prelude::*};
use glam::{IVec2, IVec3};
use rayon::prelude::*;

use crate::generate::volume::Volume;

/// The regions of air and of rock, joined through the faces of cells.
pub struct Regions {
    /// One for each x.
    rows: Vec<Row>,
    /// For each run, the first run of its region.
    leaders: Vec<u32>,
}

/// The runs of one row of columns. A column's runs are rock and air by turns, and the first and the
/// last are rock, though either may have no cells.
struct Row {
    /// How many runs the rows before it have.
    first: usize,
    /// The y of each run's cells.
    runs: Vec<Range<u16>>,
    /// Which runs are each column's. One that is just like the last shares its runs, as all do in
    /// solid rock, and then nothing needs joining.
    columns: Vec<Range<u32>>,
}

impl Regions {
    pub fn new(volume: &Volume) -> Self {
        let rows = (0..volume.size().x as i32).into_par_iter();
        Self::link(rows.map(|x| Row::scan(volume, x)).collect())
    }

    /// The regions once some cells have changed between air and rock, all in rows that `changed`.
    pub fn rescan(mut self, volume: &Volume, changed: impl Fn(i32) -> bool + Sync) -> Self {
        let rows = self.rows.par_iter_mut().zip(0..volume.size().x as i32);
        let stale = rows.filter(|&(_, x)| changed(x));
        stale.for_each(|(row, x)| *row = Row::scan(volume, x));
        Self::link(self.rows)
    }

    fn link(mut rows: Vec<Row>) -> Self {
        let mut count = 0;
        for row in &mut rows {
            row.first = count;
            count += row.runs.len();
        }
        let mut leaders: Vec<_> = (0..count as u32).collect();
        link_rows(&rows, &mut leaders);
        for run in 0..count {
            leaders[run] = leaders[leaders[run] as usize];
        }
        Self { rows, leaders }
    }

    /// The region of a cell of the field.
    pub fn of(&self, cell: IVec3) -> Option<u32> {
        let (row, y) = (&self.rows[cell.x as usize], u16::try_from(cell.y).ok()?);
        let run = row
            .column(cell.z as usize)
            .find(|&run| row.runs[run].contains(&y))?;
        Some(self.leaders[row.first + run])
    }

    /// The cells of each region of air or of rock, but for those that hold `anchors`.
    pub fn strays(&self, is_air: bool, anchors: &[IVec3]) -> Vec<Vec<IVec3>> {
        let anchored: Vec<_> = anchors.iter().filter_map(|&cell| self.of(cell)).collect();
        let in_row = |(x, row): (usize, &Row)| {
            let mut cells = Vec::new();
            let leaders = &self.leaders[row.first..][..row.runs.len()];
            for z in 0..row.width() {
                for run in row.column(z).skip(is_air.into()).step_by(2) {
                    let leader = leaders[run];
                    if !anchored.contains(&leader) {
                        let cell = |y: u16| (leader, IVec3::new(x as i32, y.into(), z as i32));
                        cells.extend(row.runs[run].clone().map(cell));
                    }
                }
            }
            cells
        };
        let rows: Vec<_> = self.rows.par_iter().enumerate().map(in_row).collect();
        let mut regions = BTreeMap::<_, Vec<_>>::new();
        for (leader, cell) in rows.into_iter().flatten() {
            regions.entry(leader).or_default().push(cell);
        }
        regions.into_values().collect()
    }
}

impl Row {
    fn scan(volume: &Volume, x: i32) -> Self {
        dispatch!(volume.level(), simd => Self::scan_with(simd, volume, x))
    }

    #[inline(always)]
    fn scan_with(simd: impl Simd, volume: &Volume, x: i32) -> Self {
        let size = volume.size();
        let mut runs = Vec::with_capacity(size.z as usize);
        let mut columns = Vec::with_capacity(size.z as usize);
        let mut last = 0;
        for z in 0..size.z as i32 {
            let (first, mut start) = (runs.len(), 0);
            if let Some(column) = volume.column(IVec2::new(x, z)) {
                column.crossings(simd, |y| {
                    runs.push(start..y as u16);
                    start = y as u16;
                });
            }
            runs.push(start..size.y as u16);
            if runs[last..first] == runs[first..] {
                runs.truncate(first);
            } else {
                last = first;
            }
            columns.push(last as u32..runs.len() as u32);
        }
        Self {
            first: 0,
            runs,
            columns,
        }
    }

    fn width(&self) -> usize {
        self.columns.len()
    }

    #[inline]
    fn column(&self, z: usize) -> Range<usize> {
        self.columns[z].start as usize..self.columns[z].end as usize
    }

    /// Whether column `z` has runs of its own.
    #[inline]
    fn changes_at(&self, z: usize) -> bool {
        z == 0 || self.columns[z].start != self.columns[z - 1].start
    }
}

/// Links each half of some rows by itself, and then the seam between the halves.
fn link_rows(rows: &[Row], leaders: &mut [u32]) {
    let first = rows[0].first;
    if let [row] = rows {
        let mut forest = Forest { first, leaders };
        let changes = (1..row.width()).filter(|&z| row.changes_at(z));
        return changes.for_each(|z| forest.link((row, z - 1), (row, z)));
    }
    let (before, after) = rows.split_at(rows.len() / 2);
    let (earlier, later) = leaders.split_at_mut(after[0].first - first);
    rayon::join(|| link_rows(before, earlier), || link_rows(after, later));
    let mut forest = Forest { first, leaders };
    let (last, next) = (&before[before.len() - 1], &after[0]);
    let changes = (0..last.width()).filter(|&z| last.changes_at(z) || next.changes_at(z));
    changes.for_each(|z| forest.link((last, z), (next, z)));
}

/// For each run from `first` on, an earlier run of its region, or itself if none is known.
struct Forest<'a> {
    first: usize,
    leaders: &'a mut [u32],
}

impl Forest<'_> {
    /// Joins the runs of two columns that are alike and touch.
    #[inline]
    fn link(&mut self, (row, z): (&Row, usize), (other_row, other_z): (&Row, usize)) {
        let (own, other) = (row.column(z), other_row.column(other_z));
        let (mut a, mut b) = (own.start, other.start);
        while a < own.end && b < other.end {
            let (run, other_run) = (&row.runs[a], &other_row.runs[b]);
            let are_alike = (a - own.start) % 2 == (b - other.start) % 2;
            if are_alike && run.start < other_run.end && other_run.start < run.end {
                self.unite(row.first + a, other_row.first + b);
            }
            a += usize::from(run.end <= other_run.end);
            b += usize::from(other_run.end <= run.end);
        }
    }

    #[inline]
    fn unite(&mut self, a: usize, b: usize) {
        if self.parent(a) != self.parent(b) {
            let (a, b) = (self.leader(a), self.leader(b));
            self.leaders[a.max(b) - self.first] = a.min(b) as u32;
        }
    }

    #[inline]
    fn leader(&mut self, mut run: usize) -> usize {
        while self.parent(run) != run {
            let grandparent = self.parent(self.parent(run));
            self.leaders[run - self.first] = grandparent as u32;
            run = grandparent;
        }
        run
    }

    #[inline]
    fn parent(&self, run: usize) -> usize {
        self.leaders[run - self.first] as usize
    }
}
