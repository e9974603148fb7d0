//! The stacks of one column, held within it unless it is unusually tall.
//!
//! A pass over the volume then reads memory in order, which the processor can fetch ahead.

use std::ops::{Deref, DerefMut};

/// Enough for a hall about 20 m high.
const FEW: usize = 4;

#[derive(Clone)]
pub enum Pile<T> {
    Few([T; FEW], u8),
    Many(Vec<T>),
}

impl<T: Copy> Pile<T> {
    #[inline]
    pub fn new(value: T, count: usize) -> Self {
        if count <= FEW {
            Self::Few([value; FEW], count as u8)
        } else {
            Self::Many(vec![value; count])
        }
    }

    /// Adds `value` on top until there are `count`.
    #[inline]
    pub fn grow(&mut self, count: usize, value: T) {
        if count > self.len() {
            let mut grown = Self::new(value, count);
            grown[..self.len()].copy_from_slice(self);
            *self = grown;
        }
    }
}

impl<T> Deref for Pile<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Few(all, count) => &all[..FEW.min(usize::from(*count))],
            Self::Many(all) => all,
        }
    }
}

impl<T> DerefMut for Pile<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Few(all, count) => &mut all[..FEW.min(usize::from(*count))],
            Self::Many(all) => all,
        }
    }
}
