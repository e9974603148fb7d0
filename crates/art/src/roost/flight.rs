//! A frightened hanger lets go, wheels under the roof, and comes back to its grip.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec3, vec3};
use underhush_cave::Field;

use crate::{
    grain::{Dice, ramp},
    loft::circle,
    rig::Joint,
};

/// How long the whole clutch takes, from the first that lets go to the last that lands.
pub const FLIGHT_SECONDS: f32 = 5.5;
/// The last sets off this much later than the first.
const STRAGGLE: f32 = 0.9;
/// A whole number, so that it lands facing the way that it hung.
const LAPS: f32 = 2.0;
const WIDEST: f32 = 2.0;
const BANK: f32 = 0.55;
/// From its feet, which follow the circle, to the tips of its wings and its snout.
const REACH: f32 = 0.6;

/// A level circle that is clear of the rock.
pub(super) struct Circuit {
    hub: Vec3,
    radius: f32,
    delay: f32,
}

/// Where one is in its flight.
pub(super) struct Aloft {
    /// From 0 on its grip to 1 on its circle.
    pub share: f32,
    at: Vec3,
    yaw: f32,
}

/// The most open air near the `middle` of a clutch, which often hangs close to a wall.
pub(super) fn open_air(middle: Vec3, field: &Field) -> Vec3 {
    let asides = [0.0, 1.0, 2.0].map(|metres| ways(8).map(move |way| way * metres));
    let places = (asides.into_iter().flatten())
        .flat_map(|aside| [0.7, 1.1, 1.5].map(|drop| middle + aside - Vec3::Y * drop));
    let room = |place: Vec3| {
        let rays = ways(8).flat_map(|way| [-0.25, 0.25].map(|up| way.with_y(up).normalize()));
        let hits = rays.filter_map(|ray| field.raycast(place, ray, WIDEST + REACH));
        hits.fold(WIDEST + REACH, |least, hit| least.min(hit.distance))
    };
    places
        .filter(|&place| field.sees(middle - Vec3::Y * 0.4, place))
        .map(|place| (place, room(place) - 0.1 * place.distance(middle)))
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(middle, |(place, _)| place)
}

impl Circuit {
    /// About the clutch's [`open_air`]. There is none where the rock leaves no room.
    pub fn find(grip: Vec3, air: Vec3, field: &Field, dice: &mut Dice) -> Option<Self> {
        let hub = air + Vec3::Y * dice.spread(0.35);
        let (widest, delay) = (dice.between(0.9, WIDEST), dice.between(0.0, STRAGGLE));
        let is_clear = |&radius: &f32| {
            ways(16).all(|out| {
                let wing_tip = hub + out * (radius + REACH);
                field.sees(grip - Vec3::Y * 0.3, hub + out * radius)
                    && field.sees(hub, wing_tip + Vec3::Y * REACH * BANK)
                    && field.sees(hub, wing_tip - Vec3::Y * REACH * BANK)
            })
        };
        let radius = [widest, 0.7 * widest, 0.6].into_iter().find(is_clear)?;
        Some(Self { hub, radius, delay })
    }

    /// For one that hung at `yaw`, `seconds` after the clutch took fright.
    pub fn aloft(&self, yaw: f32, seconds: f32) -> Aloft {
        let flown = (seconds - self.delay) / (FLIGHT_SECONDS - STRAGGLE);
        let yaw = yaw + LAPS * TAU * ramp(0.0, 1.0, flown);
        Aloft {
            share: ramp(0.0, 0.18, flown) * ramp(1.0, 0.78, flown),
            at: self.hub + Quat::from_rotation_y(yaw) * Vec3::NEG_X * self.radius,
            yaw,
        }
    }
}

impl Aloft {
    /// Its body, swung from hanging at `grip` to head first and belly down.
    pub fn body(&self, grip: Vec3) -> Joint {
        let rotation = Quat::from_rotation_y(self.yaw)
            * Quat::from_rotation_z(-BANK * self.share)
            * Quat::from_rotation_x(-FRAC_PI_2 * self.share);
        Joint::new(grip.lerp(self.at, self.share), rotation)
    }
}

/// Level directions, evenly spaced.
fn ways(count: usize) -> impl Iterator<Item = Vec3> {
    circle(count).map(|on| vec3(on.x, 0.0, on.y))
}
