//! The marks that water, fracture and tools leave on stone, each scattered over a sheet.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::{
    SPAN,
    sheet::{Sheet, TEXEL},
};
use crate::grain::{Dice, ramp};

pub(super) fn anywhere(dice: &mut Dice) -> Vec2 {
    vec2(dice.between(0.0, SPAN), dice.between(0.0, SPAN))
}

/// A convex outline of `N` straight sides, about one unit from its middle.
pub(super) struct Outline<const N: usize>([Vec2; N]);

impl<const N: usize> Outline<N> {
    /// `stretch` draws it out along the direction `grain`.
    pub fn new(dice: &mut Dice, grain: Vec2, stretch: f32) -> Self {
        let start = dice.angle();
        Self(std::array::from_fn(|side| {
            let angle = start + (side as f32 + dice.spread(0.3)) * std::f32::consts::TAU / N as f32;
            grain.rotate(Vec2::from_angle(angle) * vec2(1.0, stretch) * dice.between(1.0, 1.5))
        }))
    }

    /// 0 in the middle and 1 on the outline.
    pub fn reach(&self, offset: Vec2) -> f32 {
        self.0
            .iter()
            .fold(0.0, |most, side| side.dot(offset).max(most))
    }
}

/// A fractured face: flakes of radius `small` to `large` have come away, each leaving a tilted
/// floor inside a scarp. `steepness` is the most that a floor slopes.
pub(super) fn flakes(
    dice: &mut Dice,
    count: usize,
    [small, large]: [f32; 2],
    stretch: f32,
    steepness: f32,
) -> Sheet {
    let mut sheet = Sheet::flat(large * steepness * 0.3);
    for _ in 0..count {
        let radius = dice.size(small, large);
        let grain = Vec2::from_angle(dice.spread(1.0 / stretch.powi(2)));
        let outline = Outline::<5>::new(dice, grain, stretch);
        let tilt = Vec2::from_angle(dice.angle()) * dice.between(0.3, 1.0) * steepness;
        let depth = radius * steepness * dice.between(0.0, 0.6);
        sheet.stamp(anywhere(dice), radius * 1.6, |offset, height| {
            let scarp = (outline.reach(offset) - radius * 0.8).max(0.0) * steepness * 6.0;
            *height = height.min(offset.dot(tilt) - depth + scarp);
        });
    }
    sheet
}

/// Hollows dissolved by flowing water, steep on their upstream side, meeting in sharp crests.
pub(super) fn scallops(dice: &mut Dice, count: usize, [small, large]: [f32; 2]) -> Sheet {
    let mut sheet = Sheet::flat(0.01);
    for _ in 0..count {
        let radius = dice.size(small, large);
        let flow = Vec2::from_angle(dice.spread(0.5) + 0.25);
        sheet.stamp(anywhere(dice), radius * 1.5, |offset, height| {
            let local = flow.rotate(offset) / radius;
            let along = local.x * if local.x < 0.0 { 1.5 } else { 0.8 };
            let bowl = vec2(along, local.y * 1.2).length_squared() - 1.0;
            *height = height.min(bowl * radius * 0.22 + 0.04 * bowl.max(0.0));
        });
    }
    sheet
}

/// Round bosses, standing `tallness` times their radius, wherever `thickets` is high.
pub(super) fn knobs(
    dice: &mut Dice,
    count: usize,
    [small, large]: [f32; 2],
    tallness: f32,
    thickets: &Sheet,
) -> Sheet {
    let mut sheet = Sheet::flat(0.0);
    for _ in 0..count {
        let (centre, radius) = (anywhere(dice), dice.size(small, large));
        if thickets.near(centre) > dice.between(-0.2, 0.7) {
            let base = sheet.near(centre) * 0.6;
            sheet.stamp(centre, radius, |offset, height| {
                let dome = (1.0 - offset.length_squared() / (radius * radius)).max(0.0);
                *height = height.max((base + radius * tallness) * dome.powf(0.7));
            });
        }
    }
    sheet
}

/// Lays angular stones on `ground`, half sunk, wherever `drifts` is high.
pub(super) fn pebbles(
    ground: &mut Sheet,
    dice: &mut Dice,
    count: usize,
    [small, large]: [f32; 2],
    drifts: &Sheet,
) {
    let bed = ground.clone();
    for _ in 0..count {
        let (centre, radius) = (anywhere(dice), dice.size(small, large));
        if drifts.near(centre) < dice.between(-1.5, 0.7) {
            continue;
        }
        let (lie, stretch) = (Vec2::from_angle(dice.angle()), dice.between(1.0, 1.6));
        let outline = Outline::<6>::new(dice, lie, stretch);
        let faces = [(); 3].map(|()| Vec2::from_angle(dice.angle()) * dice.between(0.1, 0.6));
        let (base, tall) = (
            bed.near(centre),
            radius.powf(0.8) * dice.between(0.12, 0.28),
        );
        ground.stamp(centre, radius * 1.4, |offset, height| {
            let top = faces
                .iter()
                .map(|face| face.dot(offset - lie * radius * 0.3))
                .fold(f32::MAX, f32::min);
            let flank = (radius - outline.reach(offset)) * 1.9;
            *height = height.max(base + flank.min(tall + top));
        });
    }
}

