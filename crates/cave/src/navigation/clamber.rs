//! Short ways for something that clings to walls and can dig.

use glam::{IVec3, Vec3};
use pathfinding::prelude::astar;

use super::link::cost_of;
use crate::{CELL, Field, points, walk::Obstacle};

/// The spacing of the points that are tried.
const STEP: f32 = 1.0;
/// How far a way may stray outside the box round its ends, in steps.
const STRAY: i32 = 3;
/// Denser air than this is too near the rock for a body's middle.
const CRAMPED: f32 = 0.36;
/// There must be rock within this reach.
const ARM: f32 = 1.6;
const GIRTH: f32 = 0.5;
/// What a metre of rock costs, in metres of climbing.
const TOLL_OF_ROCK: f32 = 4.0;

/// A way for the middle of a body, always in reach of rock, and through it if it `digs`.
///
/// Each point comes with whether it has to be dug. The work grows with the cube of the distance.
pub fn clamber(
    field: &Field,
    from: Vec3,
    to: Vec3,
    obstacles: &[Obstacle],
    digs: bool,
) -> Option<Vec<(Vec3, bool)>> {
    let at = |step: IVec3| from + step.as_vec3() * STEP;
    let last = ((to - from) / STEP).round().as_ivec3();
    let (min, max) = (last.min(IVec3::ZERO) - STRAY, last.max(IVec3::ZERO) + STRAY);
    let edge = field.size().as_vec3() * CELL - ARM;
    let is_rock = |a: Vec3, b: Vec3| field.sample(b) > CRAMPED || field.is_rock(a.midpoint(b));
    let is_allowed = |step: IVec3| {
        let point = at(step);
        let is_in = |iron: &Obstacle| point.clamp(iron.min - GIRTH, iron.max + GIRTH) == point;
        let mut holds = points(IVec3::NEG_ONE, IVec3::ONE)
            .map(|way| point + way.as_vec3().normalize_or_zero() * ARM);
        step.clamp(min, max) == step
            && point.clamp(Vec3::splat(ARM), edge) == point
            && !obstacles.iter().any(is_in)
            && holds.any(|hold| field.is_rock(hold))
    };
    let onward = |&step: &IVec3| {
        let moves = points(IVec3::NEG_ONE, IVec3::ONE).filter(|&by| by != IVec3::ZERO);
        moves.filter_map(move |by| {
            let toll = match is_rock(at(step), at(step + by)) {
                // Nothing could walk back along a shaft.
                true if !digs || by.x == 0 && by.z == 0 => return None,
                true => TOLL_OF_ROCK,
                false => 1.0,
            };
            is_allowed(step + by)
                .then(|| (step + by, cost_of(by.as_vec3().length() * STEP * toll) + 1))
        })
    };
    let is_there = |&step: &IVec3| at(step).distance(to) < STEP && field.sees(at(step), to);
    let (steps, _) = astar(
        &IVec3::ZERO,
        onward,
        |&step| cost_of((at(step).distance(to) - STEP).max(0.0)),
        is_there,
    )?;
    let way = steps
        .windows(2)
        .map(|pair| (at(pair[1]), is_rock(at(pair[0]), at(pair[1]))));
    Some(way.chain([(to, false)]).collect())
}
