//! Where the nest's halls, tubes, alcoves and pillars lie, and how high its floor is.

use std::f32::consts::TAU;

use glam::{FloatExt, UVec3, Vec2, Vec3, Vec3Swizzles};

use crate::{
    CELL,
    generate::{
        Lift, Pillar,
        curves::{ease, raised},
        noise::Noise,
        random::{Dice, Streams},
    },
};

/// The height of the floor in the middle of the great hall.
pub const LOWEST: f32 = 4.0;
/// The height at which every capital meets the vault. Were one lower, it would cover the lines
/// along which its neighbour breaks.
pub const VAULT: f32 = LOWEST + 12.5;
pub const RADIUS: f32 = 27.5;
pub const LANDING_RADIUS: f32 = 7.5;
pub const LANDING_HEIGHT: f32 = 6.0;
/// How far the floor rises from the middle of the great hall to its wall.
const DISH: f32 = 1.4;
const LANDING_LEVEL: f32 = LOWEST + 5.75;
/// From the middle of the landing to that of the great hall.
const APART: f32 = 51.0;
const SHAFT_HEIGHT: f32 = 30.0;
/// How near to the middle a pillar may stand, and how far from it.
const PILLARED: [f32; 2] = [9.0, 22.2];
/// Any closer, and one capital would cover the edge of the next.
const PILLARS_APART: f32 = 11.6;
const ALCOVES: usize = 5;
/// From the middle of the great hall to where one stands in an alcove.
const ALCOVE_DEPTH: f32 = 32.5;

pub struct Plan {
    pub middle: Vec2,
    pub landing: Vec2,
    pub lift: Lift,
    /// Points about a metre apart, from inside the landing to inside the great hall.
    pub tubes: [Vec<Vec2>; 2],
    /// Each from inside the great hall to its own back.
    pub alcoves: Vec<[Vec2; 2]>,
    pub pillars: Vec<Pillar>,
    swell: Noise,
}

impl Plan {
    pub fn draw(size: UVec3, streams: &Streams) -> Self {
        let dice = &mut streams.open("nest", 0);
        let facing = *dice.pick(&[Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y]);
        let length = LANDING_RADIUS + APART + ALCOVE_DEPTH;
        let landing = (size.xz() - 1).as_vec2() * (CELL / 2.0);
        let landing = landing - facing * (length / 2.0 - LANDING_RADIUS);
        let middle = landing + facing * APART;
        let mut plan = Self {
            middle,
            landing,
            lift: Lift {
                floor: raised(landing - 2.5 * facing, LANDING_LEVEL),
                top: LANDING_LEVEL + SHAFT_HEIGHT,
                facing: raised(facing, 0.0),
            },
            tubes: [1.0, -1.0].map(|side| tube(landing, facing, side, dice)),
            alcoves: Vec::new(),
            pillars: Vec::new(),
            swell: Noise::rolling(dice),
        };
        for alcove in 0..ALCOVES {
            let turn = (alcove as f32 + 1.0 + dice.spread(0.1)) / (ALCOVES + 1) as f32;
            let way = turned(-facing, 0.06 + 0.88 * turn);
            (plan.alcoves).push([RADIUS - 3.5, ALCOVE_DEPTH].map(|out| middle + way * out));
        }
        for offset in stands(dice) {
            let foot = plan.on_floor(middle + offset);
            let pillar = Pillar::new(foot, dice.between(1.1, 1.2), VAULT - foot.y, dice.heading());
            plan.pillars.push(pillar);
        }
        choose_bearers(&mut plan.pillars, dice);
        plan
    }

    pub fn on_floor(&self, at: Vec2) -> Vec3 {
        let dish = DISH * ease(2.0, RADIUS - 4.0, at.distance(self.middle));
        let hall = LOWEST + dish + 0.12 * self.swell.flat(at, 6.0, 0);
        let descent = ease(LANDING_RADIUS, APART - RADIUS, at.distance(self.landing));
        raised(at, LANDING_LEVEL.lerp(hall, descent))
    }

    /// Metres inside the great hall's wall, which bows out round each pillar.
    pub fn inset(&self, at: Vec2) -> f32 {
        const BAY: f32 = 7.5;
        let wall = RADIUS + 1.2 * self.swell.flat(at, 14.0, 1);
        (wall - at.distance(self.middle)).max(BAY - self.to_pillar(at))
    }

    /// Metres to the nearest pillar's axis.
    pub fn to_pillar(&self, at: Vec2) -> f32 {
        let distances = self.pillars.iter().map(|it| it.foot.xz().distance(at));
        distances.fold(f32::MAX, f32::min)
    }

    /// A tube's floor, from the landing's wall to the great hall's.
    pub fn between_halls(&self, tube: &[Vec2]) -> impl Iterator<Item = Vec3> {
        let is_between = |at: &&Vec2| {
            at.distance(self.landing) > LANDING_RADIUS && at.distance(self.middle) > RADIUS
        };
        tube.iter().filter(is_between).map(|&at| self.on_floor(at))
    }
}

/// A direction turned by a share of the full circle.
fn turned(direction: Vec2, share: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(share * TAU);
    Vec2::new(cos, sin).rotate(direction)
}

/// It bends, so that the hall is not seen from the lift.
fn tube(landing: Vec2, facing: Vec2, side: f32, dice: &mut Dice) -> Vec<Vec2> {
    const STEPS: usize = 30;
    let aside = facing.perp() * side;
    let start = landing + 3.0 * facing + 1.5 * aside;
    let bend = landing + dice.between(9.0, 13.0) * facing + dice.between(11.0, 15.0) * aside;
    let mouth = turned(-facing, -side * dice.between(0.055, 0.08));
    let end = landing + APART * facing + (RADIUS - 3.0) * mouth;
    let shares = (0..=STEPS).map(|step| step as f32 / STEPS as f32);
    (shares.map(|t| start.lerp(bend, t).lerp(bend.lerp(end, t), t))).collect()
}

/// Where the pillars stand about the middle: two rings, shaken until they no longer look it.
fn stands(dice: &mut Dice) -> Vec<Vec2> {
    const SHAKES: usize = 1500;
    let rings = [(dice.count(4..6), 10.3), (dice.count(8..10), 22.0)];
    let mut stands = Vec::new();
    for (count, radius) in rings {
        let first = dice.heading() * radius;
        stands.extend((0..count).map(|index| turned(first, index as f32 / count as f32)));
    }
    for _ in 0..SHAKES {
        let index = dice.count(0..stands.len());
        let moved = stands[index] + dice.scatter(1.0);
        let mut others = stands.iter().enumerate().filter(|it| it.0 != index);
        if (PILLARED[0]..PILLARED[1]).contains(&moved.length())
            && others.all(|(_, other)| other.distance(moved) > PILLARS_APART)
        {
            stands[index] = moved;
        }
    }
    stands
}

fn choose_bearers(pillars: &mut [Pillar], dice: &mut Dice) {
    loop {
        let three = [(); 3].map(|()| dice.count(0..pillars.len()));
        let [a, b, c] = three.map(|index| pillars[index].foot.xz());
        if a.distance(b).min(b.distance(c)).min(c.distance(a)) > Pillar::BEARERS_APART {
            return three.into_iter().for_each(|it| pillars[it].bears = true);
        }
    }
}
