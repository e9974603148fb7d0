//! The table of everything that differs from one stratum to the next.

use super::{
    DressingKind, Stratum,
    dressing::Trim,
    floor::relief::{self, Relief},
    furnish::Pillar,
    hydrology::{Puddles, Wetness},
    plan::{
        Landmark, Vaulting,
        section::{self, Shape},
    },
    weathering::{self, Weathering},
};
use crate::Material;

pub struct Geology {
    pub bedrock: Material,
    /// What lies in the flats of the floor.
    pub sediment: Material,
    /// What boulders and rubble are made of.
    pub debris: Material,
    pub vaulting: Vaulting,
    /// The height of halls, against limestone's.
    pub loft: f32,
    /// The most that a hall's floor rises in a metre.
    pub tilt: f32,
    /// The cross-sections that passages change between.
    pub sections: &'static [Shape],
    /// How far the noise and the automaton move the walls, against limestone.
    pub ruggedness: f32,
    pub weathering: Weathering,
    pub relief: Relief,
    /// Halls take these in turn, in an order of the cave's own.
    pub landmarks: [Landmark; 6],
    pub pillar: Pillar,
    /// How many pillars there are, against limestone.
    pub pillars: f32,
    /// The same for falls of boulders.
    pub rockfalls: f32,
    /// Whether flowstone pours down its walls, and crystal shows in them in patches.
    pub has_calcite: bool,
    pub trim: Trim,
    pub wetness: Wetness,
    /// The clumps of ore that show in a cave of the default size.
    pub veins: usize,
}

impl Geology {
    pub fn of(stratum: Stratum) -> &'static Self {
        [&LIMESTONE, &CLAY, &FLOODED, &CRYSTAL, &BASALT][stratum as usize]
    }
}

const LIMESTONE: Geology = Geology {
    bedrock: Material::Limestone,
    sediment: Material::Clay,
    debris: Material::Limestone,
    vaulting: Vaulting::Jointed,
    loft: 1.0,
    tilt: 0.06,
    sections: &[
        section::KEYHOLE,
        section::CANYON,
        section::BEDDING_PLANE,
        section::GALLERY,
    ],
    ruggedness: 1.0,
    weathering: weathering::bed,
    relief: relief::shelves,
    landmarks: [
        Landmark::Column,
        Landmark::Breakdown,
        Landmark::Bridge,
        Landmark::Terraces,
        Landmark::Stalagmite,
        Landmark::Aven,
    ],
    pillar: Pillar::Remnant,
    pillars: 1.0,
    rockfalls: 1.0,
    has_calcite: true,
    trim: Trim {
        drip: DressingKind::Stalactite,
        drips: 1.0,
        scree: 1.0,
        sprays: 0.0,
        stumps: 0.0,
    },
    wetness: Wetness {
        puddles: Puddles::new(3, 3.0, 0.5),
        ..Wetness::DRY
    },
    veins: 12,
};

const CLAY: Geology = Geology {
    bedrock: Material::Clay,
    sediment: Material::Clay,
    debris: Material::Clay,
    vaulting: Vaulting::Domed,
    loft: 0.66,
    tilt: 0.06,
    sections: &[section::BURROW, section::WALLOW],
    ruggedness: 0.55,
    weathering: weathering::slump,
    relief: relief::mud_banks,
    landmarks: [
        Landmark::Hoodoos,
        Landmark::Mudslide,
        Landmark::Hoodoos,
        Landmark::Hourglass,
        Landmark::Hoodoos,
        Landmark::Aven,
    ],
    pillar: Pillar::Hoodoo,
    pillars: 2.5,
    rockfalls: 0.0,
    has_calcite: false,
    trim: Trim {
        drips: 0.12,
        scree: 3.0,
        ..LIMESTONE.trim
    },
    wetness: Wetness {
        puddles: Puddles::new(2, 3.4, 0.4),
        ..Wetness::DRY
    },
    veins: 15,
};

const FLOODED: Geology = Geology {
    vaulting: Vaulting::Domed,
    // Water finds the low side of a tilted hall, and leaves by it.
    tilt: 0.0,
    sections: &[section::TUBE, section::CONDUIT],
    ruggedness: 0.5,
    weathering: weathering::scallop,
    relief: relief::shoals,
    landmarks: [
        Landmark::Hourglass,
        Landmark::Terraces,
        Landmark::Bridge,
        Landmark::Column,
        Landmark::Hourglass,
        Landmark::Aven,
    ],
    pillar: Pillar::Hourglass,
    pillars: 0.8,
    rockfalls: 0.25,
    trim: Trim {
        drips: 0.7,
        scree: 0.5,
        ..LIMESTONE.trim
    },
    wetness: Wetness {
        has_lakes: true,
        sumps: 3,
        cascades: 6,
        ..Wetness::DRY
    },
    veins: 18,
    ..LIMESTONE
};

const CRYSTAL: Geology = Geology {
    bedrock: Material::Crystal,
    sediment: Material::Limestone,
    debris: Material::Crystal,
    vaulting: Vaulting::Domed,
    loft: 1.12,
    tilt: 0.04,
    sections: &[section::CANYON, section::GALLERY, section::TUBE],
    ruggedness: 0.6,
    weathering: weathering::facet,
    relief: relief::shelves,
    landmarks: [
        Landmark::Beams,
        Landmark::Cluster,
        Landmark::Beams,
        Landmark::Cluster,
        Landmark::Beams,
        Landmark::Cluster,
    ],
    pillar: Pillar::Beam,
    pillars: 2.5,
    rockfalls: 0.2,
    has_calcite: false,
    trim: Trim {
        drips: 0.0,
        scree: 0.4,
        sprays: 1.0,
        ..LIMESTONE.trim
    },
    wetness: Wetness {
        puddles: Puddles::new(2, 4.4, 0.7),
        ..Wetness::DRY
    },
    veins: 21,
};

const BASALT: Geology = Geology {
    bedrock: Material::Basalt,
    sediment: Material::Basalt,
    debris: Material::Basalt,
    vaulting: Vaulting::Sheer,
    loft: 1.05,
    tilt: 0.06,
    sections: &[section::LAVA_TUBE, section::LOW_LAVA_TUBE],
    ruggedness: 0.5,
    weathering: weathering::joint,
    relief: relief::benches,
    landmarks: [
        Landmark::Causeway,
        Landmark::Organ,
        Landmark::Causeway,
        Landmark::Breakdown,
        Landmark::Organ,
        Landmark::Aven,
    ],
    pillar: Pillar::Stack,
    pillars: 1.5,
    rockfalls: 0.25,
    has_calcite: false,
    trim: Trim {
        drip: DressingKind::LavaDrip,
        drips: 0.9,
        scree: 0.6,
        sprays: 0.0,
        stumps: 1.0,
    },
    wetness: Wetness::DRY,
    veins: 24,
};
