//! The plan of a passage: a meandering line from one hall's wall to another's.

use std::ops::Range;

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use super::{
    Room, SLACK, Sump,
    bore::Bore,
    section::{self, THROAT_LENGTH},
    site::{Claim, PARTITION, Site},
};
use crate::generate::{
    PassageKind,
    curves::{ease, raised, soft_max, soft_min},
    random::Dice,
};

/// Metres between the points of a floor.
pub const STEP: f32 = 1.0;
/// The steepest rise per metre along the middle. The inside of a bend is steeper.
const STEEPEST: f32 = 0.44;
/// The drops that a shaft may have, in metres.
const DROPS: Range<f32> = 4.0..16.0;
/// The steps that a shaft's drop spans, from its lip to its foot.
const PIT_STEPS: usize = 4;

pub struct Way {
    pub kind: PassageKind,
    pub rooms: [usize; 2],
    pub floor: Vec<Vec3>,
    /// The index in `floor` of a shaft's lip, or of the start of a squeeze's throat or a sump's bottom.
    pub crux: usize,
    pub bores: Vec<Bore>,
    /// How freely the walls may stray from the plan, up to 1.
    pub freedom: f32,
}

impl Way {
    /// Lays a passage along `course`, unless it would be too steep or too short for its kind.
    pub fn new(
        site: &Site,
        kind: PassageKind,
        rooms: [usize; 2],
        course: &Course,
        dice: &mut Dice,
    ) -> Option<Self> {
        let steps = course.line.len() - 1;
        let [top, bottom] = course.levels;
        let (crux, floor) = match kind {
            PassageKind::Tunnel => (0, course.graded(0..0, dice)?),
            PassageKind::Squeeze => {
                let crux = steps.checked_sub(THROAT_LENGTH + 4).filter(|&at| at > 3)?;
                (crux, course.graded(crux..crux + THROAT_LENGTH, dice)?)
            }
            PassageKind::Sump => course.dipped()?,
            PassageKind::Shaft => {
                let crux = steps.checked_sub(PIT_STEPS + 3).filter(|&at| at > 5)?;
                DROPS.contains(&(top - bottom)).then_some(())?;
                let upper = course.line[..=crux].iter().map(|&at| raised(at, top));
                let lower = course.line[crux + PIT_STEPS..].iter();
                (
                    crux,
                    upper.chain(lower.map(|&at| raised(at, bottom))).collect(),
                )
            }
        };
        Some(Self {
            kind,
            rooms,
            crux,
            bores: section::bores(site, kind, &floor, crux, dice),
            floor,
            freedom: 0.55 * site.scale,
        })
    }

    pub fn length(&self) -> f32 {
        let steps = self.floor.windows(2);
        steps.map(|pair| pair[0].distance(pair[1])).sum()
    }

    /// Each hall that it opens into, and where.
    pub fn mouths(&self) -> [(usize, Vec3); 2] {
        let last = self.floor[self.floor.len() - 1];
        [(self.rooms[0], self.floor[0]), (self.rooms[1], last)]
    }

    /// Whether the step after point `index` is in a squeeze's throat.
    pub fn is_throat(&self, index: usize) -> bool {
        let throat = self.crux - self.crux.min(1)..=self.crux + THROAT_LENGTH;
        self.kind == PassageKind::Squeeze && throat.contains(&index)
    }

    /// Whether the walls must keep to the plan there, or the passage would lose its point.
    pub fn is_tight(&self, index: usize) -> bool {
        let is_dive = index.abs_diff(self.crux + Sump::BOTTOM / 2) <= Sump::BOTTOM;
        self.is_throat(index) || self.kind == PassageKind::Sump && is_dive
    }

    pub fn claim(&self) -> Claim {
        let discs = self.bores.iter().map(Bore::bounds);
        Claim::new(discs.map(|disc| disc.grown(SLACK * self.freedom - STEP / 2.0)))
    }

    /// Whether it draws away from a hall that it opens into at `mouth`, and never comes back.
    pub fn leaves(claim: &Claim, hall: &Claim, mouth: Vec3) -> bool {
        claim.discs.iter().all(|&disc| {
            let gone = disc.centre.distance(mouth.xz());
            hall.avoids(disc, PARTITION.min(gone - disc.radius - 7.5))
        })
    }
}

/// The line of a passage in plan, and the floor's height at its two ends.
pub struct Course {
    line: Vec<Vec2>,
    levels: [f32; 2],
}

