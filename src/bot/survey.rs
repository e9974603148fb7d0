//! The ground that a bot has seen for itself, and the edges of it that are worth a walk.

use bevy::{platform::collections::HashSet, prelude::*};

use underhush_cave::points;

use super::senses::Senses;

/// How far a headlamp shows the floor.
const LAMP_RANGE: f32 = 20.0;
/// It looks in at a door that it comes this near to.
const PEEPING: f32 = 3.0;
const METRES_BETWEEN_LOOKS: f32 = 2.5;
/// Floor just behind a bump is as good as seen. In steps of the navigation graph.
const INFERRED_STEPS: f32 = 2.0;
/// An edge this near to where it has already stood is only a nook.
const NOOK: f32 = 3.0;

/// In keys, to each side.
const TRODDEN: IVec3 = ivec3(5, 1, 5);

#[derive(Default)]
pub(super) struct Survey {
    known: HashSet<IVec3>,
    /// Those of them that it has looked straight at, and need not look at again.
    seen: HashSet<IVec3>,
    trail: Vec<Vec3>,
    /// Edges that it has set out for, whether or not it got there.
    tried: Vec<Vec3>,
}

/// Coarse in height, so that floor which has been dug a little lower is still the same floor.
fn key(place: Vec3) -> IVec3 {
    (place * vec3(2.0, 0.5, 2.0)).round().as_ivec3()
}

impl Survey {
    pub fn knows(&self, place: Vec3) -> bool {
        self.known.contains(&key(place))
    }

    pub fn rule_out(&mut self, edge: Vec3) {
        self.tried.push(edge);
    }

    /// Every edge is worth a walk again.
    pub fn reconsider(&mut self) {
        self.tried.clear();
        self.trail.clear();
    }

    pub fn look_if_moved(&mut self, senses: &Senses) {
        let moved = |last: &Vec3| last.distance(senses.body.feet) > METRES_BETWEEN_LOOKS;
        if self.trail.last().is_none_or(moved) {
            self.look(senses);
        }
    }

    pub fn look(&mut self, senses: &Senses) {
        let eye = senses.body.eye();
        let doors = senses
            .doors
            .iter()
            .filter(|door| (PEEPING..LAMP_RANGE).contains(&door.distance(eye)));
        let doors: Vec<_> = doors.collect();
        self.trail.push(senses.body.feet);
        // Digging shifts the floor, so it knows the ground that it has trodden by the area.
        let here = key(senses.body.feet);
        self.known.extend(points(here - TRODDEN, here + TRODDEN));
        senses
            .navigation
            .spread(senses.body.feet, &mut |place, _, unseen_steps| {
                if place.distance(eye) > LAMP_RANGE {
                    return None;
                }
                if self.seen.contains(&key(place)) {
                    return Some(INFERRED_STEPS);
                }
                let floor = place + Vec3::Y * 0.4;
                let is_seen = senses.field.sees(eye, floor)
                    && !doors.iter().any(|door| door.parts(eye, floor));
                if is_seen {
                    self.seen.insert(key(place));
                }
                let unseen_steps = if is_seen { 0.0 } else { unseen_steps + 1.0 };
                (unseen_steps <= INFERRED_STEPS).then(|| {
                    self.known.insert(key(place));
                    unseen_steps
                })
            });
    }

    /// The most promising place from which to see more: near, wide open, and leading away from the
    /// lift, or with a stone in hand, up and toward it. A crew splits up, and half of it goes deep.
    pub fn frontier(&self, senses: &Senses) -> Option<Vec3> {
        let mut edges = Vec::new();
        senses
            .navigation
            .spread(senses.body.feet, &mut |place, from, walked| {
                if self.knows(place) {
                    return Some(walked + from.distance(place));
                }
                edges.push((from, walked));
                None
            });
        edges.retain(|(edge, _)| {
            self.trail
                .iter()
                .chain(&self.tried)
                .all(|stood| stood.distance(*edge) > NOOK)
        });

        let goes_deep = senses.carrying || !senses.seat.is_multiple_of(2);
        let depth = if goes_deep { 0.8 } else { -0.4 };
        let cost = |&(edge, walked): &(Vec3, f32)| {
            let breadth = edges
                .iter()
                .filter(|(other, _)| other.distance(edge) < 2.0)
                .count();
            let outward = edge.distance(senses.entry.translation);
            let onward = 0.6 * outward - depth * edge.y;
            walked - 1.5 * breadth.min(8) as f32 + if senses.carrying { onward } else { -onward }
        };
        let costs = edges.iter().map(|edge| (edge.0, cost(edge)));
        costs
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(edge, _)| edge)
    }
}
