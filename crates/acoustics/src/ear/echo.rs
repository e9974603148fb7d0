//! The image of one source in one chain of mirrors, checked against the real rock.

use glam::Vec3;

use super::{
    mirrors::{DEPTH, Mirror},
    probe::{RANGE, lifted},
};
use crate::{
    Acoustics,
    bands::{AIR_DB, Spectrum, left_after, spread},
};

/// Sound that came off one or more walls as from mirrors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Echo {
    pub direction: Vec3,
    pub length: f32,
    pub energy: Spectrum,
}

impl Echo {
    /// Follows a ray from the ear to the source by way of `chain`. The echo fades as the rock that
    /// the ray meets departs from the mirrors, so that it does not flicker on rough walls.
    pub fn trace(acoustics: &Acoustics, ear: Vec3, chain: &[Mirror], source: Vec3) -> Option<Self> {
        let mut images = [source; DEPTH];
        let mut image = source;
        for (place, mirror) in chain.iter().enumerate().rev() {
            if mirror.height(image) <= 0.0 {
                return None;
            }
            image = mirror.image(image);
            images[place] = image;
        }
        let (mut from, mut corner) = (ear, ear);
        let (mut length, mut kept) = (0.0, Spectrum::ONE);
        for (mirror, image) in chain.iter().zip(images) {
            if !mirror.may_reflect(corner, image) {
                return None;
            }
            let hit = acoustics.field.raycast(from, image - from, RANGE)?;
            let fit = Some(mirror.fit(&hit, ear)).filter(|&fit| fit > 0.0)?;
            kept *= acoustics.surfaces.mirroring(hit.material) * fit;
            length += corner.distance(hit.point);
            (from, corner) = (lifted(&hit), hit.point);
        }
        length += corner.distance(source);
        acoustics.field.sees(from, source).then(|| Self {
            direction: (images[0] - ear).normalize_or(Vec3::NEG_Y),
            length,
            energy: kept * left_after(AIR_DB * length) * spread(length),
        })
    }

    /// Whether two are one reflection, found through two mirrors that fit the same rock.
    pub fn repeats(&self, other: &Self) -> bool {
        const METRES: f32 = 0.5;
        const COSINE: f32 = 0.95;
        (self.length - other.length).abs() < METRES && self.direction.dot(other.direction) > COSINE
    }
}
