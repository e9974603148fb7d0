//! A short way that no feet could walk: up the walls, and through the rock.

use std::collections::VecDeque;

use glam::{IVec3, Vec3};
use underhush_cave::{
    Edit, Field,
    navigation::clamber,
    points,
    walk::{Body, Obstacle},
};

use super::{Effort, Errand};
use crate::{MIDDLE, Temper, middle};

/// The radius of its tunnels, how far ahead of its middle it digs, and the metres between bites.
const BORE: f32 = 0.95;
const LEAD: f32 = 0.5;
const BITE: f32 = 0.4;
/// It gives up a burrow when its errand has moved this far from the burrow's end.
const ELSEWHERE: f32 = 14.0;

pub(super) struct Scramble {
    /// The points to come, for the middle of its body, each with whether it was rock.
    way: VecDeque<(Vec3, bool)>,
    /// Seconds for which the rock has been cracking.
    cracked: f32,
    last_bite: Option<Vec3>,
    /// It leads to someone who is sealed in, and is finished whatever else is heard.
    pub is_dogged: bool,
}

impl Scramble {
    /// From one floor to another, through at most `most_rock` metres of rock.
    pub fn find(
        field: &Field,
        from: Vec3,
        to: Vec3,
        obstacles: &[Obstacle],
        most_rock: f32,
    ) -> Option<Self> {
        let way = clamber(field, middle(from), middle(to), obstacles, most_rock >= 1.0)?;
        let scramble = Self {
            way: way.into(),
            cracked: 0.0,
            last_bite: None,
            is_dogged: false,
        };
        (scramble.rock() <= most_rock).then_some(scramble)
    }

    /// About how many metres of it are rock.
    pub fn rock(&self) -> f32 {
        self.way.iter().filter(|(_, is_rock)| *is_rock).count() as f32
    }

    /// `None` when it is over.
    pub fn advance(
        &mut self,
        body: &mut Body,
        errand: Option<Errand>,
        field: &Field,
        temper: &Temper,
        seconds: f32,
    ) -> Option<Effort> {
        let here = middle(body.feet);
        let (&(next, is_rock), &(end, _)) = (self.way.front()?, self.way.back()?);
        let heading = (next - here).normalize_or(Vec3::Y);
        let face = here + heading * LEAD;
        body.velocity = Vec3::ZERO;
        let is_wanted_elsewhere = errand.is_some_and(|errand| errand.to.distance(end) > ELSEWHERE);
        if is_rock && is_wanted_elsewhere && !self.is_dogged {
            return None;
        }
        if is_rock && self.cracked < temper.cracking {
            self.cracked += seconds;
            return Some(Effort::Cracking(face));
        }

        // The step out of the rock needs digging as much as the step into it.
        let digs = is_rock
            || self
                .last_bite
                .is_some_and(|bite| bite.distance(here) < BORE)
                && !field.sees(here, next);
        let speed = if digs {
            temper.burrowing_speed
        } else {
            temper.climbing_speed
        };
        let moved = here.move_towards(next, speed * seconds);
        (body.feet, body.velocity) = (moved - Vec3::Y * MIDDLE, heading * speed);
        if moved == next {
            self.way.pop_front();
        }
        if !digs {
            return Some(Effort::Climbing(hold(field, here)));
        }
        let bites = self
            .last_bite
            .is_none_or(|bite| bite.distance(face) >= BITE);
        if bites {
            self.last_bite = Some(face);
        }
        Some(Effort::Burrowing(bites.then(|| Edit::hollow(face, BORE))))
    }
}

/// The way toward the nearest rock.
fn hold(field: &Field, at: Vec3) -> Vec3 {
    const ARM: f32 = 2.0;

    let ways = points(IVec3::NEG_ONE, IVec3::ONE).filter_map(|step| step.as_vec3().try_normalize());
    let pulls =
        ways.filter_map(|way| Some(way * (ARM - field.raycast(at, way, ARM)?.distance).powi(2)));
    pulls.sum::<Vec3>().normalize_or(Vec3::NEG_Y)
}
