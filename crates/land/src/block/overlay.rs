//! Lays the edited cells over the generated ones.

use glam::{IVec3, Vec3Swizzles};
use underhush_cave::{Cell, SOLID};

use super::{Block, SIDE, column::BEDROCK, index};
use crate::Store;

impl Block<'_> {
    pub(super) fn overlay(&mut self, store: &Store) {
        let level = self.tile.level;
        // Each column's cells come in rising order, so a coarse one is built from the ground up.
        for (at, cell) in store.cells(level) {
            let at = (at >> level) - self.origin;
            let is_within = at.xz().min_element() >= 0 && at.xz().max_element() < SIDE;
            if is_within && at.y >= BEDROCK as i32 {
                self.edit(at, cell);
            }
        }
    }

    fn edit(&mut self, at: IVec3, cell: Cell) {
        let (column, y) = (&mut self.columns[index(at.xz())], at.y as usize);
        let is_rock = |density: u8| density >= SOLID;
        let (old, level) = (column.density(y), self.tile.level);
        // Coarse samples may miss what holds a bridge up, and it would hang in the air.
        if level > 0 && is_rock(cell.density) && !is_rock(old) && !is_rock(column.density(y - 1)) {
            return;
        }
        if column.densities.len() <= y {
            column.densities.resize(y + 1, 0);
        }
        // A coarse ramp is wider. Past the end of the fine one, the old density says more.
        let depth = (i32::from(cell.density) - i32::from(SOLID)) >> level;
        let new = (i32::from(SOLID) + depth) as u8;
        column.densities[y] = match cell.density {
            0 => new.min(old),
            u8::MAX => new.max(old),
            _ => new,
        };
        self.edited.insert(at, (cell.material, cell.cut));
    }
}
