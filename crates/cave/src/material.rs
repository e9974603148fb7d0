//! What rock is made of.

use serde::{Deserialize, Serialize};

/// A kind of rock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Material {
    /// The common rock, and all that lies beyond a field.
    #[default]
    Limestone,
    /// Soft sediment, and what players build with.
    Clay,
    /// Calcite left by running water.
    Flowstone,
    /// The lining of veins and pockets.
    Crystal,
    /// The hardest rock.
    Basalt,
    /// The walls of ruins.
    Masonry,
    /// What the camp pays for.
    Ore,
}

impl Material {
    /// Every material, in the order of `material as usize`.
    pub const ALL: [Self; 7] = [
        Self::Limestone,
        Self::Clay,
        Self::Flowstone,
        Self::Crystal,
        Self::Basalt,
        Self::Masonry,
        Self::Ore,
    ];

    /// How many times longer than limestone it takes to dig.
    pub fn hardness(self) -> f32 {
        match self {
            Self::Clay => 0.5,
            Self::Limestone | Self::Flowstone => 1.0,
            Self::Crystal | Self::Ore => 1.5,
            Self::Masonry => 2.0,
            Self::Basalt => 3.0,
        }
    }

    /// The colour of the bare rock, in linear RGB.
    pub fn albedo(self) -> [f32; 3] {
        match self {
            Self::Limestone => [0.40, 0.36, 0.30],
            Self::Clay => [0.29, 0.17, 0.10],
            Self::Flowstone => [0.58, 0.48, 0.33],
            Self::Crystal => [0.42, 0.55, 0.62],
            Self::Basalt => [0.09, 0.09, 0.10],
            Self::Masonry => [0.33, 0.32, 0.29],
            Self::Ore => [0.62, 0.42, 0.10],
        }
    }
}

/// A cell's material and whether a pick has cut it, in four bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Coat(pub u8);

impl Coat {
    const CUT: u8 = 0b1000;

    pub fn weathered(material: Material) -> Self {
        Self(material as u8)
    }

    pub fn cut(self) -> Self {
        Self(self.0 | Self::CUT)
    }

    pub fn is_cut(self) -> bool {
        self.0 & Self::CUT != 0
    }

    /// Whether it names a material. Four bits have room for some that do not exist.
    pub fn is_known(self) -> bool {
        usize::from(self.0 & !Self::CUT) < Material::ALL.len()
    }

    pub fn material(self) -> Material {
        Material::ALL[usize::from(self.0 & !Self::CUT)]
    }
}
