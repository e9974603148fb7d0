//! Fitting a box of water into the finished rock.

use glam::{IVec2, IVec3};

use crate::{
    CELL, Field, SOLID,
    field::SURFACE,
    generate::{
        curves::{Disc, Plot, raised},
        plan::Sump,
    },
    water::Pool,
};

/// How far the water stays under the lowest point of a basin's rim.
const FREEBOARD: f32 = 0.03;
/// Less water than this is not worth drawing.
const SHALLOWEST: f32 = 0.2;

/// A part of the plan that is meant to hold water up to `level`.
pub struct Basin {
    pub plot: Plot,
    pub level: f32,
}

impl From<Sump> for Basin {
    fn from(Sump { plot, level }: Sump) -> Self {
        Self { plot, level }
    }
}

impl Basin {
    /// All the floor that may be sunk for it.
    pub fn disc(&self) -> Disc {
        Disc::along(self.plot.min, self.plot.max, 0.0)
    }

    /// The least box around the water that stays when the rest has spilt over the rim.
    ///
    /// Its sides lie on samples. Density between two columns is a blend of theirs, so a side is
    /// rock throughout if each of its columns is.
    pub fn pool(&self, field: &Field) -> Option<Pool> {
        let [min, max] = self.plot.corners();
        let floor = |place| Some((place, lowest_air(field, place, self.level + CELL)?));
        let floors: Vec<_> = self.plot.places().filter_map(floor).collect();
        let rim = floors
            .iter()
            .filter(|(at, _)| at.cmpeq(min).any() || at.cmpeq(max).any());
        let level = rim.fold(self.level, |level, (_, floor)| level.min(floor - FREEBOARD));

        let wet = floors
            .iter()
            .filter(|(_, floor)| *floor < level + FREEBOARD / 2.0);
        let deepest = wet
            .clone()
            .fold(level, |deepest, (_, floor)| deepest.min(*floor));
        let around = wet.map(|(place, _)| Plot::around(place.as_vec2() * CELL, CELL));
        let plot = around.reduce(Plot::union)?;
        (level - deepest > SHALLOWEST).then(|| Pool {
            min: raised(plot.min, deepest - CELL),
            max: raised(plot.max, level),
        })
    }
}

/// The height at which a column first turns to air, if that is under about `limit`.
fn lowest_air(field: &Field, place: IVec2, limit: f32) -> Option<f32> {
    let density = |y: i32| field.density(IVec3::new(place.x, y, place.y));
    let air = (0..=(limit / CELL) as i32 + 1).find(|&y| density(y) < SOLID)?;
    let [below, above] = [air - 1, air].map(|y| f32::from(density(y)));
    Some((air as f32 - (SURFACE - above) / (below - above)) * CELL)
}
