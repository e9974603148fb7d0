//! The colour of weathered land, by its slope and height.

use glam::{Vec3, Vec3Swizzles, vec3};
use underhush_cave::Material;

use super::{Part, Profile, Shape};
use crate::{Land, curves::ease};

const CLINT: Vec3 = vec3(0.44, 0.43, 0.40);
const CLIFF: Vec3 = vec3(0.42, 0.40, 0.36);
const STAIN: Vec3 = vec3(0.19, 0.185, 0.18);
const SUMMIT: Vec3 = vec3(0.64, 0.65, 0.67);
const TURF: Vec3 = vec3(0.10, 0.16, 0.055);
const HEATH: Vec3 = vec3(0.20, 0.185, 0.085);
const MOSS: Vec3 = vec3(0.02, 0.035, 0.018);
const SHINGLE: Vec3 = vec3(0.36, 0.33, 0.26);
const SILT: Vec3 = vec3(0.07, 0.075, 0.06);

impl Shape {
    /// The linear albedo of the surface at `p`, which lies in or beside `profile`.
    pub fn colour(&self, profile: &Profile, p: Vec3, normal: Vec3, material: Material) -> Vec3 {
        let plain = Vec3::from(material.albedo());
        if !matches!(material, Material::Limestone | Material::Clay) {
            return plain;
        }
        let ground = &profile.ground;
        let sheet = self.sheet(Part::Turf);
        let patches = sheet.octaves(p.xz(), 26.0, 2);
        let streaks = sheet
            .layer(2)
            .at(p.xz() + 0.1 * p.y, 3.0_f32.max(2.5 * profile.spacing));
        let over_lake = p.y - Land::LAKE_LEVEL;
        let high = ease(70.0, 115.0, over_lake + 20.0 * patches);
        let on_ground = ease(
            2.0,
            1.0,
            (p.y - ground.height).abs() / profile.spacing.max(1.0),
        );
        let paved = ease(0.15, 0.6, ground.pavement) * on_ground;

        let rock = CLIFF
            .lerp(
                STAIN,
                0.7 * ease(0.0, 0.7, streaks) * ease(0.7, 0.3, normal.y),
            )
            .lerp(CLINT, paved)
            .lerp(SUMMIT, high * ease(0.3, 0.7, normal.y));
        // Clefts hold damp and shade.
        let rock =
            rock * (1.0 - 0.55 * ease(0.3, -1.2, self.crag(p, profile.spacing)) * (1.0 - paved));
        let turf = TURF.lerp(HEATH, ease(-0.4, 0.6, patches + (over_lake - 20.0) / 60.0));
        let turf = turf * (1.0 + 0.35 * streaks);
        let grassed = ease(0.6, 0.8, normal.y + 0.12 * patches) * (1.0 - paved) * (1.0 - high);
        let trodden = ease(0.02, 0.0, self.wildness(p.xz(), 3.0 * patches - 5.0));
        let underground = ease(
            1.5,
            3.0,
            (ground.height - p.y) * profile.flatness / profile.spacing.max(1.0),
        );
        rock.lerp(turf, grassed)
            .lerp(MOSS, ease(0.0, 0.75, ground.grike) * on_ground)
            .lerp(0.5 * SHINGLE, 0.8 * trodden)
            .lerp(SHINGLE, ease(1.1, 0.5, over_lake + 0.4 * patches))
            .lerp(plain, underground)
            .lerp(SILT, ease(0.2, -1.2, over_lake))
    }
}