impl Course {
    pub fn new(site: &Site, rooms: [&Room; 2], dice: &mut Dice) -> Self {
        let toward = (rooms[1].hub - rooms[0].hub).xz().normalize();
        let outward = [toward, -toward].map(|heading| dice.veer(heading, 0.75));
        let mouths = [0, 1].map(|end| rooms[end].wall(outward[end]));
        let [from, to] = [0, 1].map(|end| mouths[end].xz() + outward[end] * 5.0 * site.scale);

        let bends = (from.distance(to) / dice.between(7.0, 11.0)) as usize;
        let mut aside = (to - from).normalize_or_zero().perp() * dice.sign() * site.scale.sqrt();
        let mut corners = vec![mouths[0].xz(), from];
        for bend in 1..=bends {
            let share = (bend as f32 + dice.spread(0.2)) / (bends + 1) as f32;
            corners.push(from.lerp(to, share) + aside * dice.between(1.5, 6.0));
            aside = -aside;
        }
        corners.extend([to, mouths[1].xz()]);
        Self {
            line: evenly(&rounded(&rounded(&rounded(&corners)))),
            levels: mouths.map(|mouth| mouth.y),
        }
    }

    pub fn length(&self) -> f32 {
        (self.line.len() - 1) as f32 * STEP
    }

    /// Whether every bend is wide enough for the floor on its inside to stay gentle.
    pub fn is_easy(&self) -> bool {
        let mut spans = self.line.windows(7);
        spans.all(|span| span[0].distance(span[6]) > 4.8 * STEP)
    }

    /// The floor of a sump, and the index at which its bottom starts.
    fn dipped(&self) -> Option<(usize, Vec<Vec3>)> {
        /// Leaves rock under it.
        const LOWEST: f32 = 1.5;
        let [from, to] = self.levels;
        let bottom = from.min(to) - Sump::DIP;
        let sloping = self.line.len().checked_sub(1 + Sump::BOTTOM)?;
        let crux = (sloping as f32 * (from - bottom) / (from + to - 2.0 * bottom)).round() as usize;
        // Each ramp is as short as it can be, so that the dive is too.
        let ramp = |top: f32, steps: usize| {
            let run = (top - bottom) / STEEPEST + 2.0 * STEP;
            let height = move |step: usize| {
                let straight = STEEPEST * (step as f32 - 1.0) * STEP;
                let eased = soft_min(soft_max(straight, 0.0, STEEPEST), top - bottom, STEEPEST);
                bottom + eased
            };
            (run <= steps as f32 * STEP && bottom >= LOWEST).then(|| (0..=steps).map(height))
        };
        let (down, up) = (ramp(from, crux)?, ramp(to, sloping - crux)?);
        let heights = down.rev().chain([bottom; Sump::BOTTOM - 1]).chain(up);
        let floor = self.line.iter().zip(heights).map(|(&at, y)| raised(at, y));
        Some((crux, floor.collect()))
    }

    /// The floor as ramps and landings, level at both mouths and over the steps `level`.
    fn graded(&self, level: Range<usize>, dice: &mut Dice) -> Option<Vec<Vec3>> {
        let steps = self.line.len() - 1;
        let (phase, pace) = (dice.spread(3.0), dice.between(0.35, 0.6));
        let shares: Vec<f32> = (0..steps)
            .map(|step| {
                let from_mouth = step.min(steps - 1 - step) as f32;
                let from_level = level
                    .start
                    .saturating_sub(step)
                    .max(step.saturating_sub(level.end));
                let landing = if level.is_empty() {
                    1.0
                } else {
                    ease(0.0, 4.0, from_level as f32)
                };
                let ripple = 1.0 + 0.45 * libm::sinf(phase + pace * step as f32);
                ease(-0.5, 4.0, from_mouth) * landing * ripple
            })
            .collect();
        let total: f32 = shares.iter().sum();
        let [from, to] = self.levels;
        let greatest = shares.iter().copied().fold(0.0, f32::max);
        ((from - to).abs() * greatest < STEEPEST * STEP * total).then_some(())?;
        let mut done = 0.0;
        let point = |(&at, share): (&Vec2, f32)| {
            done += share / total;
            raised(at, from.lerp(to, done))
        };
        let shares = std::iter::once(0.0).chain(shares);
        Some(self.line.iter().zip(shares).map(point).collect())
    }
}

/// Cuts every corner of a line, and keeps its ends.
fn rounded(line: &[Vec2]) -> Vec<Vec2> {
    let cuts = line
        .windows(2)
        .flat_map(|side| [0.25, 0.75].map(|t| side[0].lerp(side[1], t)));
    let (first, last) = (line[0], line[line.len() - 1]);
    [first].into_iter().chain(cuts).chain([last]).collect()
}

/// Points of a line at equal distances close to [`STEP`], with both ends among them.
fn evenly(line: &[Vec2]) -> Vec<Vec2> {
    let length: f32 = line.windows(2).map(|side| side[0].distance(side[1])).sum();
    let steps = (length / STEP) as usize + 1;
    let (mut points, mut travelled) = (Vec::new(), 0.0);
    for side in line.windows(2) {
        let span = side[0].distance(side[1]);
        let next = |points: &Vec<_>| points.len() as f32 * length / steps as f32;
        while points.len() < steps && next(&points) < travelled + span {
            points.push(side[0].lerp(side[1], (next(&points) - travelled) / span));
        }
        travelled += span;
    }
    points.push(line[line.len() - 1]);
    points
}
