//! What each material does to sound that strikes it.

use underhush_cave::Material;

use crate::bands::Spectrum;

/// Absorption and scattering by material.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surfaces {
    absorption: Option<f32>,
    scattering: Option<f32>,
}

impl Surfaces {
    /// The usual materials, except that a coefficient which is given holds for all of them in
    /// every band. Coefficients are clamped to between 0 and 1.
    pub fn with(absorption: Option<f32>, scattering: Option<f32>) -> Self {
        let share = |given: Option<f32>| given.filter(|x| !x.is_nan()).map(|x| x.clamp(0.0, 1.0));
        Self {
            absorption: share(absorption),
            scattering: share(scattering),
        }
    }

    /// The share of energy that a reflection loses.
    pub(crate) fn absorption(&self, material: Material) -> Spectrum {
        let usual = match material {
            Material::Limestone => [0.12, 0.14, 0.16],
            Material::Clay => [0.24, 0.30, 0.34],
            Material::Flowstone => [0.07, 0.08, 0.10],
            Material::Crystal => [0.06, 0.04, 0.03],
            Material::Basalt => [0.18, 0.26, 0.30],
            Material::Masonry => [0.13, 0.11, 0.07],
            Material::Ore => [0.10, 0.10, 0.11],
        };
        self.absorption.map_or(usual.into(), Spectrum::splat)
    }

    /// The share of energy that leaves a reflection as from a mirror.
    pub(crate) fn mirroring(&self, material: Material) -> Spectrum {
        let usual = match material {
            Material::Limestone | Material::Basalt => [0.25, 0.4, 0.55],
            Material::Clay => [0.15, 0.25, 0.4],
            Material::Flowstone | Material::Masonry => [0.15, 0.2, 0.3],
            Material::Crystal | Material::Ore => [0.3, 0.5, 0.7],
        };
        let scattering = self.scattering.map_or(usual.into(), Spectrum::splat);
        (1.0 - self.absorption(material)) * (1.0 - scattering)
    }
}
