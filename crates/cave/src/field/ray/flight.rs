//! A ray's way from one box of the octree to the next.

use fearless_simd::{f32x4, i32x4, prelude::*};
use glam::{IVec3, Vec3, Vec3Swizzles};

use crate::field::probe::split;

/// In cells. The axes are lanes, and the fourth repeats the third.
pub struct Flight<S: Simd> {
    origin: f32x4<S>,
    direction: f32x4<S>,
    /// The distance in which it crosses a cell.
    pace: f32x4<S>,
    /// All ones where it goes forward.
    forward: i32x4<S>,
    cell: i32x4<S>,
    /// The distance at which it entered the cell.
    pub entry: f32,
}

impl<S: Simd> Flight<S> {
    #[inline(always)]
    pub fn new(simd: S, origin: Vec3, direction: Vec3) -> Self {
        let direction = f32x4::simd_from(simd, direction.xyzz().to_array());
        Self {
            origin: f32x4::simd_from(simd, origin.xyzz().to_array()),
            direction,
            // Finite, so that a ray parallel to a wall gets a far exit and never a NaN.
            pace: (f32x4::splat(simd, 1.0) / direction.abs()).min(f32::MAX),
            forward: direction.simd_ge(0.0).to_vector(),
            cell: i32x4::simd_from(simd, split(origin).0.xyzz().to_array()),
            entry: 0.0,
        }
    }

    #[inline(always)]
    pub fn cell(&self) -> IVec3 {
        IVec3::new(self.cell[0], self.cell[1], self.cell[2])
    }

    /// Moves out of the aligned box round the cell that is `1 << bits` cells wide, and gives the
    /// distance at which it does.
    #[inline(always)]
    pub fn leave(&mut self, bits: i32) -> f32 {
        let (cell, spread) = (self.cell, (1 << bits) - 1);
        let last = cell & !spread | self.forward & spread;
        // Taking away -1 gives the far wall of the last cell.
        let walls = last.to_float::<f32x4<S>>() - self.forward.to_float::<f32x4<S>>();
        let exits = (walls - self.origin).abs() * self.pace;
        let pairs = exits.min(exits.rotate_elements_left::<2>());
        let exit = pairs.min(pairs.rotate_elements_left::<1>()).max(self.entry);
        // Rounding must neither turn the ray back nor carry it past the box's other walls.
        let reached: i32x4<S> = (self.origin + self.direction * exit).floor().to_int();
        let inside = reached.max(cell.min(last)).min(cell.max(last));
        let beyond = last - (self.forward | 1);
        self.cell = exits.simd_le(exit).select(beyond, inside);
        self.entry = exit[0];
        self.entry
    }
}
