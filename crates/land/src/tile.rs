//! The squares of the plan: a quadtree, whose smallest tile is one stack of chunks.

use glam::{IVec2, IVec3, Vec2, Vec3Swizzles};
use underhush_cave::{CELL, CHUNK};

use crate::curves::floor;

/// The land over one square, from bedrock to sky, in 32 × 32 columns of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    /// At 0 it has the field's own cells, and each level doubles their size.
    pub level: u8,
    /// Its x and z, in tiles of its size.
    pub at: IVec2,
}

impl Tile {
    pub(crate) const COARSEST: u8 = 4;
    pub(crate) const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

    /// Its side in metres.
    pub fn size(self) -> f32 {
        self.spacing() * CHUNK as f32
    }

    /// Its least x and z in metres.
    pub fn min(self) -> Vec2 {
        self.at.as_vec2() * self.size()
    }

    /// The tiles of a level that come within `radius` of `point`.
    pub(crate) fn around(level: u8, point: Vec2, radius: f32) -> impl Iterator<Item = Self> {
        let size = CELL * (CHUNK << level) as f32;
        let [first, last] =
            [point - radius, point + radius].map(|at| (at / size).to_array().map(floor));
        (first[0]..=last[0])
            .flat_map(move |x| (first[1]..=last[1]).map(move |z| IVec2::new(x, z)))
            .map(move |at| Self { level, at })
            .filter(move |tile| tile.distance(point) <= radius)
    }

    /// Metres between its samples.
    pub(crate) fn spacing(self) -> f32 {
        CELL * (1 << self.level) as f32
    }

    pub(crate) fn distance(self, point: Vec2) -> f32 {
        point.distance(point.clamp(self.min(), self.min() + self.size()))
    }

    pub(crate) fn children(self) -> [Self; 4] {
        [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| Self {
            level: self.level - 1,
            at: self.at * 2 + step,
        })
    }

    /// The coarsest tile that holds it.
    pub(crate) fn root(self) -> Self {
        Self {
            level: Self::COARSEST,
            at: self.at >> (Self::COARSEST - self.level),
        }
    }

    /// Whether `other` is this tile or a part of it.
    pub(crate) fn holds(self, other: Self) -> bool {
        other.level <= self.level && other.at >> (self.level - other.level) == self.at
    }

    pub(crate) fn beside(self, side: IVec2) -> Self {
        let at = self.at + side;
        Self { at, ..self }
    }

    /// The first and last samples that its mesh reads, in its own spacings.
    pub(crate) fn samples(self) -> [IVec2; 2] {
        [self.at * CHUNK - 1, (self.at + 1) * CHUNK + 1]
    }

    /// Whether its mesh reads any of the field's cells from `min` to `max`.
    pub(crate) fn reads(self, [min, max]: [IVec3; 2]) -> bool {
        let [first, last] = self.samples();
        let (min, max) = (((min - 1) >> self.level) + 1, max >> self.level);
        min.y <= max.y && min.xz().max(first).cmple(max.xz().min(last)).all()
    }
}
