//! What the land is like over each point of the plan, and how far a point there is inside rock.

mod colour;
mod doline;
mod forms;
mod gallery;
mod ground;
mod pavement;
mod profile;

use glam::{Vec2, Vec3, vec3};
use underhush_cave::{
    Material,
    generate::{Noises, Recipe, Streams},
};

use crate::{
    curves::{ease, raised},
    noise::{Sheet, volume},
};
pub use profile::Profile;

/// The most that [`Shape::crag`] gives, either way.
const MOST_CRAG: f32 = 2.6;

/// The noises of one seed.
pub struct Shape {
    volumes: Noises,
    sheet: Sheet,
    /// The middle of the level ground that is kept clear for the camp.
    pub clearing: Option<Vec3>,
}

/// What each sheet of noise is for.
#[derive(Clone, Copy)]
enum Part {
    WarpX,
    WarpZ,
    Upland,
    Ranges,
    Ridges,
    Scars,
    Hummocks,
    Pavement,
    Joints,
    Dolines,
    Towers,
    TowerCountry,
    Ribs,
    Pinnacles,
    PinnacleCountry,
    Arches,
    Galleries,
    Lodes,
    Turf,
}

impl Shape {
    pub fn new(seed: &str) -> Self {
        // No cave lies at depth 0, so the land shares no stream with one.
        let streams = Streams::new(&Recipe::new(seed, 0));
        Self {
            volumes: Noises::new(&streams),
            sheet: Sheet(streams.open("land", 0).bits()),
            clearing: None,
        }
    }

    pub fn profile(&self, at: Vec2, spacing: f32) -> Profile {
        /// On a cliff, any less would stretch the rough rock into fins.
        const LEAST_FLATNESS: f32 = 0.35;
        const COARSEST_ORE: f32 = 2.0;
        const LODE_WIDTH: f32 = 0.03;

        let mut ground = self.ground(at);
        let rise = Vec2::AXES.map(|axis| self.ground(at + axis * spacing).height - ground.height);
        let flatness = (1.0 + (Vec2::from(rise) / spacing).length_squared())
            .sqrt()
            .recip();
        ground.pavement *= ease(0.9, 0.97, flatness);
        self.cut_grikes(at, spacing, &mut ground);
        let lodes = self.sheet(Part::Lodes);
        Profile {
            at,
            spacing,
            flatness: flatness.max(LEAST_FLATNESS),
            forms: self.forms(at, spacing),
            gallery: self.gallery(at, &ground, spacing),
            lode: spacing <= COARSEST_ORE
                && self.wildness(at, 0.0) > 0.0
                && lodes.at(at, 50.0).abs() < LODE_WIDTH
                && lodes.layer(1).at(at, 23.0) > 0.55,
            ground,
        }
    }

    /// Roughly how many metres a point is inside rock. Beyond `ramp` only the sign is right.
    pub fn depth(&self, profile: &Profile, y: f32, ramp: f32) -> f32 {
        let smooth = profile.depth(y, 0.0);
        if smooth.abs() > ramp + MOST_CRAG * profile.roughest() {
            return smooth;
        }
        profile.depth(y, self.crag(raised(profile.at, y), profile.spacing))
    }

    pub fn material(&self, profile: &Profile, y: f32) -> Material {
        const SOIL: f32 = 1.0;
        let p = raised(profile.at, y);
        if profile.lode && volume(&self.volumes.swell, p, Vec3::splat(6.0)) > 0.25 {
            Material::Ore
        } else if (y - profile.ground.height).abs() < SOIL.max(profile.spacing)
            && profile.flatness > 0.87
            && profile.ground.pavement < 0.3
            && profile.forms.iter().all(|form| form.depth(y) < -1.5)
        {
            Material::Clay
        } else {
            Material::Limestone
        }
    }

    /// Metres by which rock bulges from its smooth shape: overhangs, ledges, flutes and scallops.
    fn crag(&self, p: Vec3, spacing: f32) -> f32 {
        let volumes = &self.volumes;
        let parts = [
            (&volumes.swell, vec3(15.0, 11.0, 15.0), 0.9),
            (&volumes.blocks, vec3(9.0, 4.6, 9.0), 0.95),
            (&volumes.grain, vec3(4.3, 21.0, 4.3), 0.55),
            (&volumes.scallops, Vec3::splat(2.3), 0.2),
        ];
        let shown = parts
            .iter()
            .filter(|(_, size, _)| size.min_element() > 1.5 * spacing);
        shown
            .map(|&(noise, size, height)| height * volume(noise, p, size))
            .sum()
    }

    /// From 0 in the camp's clearing, or within `margin` of it, to 1 well away.
    fn wildness(&self, at: Vec2, margin: f32) -> f32 {
        const CLEAR: f32 = 13.0;
        const WILD: f32 = 30.0;
        self.clearing.map_or(1.0, |camp| {
            ease(CLEAR, WILD, raised(at, camp.y).distance(camp) - margin)
        })
    }

    fn sheet(&self, part: Part) -> Sheet {
        self.sheet.layer(part as u32)
    }
}
