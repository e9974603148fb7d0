//! Grass and moss grow along splines on the floor, wherever a thicket's sphere covers them.

use glam::{Vec3, vec3};

use super::{Piece, Thicket, works::Works};
use crate::{Bounds, Paving, Side, Tile};

const PASSAGE_GROWTH: f32 = 0.45;
/// Splines to a square metre of floor.
const IN_DIRT: f32 = 0.55;
const IN_BROKEN_PAVING: f32 = 0.14;
const IN_PAVING: f32 = 0.035;
const KNOTS: usize = 5;
const KNOT_SPACING: f32 = 0.7;
const POINTS_TO_A_KNOT: usize = 4;
/// How far a tuft strays from its spline.
const STRAY: f32 = 0.08;
const SHORTEST: f32 = 0.06;
const TALLEST: f32 = 0.62;

impl Works<'_> {
    pub fn overgrow(&mut self) -> Vec<Thicket> {
        let is_floor = |piece: &&Piece| matches!(piece.tile, Tile::Floor(_));
        let floors: Vec<_> = self.pieces.iter().filter(is_floor).cloned().collect();
        let (mut splines, mut thickets) = (Vec::new(), Vec::new());
        for floor in floors {
            let (space, size) = (floor.space, floor.bounds.size());
            let growth = if self.is_room(space) {
                self.prototype(space).growth
            } else {
                PASSAGE_GROWTH
            };
            let density = match floor.tile {
                Tile::Floor(Paving::Dirt) => IN_DIRT,
                _ if floor.is_broken => IN_BROKEN_PAVING,
                _ => IN_PAVING,
            };
            for _ in 0..self.about(density * size.x * size.z) {
                let spline = self.wander(
                    floor
                        .bounds
                        .skin(Vec3::Y, 0.0)
                        .widened(vec3(-0.1, 0.0, -0.1)),
                );
                if spline.len() < 2 {
                    continue;
                }
                if self.happens(growth * 0.8) {
                    let (centre, radius) = (self.pick(&spline), self.between(0.7, 1.7));
                    thickets.push(Thicket {
                        space,
                        centre,
                        radius,
                    });
                }
                splines.push((space, spline));
            }
        }
        for (space, spline) in splines {
            spline
                .iter()
                .for_each(|&point| self.sprout(space, point, &thickets));
            let (min, max) = (spline.iter()).fold((Vec3::MAX, Vec3::MIN), |(min, max), &p| {
                (min.min(p), max.max(p))
            });
            self.add(space, Tile::Crack, Bounds { min, max }, Side::North)
                .spline = spline;
        }
        thickets
    }

    /// A Catmull-Rom spline over a patch of floor, as far as the first thing in its way.
    fn wander(&mut self, patch: Bounds) -> Vec<Vec3> {
        let mut knots = vec![self.anywhere(patch)];
        let mut heading = Vec3::ZERO;
        for index in 0..=KNOTS {
            let swerve = vec3(self.between(-1.0, 1.0), 0.0, self.between(-1.0, 1.0));
            heading = (heading + swerve * 0.8).normalize_or(Vec3::X);
            knots.push(knots[index] + heading * KNOT_SPACING);
        }
        let point = |knots: &[Vec3], step: usize| {
            let (t, [a, b, c, d]) = (
                step as f32 / POINTS_TO_A_KNOT as f32,
                [0, 1, 2, 3].map(|i| knots[i]),
            );
            b + (c - a + (2.0 * a - 5.0 * b + 4.0 * c - d + (3.0 * (b - c) + d - a) * t) * t) * t
                / 2.0
        };
        let site = &self.plan.site;
        let is_open = |&point: &Vec3| {
            let tuft = Bounds::standing(point, Vec3::splat(2.0 * STRAY), Side::North);
            !self.meets_a_solid(&tuft)
                && !self
                    .plan
                    .staircases
                    .iter()
                    .any(|flight| flight.ramp(site).cuts(&tuft))
        };
        // One that reaches the patch's edge runs on along it, as dirt gathers at the foot of a wall.
        let mut spline: Vec<_> = (knots.windows(4))
            .flat_map(|knots| (0..POINTS_TO_A_KNOT).map(move |step| point(knots, step)))
            .map(|point| point.max(patch.min).min(patch.max))
            .take_while(is_open)
            .collect();
        spline.dedup_by(|a, b| a.distance(*b) < STRAY);
        spline
    }

    fn sprout(&mut self, space: usize, near: Vec3, thickets: &[Thicket]) {
        let root = near + vec3(self.between(-1.0, 1.0), 0.0, self.between(-1.0, 1.0)) * STRAY;
        let here = thickets.iter().filter(|thicket| thicket.space == space);
        let vigour = here
            .map(|thicket| 1.0 - thicket.centre.distance(root) / thicket.radius)
            .fold(0.0, f32::max);
        if vigour == 0.0 {
            return;
        }
        let height = SHORTEST + (TALLEST - SHORTEST) * vigour;
        if self.happens(0.35 + vigour) {
            let size = vec3(0.2 + height / 2.0, height, 0.2 + height / 2.0);
            self.add(
                space,
                Tile::Grass,
                Bounds::standing(root, size, Side::North),
                Side::North,
            );
        }
        if self.happens(0.4) {
            let width = self.between(0.3, 0.6);
            let size = vec3(width, 0.03 + height / 12.0, width);
            self.add(
                space,
                Tile::Moss,
                Bounds::standing(root, size, Side::North),
                Side::North,
            );
        }
    }
}
