//! The cross-sections of passages: a channel to walk in, and a wing where water ran wider.

use glam::{FloatExt, Vec3, Vec3Swizzles};

use super::{
    Sump,
    bore::{Bore, Station},
    site::Site,
};
use crate::generate::{
    PassageKind,
    curves::{ease, raised},
    random::Dice,
};

/// The steps of a squeeze that must be crouched.
pub const THROAT_LENGTH: usize = 4;

/// Half-widths and heights in metres.
#[derive(Clone, Copy)]
pub struct Shape {
    channel: (f32, f32),
    wing: (f32, f32),
    /// How far above the floor the wing starts.
    wing_level: f32,
    /// How far the wing lies to the left of the channel.
    sway: f32,
}

pub const KEYHOLE: Shape = Shape::new((1.05, 3.2), (2.1, 2.7), 1.7);
pub const CANYON: Shape = Shape::new((1.35, 7.5), (1.9, 1.6), 3.0);
pub const BEDDING_PLANE: Shape = Shape::new((1.7, 2.5), (3.8, 2.5), -0.2);
pub const GALLERY: Shape = Shape::new((2.2, 4.4), (3.0, 1.4), 0.9);
pub const BURROW: Shape = Shape::new((1.3, 2.3), (2.1, 3.7), -0.7);
pub const WALLOW: Shape = Shape::new((2.3, 2.3), (3.4, 3.5), -0.6);
pub const TUBE: Shape = Shape::new((1.4, 2.4), (2.2, 4.4), -0.8);
pub const CONDUIT: Shape = Shape::new((2.1, 2.6), (3.0, 5.0), -1.0);
pub const LAVA_TUBE: Shape = Shape::new((2.7, 2.6), (3.2, 5.4), -0.8);
pub const LOW_LAVA_TUBE: Shape = Shape::new((2.4, 2.4), (2.8, 4.2), -0.6);
const DIVE: Shape = Shape::new((1.3, 2.2), (1.8, 2.5), -0.3);
const THROAT: Shape = Shape::new((0.9, 1.3), (1.9, 1.3), -0.25);

impl Shape {
    const fn new(channel: (f32, f32), wing: (f32, f32), wing_level: f32) -> Self {
        Self {
            channel,
            wing,
            wing_level,
            sway: 0.0,
        }
    }

    fn varied(self, site: &Site, dice: &mut Dice) -> Self {
        let narrowed = |half_width: f32| 1.0.lerp(half_width, site.scale);
        let mut vary = |(half_width, height): (f32, f32)| {
            (
                narrowed(half_width * dice.between(0.9, 1.15)),
                height * dice.between(0.95, 1.15),
            )
        };
        let (channel, wing) = (vary(self.channel), vary(self.wing));
        Self {
            channel,
            wing,
            sway: dice.spread(0.7) * (wing.0 - channel.0),
            ..self
        }
    }

    fn blend(self, other: Self, t: f32) -> Self {
        let both = |a: (f32, f32), b: (f32, f32)| (a.0.lerp(b.0, t), a.1.lerp(b.1, t));
        Self {
            channel: both(self.channel, other.channel),
            wing: both(self.wing, other.wing),
            wing_level: self.wing_level.lerp(other.wing_level, t),
            sway: self.sway.lerp(other.sway, t),
        }
    }

    /// The channel's station and the wing's, at a point of the floor.
    fn stations(self, site: &Site, floor: Vec3, left: Vec3) -> [Station; 2] {
        let wing_floor = floor + left * self.sway + Vec3::Y * self.wing_level;
        [(floor, self.channel), (wing_floor, self.wing)].map(|(floor, (half_width, height))| {
            Station::new(floor, half_width, height.min(site.headroom(floor.y)))
        })
    }
}

/// The bores along a floor. `crux` is as in [`Way`](super::Way).
pub fn bores(
    site: &Site,
    kind: PassageKind,
    floor: &[Vec3],
    crux: usize,
    dice: &mut Dice,
) -> Vec<Bore> {
    /// Steps from one chosen shape to the next.
    const STRETCH: usize = 6;
    let mut style = KEYHOLE;
    let keys: Vec<Shape> = (0..floor.len() / STRETCH + 2)
        .map(|key| {
            if key % 2 == 0 {
                style = *dice.pick(site.geology.sections);
            }
            style.varied(site, dice)
        })
        .collect();
    let throat = THROAT.varied(site, dice);

    let stations = |index: usize| {
        let (key, past) = (index / STRETCH, (index % STRETCH) as f32);
        let mut shape = keys[key].blend(keys[key + 1], ease(0.0, STRETCH as f32, past));
        if kind == PassageKind::Squeeze {
            let away = crux
                .saturating_sub(index)
                .max(index.saturating_sub(crux + THROAT_LENGTH));
            shape = throat.blend(shape, ease(1.0, 10.0, away as f32));
        }
        if kind == PassageKind::Sump {
            let away = index.abs_diff(crux + Sump::BOTTOM / 2);
            shape = DIVE.blend(shape, ease(2.0, 9.0, away as f32));
        }
        let ahead = floor[(index + 1).min(floor.len() - 1)] - floor[index.saturating_sub(1)];
        shape.stations(
            site,
            floor[index],
            raised(ahead.xz().perp().normalize(), 0.0),
        )
    };
    let stations: Vec<_> = (0..floor.len()).map(stations).collect();

    let mut bores = Vec::new();
    for (index, pair) in stations.windows(2).enumerate() {
        let ([channel, wing], [next_channel, next_wing]) = (pair[0], pair[1]);
        if kind == PassageKind::Shaft && index == crux {
            bores.push(pit(site, channel.floor, next_channel.floor, dice));
        } else {
            bores.push(Bore::vault(channel, next_channel, 0.3));
            bores.push(Bore::lens(wing, next_wing));
        }
    }
    bores
}

/// The well that a shaft falls down, domed well above its lip.
fn pit(site: &Site, lip: Vec3, foot: Vec3, dice: &mut Dice) -> Bore {
    let height = (lip.y - foot.y + dice.between(5.0, 8.0)).min(site.headroom(foot.y));
    let well = Station::new(lip.lerp(foot, 0.8).with_y(foot.y), 3.3, height);
    Bore::vault(well, well, 0.25)
}