/// Tongues of calcite that have run down over each other, swelling toward their lower ends.
pub(super) fn drapes(dice: &mut Dice, count: usize, [small, large]: [f32; 2]) -> Sheet {
    let mut sheet = Sheet::flat(0.0);
    for _ in 0..count {
        let (end, width) = (anywhere(dice), dice.size(small, large));
        let (length, base) = (
            (width * dice.between(3.0, 7.0)).min(0.6),
            sheet.near(end) * 0.55,
        );
        sheet.stamp(
            end + Vec2::Y * length * 0.4,
            length * 0.6 + width * 0.3,
            |offset, height| {
                let up = offset.y + length * 0.4;
                let along = if up > 0.0 { up / length } else { up / width };
                let dome = (1.0 - vec2(offset.x / width, along).length_squared()).max(0.0);
                *height =
                    height.max((base + width * 0.4) * dome.powf(0.6) * (1.0 - along.max(0.0)));
            },
        );
    }
    sheet
}

/// Mud shrunk into about `across` plates each way. Gives the distance to the nearest crack.
pub(super) fn plates(dice: &mut Dice, across: i32) -> impl Fn(Vec2) -> f32 + use<> {
    let size = SPAN / across as f32;
    let seeds: Vec<_> = (0..across * across)
        .map(|_| anywhere(dice) / SPAN)
        .collect();
    move |p| {
        let cell = (p / size).floor().as_ivec2();
        let mut nearest = [Vec2::splat(SPAN); 2];
        for neighbour in (0..9).map(|i| cell + ivec2(i % 3 - 1, i / 3 - 1)) {
            let tiled = neighbour.rem_euclid(IVec2::splat(across));
            let seed =
                (neighbour.as_vec2() + seeds[(tiled.y * across + tiled.x) as usize]) * size - p;
            if seed.length_squared() < nearest[0].length_squared() {
                nearest = [seed, nearest[0]];
            } else if seed.length_squared() < nearest[1].length_squared() {
                nearest[1] = seed;
            }
        }
        nearest[0]
            .midpoint(nearest[1])
            .dot((nearest[1] - nearest[0]).normalize())
    }
}

/// How a family of cracks runs.
pub(super) struct Cracks {
    pub count: usize,
    /// The longest, and the widest half-width, in metres.
    pub length: f32,
    pub width: f32,
    /// The mean direction from +u, and how far from it one may start, in radians.
    pub bearing: f32,
    pub scatter: f32,
}

impl Cracks {
    /// Cuts them into `sheet`, which holds only cracks. Like real ones, each stops on meeting another.
    pub fn cut(&self, sheet: &mut Sheet, dice: &mut Dice) {
        const STEP: f32 = TEXEL * 0.8;
        for _ in 0..self.count {
            let start = anywhere(dice);
            let bearing = self.bearing + dice.spread(self.scatter);
            let width = self.width * dice.between(0.45, 1.0);
            let mut path = Vec::new();
            for way in [STEP, -STEP] {
                let steps = (self.length * dice.between(0.2, 0.5) / STEP) as usize;
                let (mut p, mut kink) = (start, 0.0);
                for step in 0..steps {
                    if sheet.sample(p) < -TEXEL * 0.3 {
                        break;
                    }
                    if dice.between(0.0, 1.0) < 0.07 {
                        kink = kink * 0.5 + dice.spread(0.6);
                    }
                    path.push((p, width * ramp(1.15, 0.3, step as f32 / steps as f32)));
                    p += Vec2::from_angle(bearing + kink) * way;
                }
            }
            for (p, width) in path {
                let lip = width * dice.between(0.8, 1.2) + TEXEL * 0.7;
                sheet.stamp(p, lip, |offset, height| {
                    *height = height.min((offset.length() - lip) * width / lip * 1.6);
                });
            }
        }
    }
}

/// Drives pick blows into `sheet`: each a gouge that deepens to where the point stopped, with
/// the rock spalled off round it.
pub(super) fn blows(sheet: &mut Sheet, dice: &mut Dice, count: usize) {
    for _ in 0..count {
        let first = anywhere(dice);
        let bearing = 1.1 + dice.spread(0.75);
        // A miner works along a face, so blows come in rows.
        for blow in 0..dice.between(1.0, 5.0) as usize {
            let swing = Vec2::from_angle(bearing + dice.spread(0.12));
            let centre = first + swing.perp() * 0.055 * blow as f32 + swing * dice.spread(0.03);
            let (length, depth) = (dice.between(0.1, 0.24), dice.between(0.012, 0.022));
            let (floor, flanks) = (
                sheet.sample(centre) - depth,
                [(); 2].map(|()| dice.between(0.55, 1.1)),
            );
            sheet.stamp(centre, length * 1.5, |offset, height| {
                let (along, across) = (offset.dot(swing), offset.perp_dot(swing));
                let run = (along * 1.3).max(depth * 2.0 * (along / length).powi(2));
                let flank = (across * flanks[0]).max(-across * flanks[1]);
                *height = height.min(floor + run + (flank - 0.002).max(0.0));
            });
        }
    }
}

/// A face dressed with a claw chisel: patches of parallel furrows, each cut over the last.
pub(super) fn tooling(dice: &mut Dice, count: usize) -> Sheet {
    const DEPTH: f32 = 0.0011;
    let mut sheet = Sheet::flat(0.0);
    for _ in 0..count {
        let (radius, pitch) = (dice.between(0.06, 0.16), dice.between(0.024, 0.034));
        let across = Vec2::from_angle(0.7 + dice.spread(0.45));
        sheet.stamp(anywhere(dice), radius, |offset, height| {
            let furrow = DEPTH * (offset.dot(across) / pitch * std::f32::consts::TAU).cos();
            *height += (furrow - *height) * ramp(radius, radius * 0.8, offset.length());
        });
    }
    sheet
}
