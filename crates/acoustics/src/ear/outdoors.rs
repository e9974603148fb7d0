//! Hearing on the streamed land, which has no graph: a sound comes straight, or over what is between.

use glam::Vec3;

use super::probe::DIRECTIONS;
use crate::{
    Acoustics, Arrival, ArrivalKind, Room, SPEED_OF_SOUND, Sounding,
    bands::{AIR_DB, Spectrum, gains, left_after, reflection_db, spread},
    barrier::Barrier,
    water::WATER_DB,
};

/// Land that is not loaded counts as rock, so nothing is asked of the field from farther off.
const RANGE: f32 = 40.0;
/// One direction in this many is enough to tell a field from a burrow.
const SPARSE: usize = 4;
const THICKEST_WALL: f32 = 8.0;
/// A footfall is made on the ground, and would otherwise be hidden by every tussock.
const LIFT: f32 = 0.3;
/// The heights above the middle of the line at which a sound tries to pass over a rise.
const HURDLES: [f32; 4] = [1.0, 2.5, 6.0, 14.0];

#[derive(Clone)]
pub(super) struct Outdoors {
    acoustics: Acoustics,
    at: Vec3,
    pub room: Room,
    /// The energy of the late field, against the source at 1 m.
    diffuse: Spectrum,
}

impl Outdoors {
    pub fn new(acoustics: &Acoustics, at: Vec3) -> Self {
        let (field, surfaces) = (&acoustics.field, &acoustics.surfaces);
        let directions = DIRECTIONS.iter().step_by(SPARSE);
        let hits: Vec<_> = directions
            .map(|&direction| field.raycast(at, direction, RANGE))
            .collect();
        let rays = hits.len() as f32;
        let depths = || hits.iter().map(|hit| hit.map_or(RANGE, |hit| hit.distance));
        let absorbed = hits
            .iter()
            .map(|hit| hit.map_or(Spectrum::ONE, |hit| surfaces.absorption(hit.material)));
        let absorption = absorbed.sum::<Spectrum>() / rays;
        let openness = hits.iter().filter(|hit| hit.is_none()).count() as f32 / rays;
        // The ground is half of what any ear sees, and throws a sound at the sky, not at itself.
        let absorption = absorption.lerp(Spectrum::ONE, (2.0 * openness).min(0.95));

        let mean_free_path = (depths().sum::<f32>() / rays).max(0.5);
        let sphere = 4.0 * std::f32::consts::PI / rays;
        let area = depths().map(|depth| depth * depth).sum::<f32>() * sphere;
        let db_per_metre = reflection_db(absorption) / mean_free_path + AIR_DB;
        let overhead = field.raycast(at, Vec3::Y, RANGE);
        Self {
            acoustics: acoustics.clone(),
            at,
            room: Room {
                volume: depths().map(|depth| depth.powi(3)).sum::<f32>() * sphere / 3.0,
                mean_free_path,
                ceiling: overhead.map_or(RANGE, |hit| hit.distance),
                openness,
                rt60: (60.0 / (db_per_metre * SPEED_OF_SOUND)).into(),
            },
            diffuse: 16.0 * std::f32::consts::PI * (1.0 - absorption)
                / (absorption * area.max(1.0)),
        }
    }

    pub fn hear(&self, source: Vec3) -> Option<Sounding> {
        let (field, ear) = (&self.acoustics.field, self.at);
        let (direction, length) = (source - ear).normalize_and_length();
        if !length.is_finite() {
            return None;
        }
        let end = ear + direction * length.min(RANGE);
        let lifted = end + Vec3::Y * LIFT;
        let way = |direction, length: f32, loss_db: Spectrum, kind| {
            let waters = &self.acoustics.waters;
            let is_muffled = waters.is_under(ear) != waters.is_under(source);
            let loss_db = loss_db + AIR_DB * length + WATER_DB * f32::from(is_muffled);
            Arrival {
                direction,
                delay: length / SPEED_OF_SOUND,
                gains: gains(left_after(loss_db) * spread(length)),
                kind,
            }
        };

        let arrivals = if field.sees(ear, end) || field.sees(ear, lifted) {
            vec![way(direction, length, Spectrum::ZERO, ArrivalKind::Direct)]
        } else {
            let through = Barrier::between(field, ear, end, THICKEST_WALL)
                .map(|rock| way(direction, length, rock.loss_db, ArrivalKind::Through));
            let crests = HURDLES.map(|height| ear.midpoint(end) + Vec3::Y * height);
            let over = crests
                .into_iter()
                .find(|&crest| field.sees(ear, crest) && field.sees(crest, lifted))
                .map(|crest| {
                    let detour = ear.distance(crest) + crest.distance(end) - ear.distance(end);
                    let toward = (crest - ear).normalize();
                    way(
                        toward,
                        length + detour,
                        shadow_db(detour),
                        ArrivalKind::Bent,
                    )
                });
            through.into_iter().chain(over).collect()
        };

        // What reaches the ear fills its room, and a source within that room fills it wholly.
        let arriving = arrivals
            .iter()
            .map(|way| Spectrum::from(way.gains).powf(2.0));
        let reach = length.min(self.room.mean_free_path).max(1.0);
        let tail = arriving.sum::<Spectrum>() * reach * reach * self.diffuse;
        let onset = (length + self.room.mean_free_path / 2.0) / SPEED_OF_SOUND;
        let latest = arrivals.iter().map(|way| way.delay).fold(onset, f32::max);
        Some(Sounding::new(arrivals, gains(tail), latest))
    }
}

/// Maekawa's loss behind a screen, for a way that is `detour` metres longer than the line.
fn shadow_db(detour: f32) -> Spectrum {
    let fresnel = Spectrum::from(crate::BAND_HZ) * 2.0 * detour / SPEED_OF_SOUND;
    fresnel.map(|number| (10.0 * (3.0 + 20.0 * number).log10()).min(24.0))
}
