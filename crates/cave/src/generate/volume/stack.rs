//! Reading and changing a column sixteen cells at a time.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::column::{Column, DEEP_STACK, Distances, storeys};
use crate::{
    CELL, Material,
    generate::lanes::{LANES, Lanes, Mask, Points, counting},
};

/// The cells of a column that share a vector. Each starts at a multiple of [`LANES`], so the stacks
/// of neighbouring columns line up.
#[derive(Clone, Copy)]
pub struct Stack {
    /// The y of its first cell.
    pub base: i32,
    /// A bit for each cell that was asked for. No other can be changed through it.
    asked: u16,
}

impl Stack {
    /// The stack `count` higher, only to be read.
    #[inline]
    pub fn above(self, count: i32) -> Self {
        Self {
            base: self.base + count * LANES as i32,
            asked: 0,
        }
    }

    /// Without the cells that fail a condition, or `None` if that is all of them.
    #[inline(always)]
    pub fn only<S: Simd>(self, condition: Mask<S>) -> Option<Self> {
        let asked = self.asked & condition.to_bitmask() as u16;
        (asked != 0).then_some(Self { asked, ..self })
    }

    /// The y of the lowest and of the highest cell that was asked for.
    #[inline]
    pub fn ends(self) -> [i32; 2] {
        [self.asked.trailing_zeros(), self.asked.ilog2()].map(|lane| self.base + lane as i32)
    }
}

impl Column {
    /// The stacks that hold `cells`, which it must keep.
    #[inline]
    pub fn stacks(&self, cells: Range<i32>) -> impl Iterator<Item = Stack> + use<> {
        storeys(&cells).map(move |storey| {
            let base = storey * LANES as i32;
            let under = |y: i32| ((1_u32 << (y - base).clamp(0, LANES as i32)) - 1) as u16;
            let asked = under(cells.end) & !under(cells.start);
            Stack { base, asked }
        })
    }

    /// Where the cells of a stack are.
    #[inline(always)]
    pub fn points<S: Simd>(&self, simd: S, stack: Stack) -> Points<S> {
        Points {
            at: self.at,
            y: (counting(simd) + stack.base as f32) * CELL,
        }
    }

    /// The distance to rock from each cell of any stack.
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, stack: Stack) -> Lanes<S> {
        let distances = self.distances.get(self.index(stack.base) / LANES);
        Lanes::load_array_ref(simd, distances.unwrap_or(&DEEP_STACK))
    }

    #[inline(always)]
    pub fn write<S: Simd>(&mut self, stack: Stack, air: Lanes<S>) {
        let index = self.index(stack.base) / LANES;
        overlay(&mut self.distances[index], stack, air);
    }

    /// Like [`Self::write`], but into a copy, for work that still needs the old distances.
    #[inline(always)]
    pub fn draft<S: Simd>(&self, copy: &mut Distances, stack: Stack, air: Lanes<S>) {
        overlay(&mut copy[self.index(stack.base) / LANES], stack, air);
    }

    /// Gives a material to the cells of a stack that meet a condition.
    #[inline(always)]
    pub fn paint<S: Simd>(&mut self, stack: Stack, condition: Mask<S>, material: Material) {
        if let Some(Stack { base, mut asked }) = stack.only(condition) {
            let first = self.index(base);
            let materials = &mut self.materials_mut()[first..];
            while asked != 0 {
                materials[asked.trailing_zeros() as usize] = Some(material);
                asked &= asked - 1;
            }
        }
    }

    /// The y of each cell that is air over rock or rock over air, from the bottom up.
    #[inline(always)]
    pub fn crossings<S: Simd>(&self, simd: S, mut visit: impl FnMut(i32)) {
        let (mut base, mut last) = (self.base(), 0);
        for stack in self.distances.iter() {
            let is_air = Lanes::load_array_ref(simd, stack).simd_gt(0.0).to_bitmask() as u16;
            let mut crossings = is_air ^ (is_air << 1 | last);
            while crossings != 0 {
                visit(base + crossings.trailing_zeros() as i32);
                crossings &= crossings - 1;
            }
            (base, last) = (base + LANES as i32, is_air >> (LANES - 1));
        }
        if last != 0 {
            visit(base);
        }
    }
}

#[inline(always)]
fn overlay<S: Simd>(distances: &mut [f32; LANES], stack: Stack, air: Lanes<S>) {
    let asked = Mask::from_bitmask(air.simd, stack.asked.into());
    let old = Lanes::load_array_ref(air.simd, distances);
    asked.select(air, old).store_array(distances);
}
