//! The height of the ground: uplands and ranges, stepped by scars and pitted by dolines.

use glam::Vec2;

use super::{Part, Shape};
use crate::{
    Land,
    curves::{ease, floor, mix},
};

const PLATEAU: f32 = 17.0;
const UPLAND_RELIEF: f32 = 30.0;
const RANGE_HEIGHT: f32 = 150.0;
/// The thickness of a bed of limestone, and so the height of a scar.
const BED: f32 = 8.0;

pub struct Ground {
    pub height: f32,
    /// The height without scars or dolines.
    pub swell: f32,
    /// From 0 under soil to 1 on bare limestone pavement.
    pub pavement: f32,
    /// From 0 on a clint to 1 in the middle of a grike.
    pub grike: f32,
}

impl Shape {
    pub fn ground(&self, at: Vec2) -> Ground {
        let warp = [Part::WarpX, Part::WarpZ].map(|part| self.sheet(part).octaves(at, 60.0, 2));
        let warped = at + 9.0 * Vec2::from(warp);
        let range = self.range(at);
        let swell = PLATEAU
            + UPLAND_RELIEF * self.sheet(Part::Upland).octaves(warped, 330.0, 3)
            + RANGE_HEIGHT * range * self.ridges(warped, range);

        // Scars fade out along their length, which leaves ramps to walk up.
        let scarred =
            ease(-0.3, 0.05, self.sheet(Part::Scars).at(at, 75.0)) * ease(0.4, 0.1, range);
        let dry = ease(1.0, 6.0, swell - Land::LAKE_LEVEL);
        let pavement = ease(0.0, 0.15, self.sheet(Part::Pavement).octaves(at, 80.0, 3)) * dry;
        let hummocks = 0.45 * self.sheet(Part::Hummocks).octaves(at, 14.0, 2);
        let mut height = mix(swell, stepped(swell), scarred * dry)
            + hummocks * (1.0 - 0.7 * pavement)
            + 0.3 * pavement;
        for doline in self.dolines(self.doline_spots().near(at)) {
            height -= doline.sag(at + 2.5 * Vec2::from(warp));
        }
        // Lakes are shallow, and shelve gently.
        height = mix(
            height,
            0.35 * height,
            ease(2.0, -4.0, height - Land::LAKE_LEVEL),
        );

        let wild = self.wildness(at, 0.0);
        Ground {
            height: self
                .clearing
                .map_or(height, |camp| mix(camp.y, height, wild)),
            swell,
            pavement: pavement * ease(0.0, 0.1, wild),
            grike: 0.0,
        }
    }

    /// From 0 on the plateau to 1 among mountains.
    pub fn range(&self, at: Vec2) -> f32 {
        ease(0.15, 0.85, self.sheet(Part::Ranges).at(at, 750.0))
    }

    /// From 0 in a valley to 1 on a peak.
    fn ridges(&self, at: Vec2, range: f32) -> f32 {
        if range == 0.0 {
            return 0.0;
        }
        let crest = |layer, size| {
            let crest = 1.0
                - self
                    .sheet(Part::Ridges)
                    .layer(layer)
                    .at(at, size)
                    .abs()
                    .min(1.0);
            crest * crest
        };
        0.1 + crest(0, 260.0) * (0.55 + 0.27 * crest(1, 110.0)) + 0.08 * crest(2, 47.0)
    }
}

/// A height gathered into level benches, with a cliff at the edge of each bed.
fn stepped(height: f32) -> f32 {
    let beds = height / BED;
    let (whole, part) = (floor(beds) as f32, beds - floor(beds) as f32);
    (whole + mix(part, ease(0.47, 0.53, part), 0.8)) * BED
}
