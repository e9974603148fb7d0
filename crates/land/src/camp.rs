//! Where the crew camps: level ground, high up, with the best view that is near the origin.

use glam::{Vec2, Vec3, ivec2, vec2};

use crate::{
    Land,
    curves::{ease, raised},
    shape::Shape,
};

/// Sites are tried on a grid of this many steps each way from the origin.
const STEPS: i32 = 16;
const STEP: f32 = 44.0;
/// The clearing is raised by this, to see over what is round it.
const KNOLL: f32 = 1.5;
/// The pitch, from the fire, below which the clearing's own edge hides the land.
const BROW: f32 = -0.095;

/// Where things go in the camp's clearing, which is level for [`Camp::RADIUS`] round the fire.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camp {
    pub fire: Place,
    pub lift: Place,
    pub stall: Place,
    pub tent: Place,
    /// In an arc behind the fire, facing it and the view beyond.
    pub spawns: [Place; 8],
}

/// A point on the ground, and the level unit vector that its front faces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub at: Vec3,
    /// Along x or z, but for a spawn point. The fire faces the view.
    pub facing: Vec3,
}

impl Camp {
    pub const RADIUS: f32 = 12.0;

    fn new(middle: Vec3, outlook: Vec2) -> Self {
        // x is toward the view.
        let place = |at: Vec2, facing: Vec2| Place {
            at: middle + raised(outlook.rotate(at), 0.0),
            facing: raised(outlook.rotate(facing), 0.0),
        };
        Self {
            fire: place(Vec2::ZERO, Vec2::X),
            lift: place(vec2(2.5, 7.0), Vec2::NEG_Y),
            stall: place(vec2(1.5, -7.0), Vec2::Y),
            tent: place(vec2(-8.5, -2.5), Vec2::X),
            spawns: [0.5, -0.5, 1.5, -1.5, 2.5, -2.5, 3.5, -3.5].map(|rank| {
                let toward = vec2(3.0, rank).normalize();
                place(-4.5 * toward, toward)
            }),
        }
    }
}

pub(crate) fn choose(shape: &Shape) -> Camp {
    let sites = (-STEPS..=STEPS).flat_map(|x| (-STEPS..=STEPS).map(move |z| ivec2(x, z)));
    let outlooks = sites.flat_map(|site| {
        let at = site.as_vec2() * STEP;
        let ground = shape.ground(at).height;
        let (site, comfort) = (raised(at, ground + KNOLL), comfort(shape, at, ground));
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .map(|outlook| (comfort + view(shape, at, site.y, outlook), site, outlook))
    });
    let best = outlooks.max_by(|a, b| a.0.total_cmp(&b.0));
    let (_, site, outlook) = best.expect("there are sites to try");
    Camp::new(site, outlook)
}

/// Low for a site that is wet, in the mountains, or would need much levelling.
fn comfort(shape: &Shape, at: Vec2, height: f32) -> f32 {
    let round = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter();
    let round = round.flat_map(|way| [way * 14.0, way.rotate(Vec2::splat(16.0))]);
    let uneven = round.map(|off| (shape.ground(at + off).height - height).abs());
    20.0 * ease(3.0, 7.0, height - Land::LAKE_LEVEL)
        - 10.0 * shape.range(at)
        - 0.5 * uneven.fold(0.0, f32::max)
}

/// High for a lake, mountains, towers and an arch, all in sight.
fn view(shape: &Shape, at: Vec2, height: f32, outlook: Vec2) -> f32 {
    let (mut water, mut skyline, mut hemmed) = (0.0, 0.0, 0.0);
    for fan in [-0.5, 0.0, 0.5] {
        let way = outlook.rotate(vec2(1.0, fan));
        let mut horizon = BROW;
        for distance in [25.0, 45.0, 70.0, 100.0, 140.0, 190.0, 260.0, 340.0, 430.0] {
            let ground = shape.ground(at + way * distance).height;
            let pitch = (ground.max(Land::LAKE_LEVEL) - height - 1.6) / distance;
            water += f32::from(ground < Land::LAKE_LEVEL - 0.5 && pitch > horizon);
            hemmed += f32::from(distance < 150.0 && pitch > 0.0);
            horizon = horizon.max(pitch);
        }
        skyline += horizon.clamp(0.0, 0.25);
    }
    let ahead = at + outlook * 150.0;
    let towers = shape
        .towers(shape.tower_spots().within(ahead, 110.0))
        .count();
    let arches = shape
        .arches(shape.arch_spots().within(ahead - outlook * 40.0, 60.0))
        .count();
    0.6 * f32::min(water, 6.0) + 7.0 * skyline - 0.6 * hemmed
        + 0.7 * towers.min(3) as f32
        + 2.0 * arches.min(1) as f32
}
