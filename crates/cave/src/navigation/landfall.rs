//! Where a body in water joins the graph, which knows only floors.

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashSet;

use super::{Navigation, Pilot, place::Place};
use crate::{
    Field,
    walk::{Body, Hull, LEDGE_HEIGHT},
    water::Waters,
};

/// How far to one side a swimmer looks for a place. A pilot is astray from farther off.
const FARTHEST: f32 = 5.5;

impl Navigation {
    /// A pilot along [`route_within`](Self::route_within), for a body that may be in water.
    ///
    /// The place nearest to a swimmer may be behind a wall, or be a shelf that leads nowhere. It
    /// starts from the nearest one in sight that leads to `to`, and the bottom sooner than a bank.
    pub fn pilot(
        &self,
        body: &Body,
        field: &Field,
        waters: &Waters,
        to: Vec3,
        allowed: impl Fn(Vec3) -> bool,
    ) -> Option<Pilot> {
        if !body.swimming() && !waters.is_under(body.feet) {
            return self.route_within(body.feet, to, allowed).map(Pilot::new);
        }
        let is_in_reach = |feet: Vec3| {
            let offset = feet - body.feet;
            offset.y < LEDGE_HEIGHT
                && offset.xz().length() < FARTHEST
                && allowed(feet)
                && field.sees(body.eye(), feet + Vec3::Y * Hull::HIP)
        };
        let is_bottom = |feet: Vec3| feet.y - body.feet.y < Hull::STEP && waters.is_under(feet);
        let choices: [&dyn Fn(Vec3) -> bool; 2] =
            [&|feet| is_bottom(feet) && is_in_reach(feet), &is_in_reach];
        let goal = self.places.nearest(to, |place| allowed(place.feet))?;
        let start = self.landfall(body.feet, goal, choices);
        self.route_within(start, to, &allowed).map(Pilot::afloat)
    }

    /// The nearest of the first `choices` that leads to `goal`, or else the one that leads farthest.
    fn landfall(&self, feet: Vec3, goal: &Place, choices: [&dyn Fn(Vec3) -> bool; 2]) -> Vec3 {
        let mut dead_ends = FxHashSet::default();
        let mut widest = (0, feet);
        for is_choice in choices {
            while let Some(place) = self.places.under(feet, |place| {
                !dead_ends.contains(&place.region) && is_choice(place.feet)
            }) {
                let Err(reached) = self.regions.corridor(place.region, goal.region) else {
                    return place.feet;
                };
                if reached.len() > widest.0 {
                    widest = (reached.len(), place.feet);
                }
                dead_ends.extend(reached);
            }
        }
        widest.1
    }
}
