//! A seed's land, as it is before anyone digs.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use underhush_cave::{CELL, Edit, Field};

use crate::{Camp, Relic, block::Column, camp, relics, shape::Shape};

/// The height of the bedrock's underside, in metres. Like [`TOP`], it is a whole number of chunks.
pub(crate) const BOTTOM: f32 = -48.0;
/// The height of the top of the air.
pub(crate) const TOP: f32 = 272.0;

/// The land of one seed. A clone shares it.
#[derive(Clone)]
pub struct Land {
    pub(crate) shape: Arc<Shape>,
    camp: Camp,
}

impl Land {
    /// All air below this height is water, whoever dug it.
    pub const LAKE_LEVEL: f32 = 0.0;
    /// Metres from the origin, along x and z, within which the land is loaded and can be edited.
    pub const REACH: f32 = 100_000.0;

    /// Fills the noise volumes and chooses the camp.
    pub fn new(seed: &str) -> Self {
        let mut shape = Shape::new(seed);
        let camp = camp::choose(&shape);
        shape.clearing = Some(camp.fire.at);
        Self {
            shape: Arc::new(shape),
            camp,
        }
    }

    pub fn camp(&self) -> &Camp {
        &self.camp
    }

    /// A field for a [`Streamer`](crate::Streamer) to fill. Until then it is all rock.
    pub fn field() -> Field {
        let [first, last] = Self::EDITABLE.map(|corner| (corner / CELL).as_ivec3());
        Field::open(first, last)
    }

    /// Whether an edit is safe and quick to apply: what `Edit::is_sane` is to a cave.
    pub fn allows(edit: &Edit) -> bool {
        const MOST_RADIUS: f32 = 4.0;
        let [min, max] = Self::EDITABLE;
        edit.radius() <= MOST_RADIUS && edit.centre().clamp(min, max) == edit.centre()
    }

    /// The top of the highest undug rock over a point of the plan, which may be a lake's bed.
    pub fn height(&self, at: Vec2) -> f32 {
        Column::new(&self.shape, at, CELL).roof()
    }

    /// The relics that lie within `radius` metres of `point` in plan.
    pub fn relics(&self, point: Vec3, radius: f32) -> Vec<Relic> {
        relics::within(&self.shape, point.xz(), radius)
    }

    /// A floor is left that nobody can dig through, and air that nobody can fill.
    const EDITABLE: [Vec3; 2] = [
        vec3(-Self::REACH, BOTTOM + 8.0, -Self::REACH),
        vec3(Self::REACH, TOP - 16.0, Self::REACH),
    ];
}
