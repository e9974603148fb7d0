//! Finds somewhere to put a hand or a foot.

use glam::{Quat, Vec3, vec3};
use underhush_cave::Hit;

use super::{Moment, carriage::Carriage};
use crate::grain::ramp;
use crate::rig::{
    Joint, LimbRest, Side,
    motion::{align, escape, room},
};

/// The share of a limb's length within which a hold is taken. The rest is slack for the stride.
const COMFORT: f32 = 0.97;

/// A place and a turn for the pad of a hand or foot.
#[derive(Clone, Copy)]
pub(super) struct Hold {
    pub pad: Vec3,
    pub rotation: Quat,
    /// Whether it is on the rock, and not in the air.
    pub firm: bool,
}

impl Hold {
    /// Where the wrist or ankle must be.
    pub fn end(&self, rest: &LimbRest) -> Vec3 {
        self.pad + self.rotation * (rest.end - rest.pad)
    }
}

/// One limb's search for a hold.
pub(super) struct Search<'a> {
    pub now: &'a Moment<'a>,
    pub carriage: &'a Carriage,
    pub rest: &'a LimbRest,
    pub side: Side,
    pub is_arm: bool,
    /// The shoulder or hip.
    pub root: Vec3,
    pub skull: Joint,
    /// How far ahead of its usual place a limb comes down, to be carried back by the stride.
    pub lead: Vec3,
    /// How far forward the limb swings just now, from -1 to 1, if it hangs.
    pub sway: f32,
}

impl Search<'_> {
    /// The best hold for a limb that will come down in `seconds`.
    pub fn best(&self, seconds: f32) -> Hold {
        let travel = self.carriage.velocity * seconds;
        if let Some(gesture) = self.gesture() {
            return gesture.hold;
        }
        if self.now.cue.action.wall().is_some() {
            return self.cling(travel).unwrap_or_else(|| self.hang());
        }
        let posture = self.now.posture;
        let braced = (self.is_arm && posture.braces).then(|| self.brace(travel));
        let stands = !self.is_arm || posture.on_all_fours;
        let hold = braced
            .flatten()
            .or_else(|| stands.then(|| self.stand(travel))?);
        hold.unwrap_or_else(|| self.hang())
    }

    /// From the right side of a body that faces -z, to the world.
    pub fn outward(&self, v: Vec3) -> Vec3 {
        self.carriage.heading() * self.side.of(v)
    }

    /// On the floor in the limb's usual place, or failing that drawn in toward the body.
    fn stand(&self, travel: Vec3) -> Option<Hold> {
        let posture = self.now.posture;
        let usual = self.outward(if self.is_arm {
            posture.hand
        } else {
            posture.foot - Vec3::Z * posture.stride * f32::from(self.side == Side::Right)
        });
        let wanted = self.carriage.root + travel + usual + self.lead;
        let under = (self.root + travel).with_y(wanted.y);
        let splay = if self.is_arm { 0.45 } else { 0.22 };
        [1.0, 0.75, 0.5, 0.25, 0.0].into_iter().find_map(|share| {
            let above = under
                .lerp(wanted, share)
                .with_y(self.root.y.min(wanted.y + 0.6));
            let field = self.now.field;
            let (way, far) = (above - self.root).normalize_and_length();
            let hit = match field.raycast(self.root, way, far) {
                Some(wall) => Some(wall),
                None => field.raycast(above, Vec3::NEG_Y, self.rest.length()),
            };
            let hit = hit.filter(|hit| self.is_arm || hit.normal.y > 0.35)?;
            self.take(&hit, self.outward(vec3(splay, 0.3, -1.0)), travel)
        })
    }

    /// On a wall or roof that is within easy reach.
    fn brace(&self, travel: Vec3) -> Option<Hold> {
        /// The two hands feel in different places, so that the pose is never symmetrical.
        const FEELERS: [[Vec3; 2]; 2] = [
            [vec3(1.0, 0.35, -0.6), vec3(0.45, 1.0, -0.5)],
            [vec3(0.6, 0.9, -0.55), vec3(1.0, -0.15, -0.65)],
        ];
        FEELERS[self.side as usize].into_iter().find_map(|feeler| {
            let way = (self.outward(feeler).normalize() + (travel + self.lead) * 0.6).normalize();
            let hit =
                self.now
                    .field
                    .raycast(self.root, way, self.rest.length() + travel.length())?;
            let fingers = self.outward(vec3(0.0, 0.7, -1.0));
            self.take(&hit, fingers, travel)
                .filter(|_| hit.normal.y < 0.6)
        })
    }

    /// On the rock ahead: spread wide on a wall, drawn in on a pillar, or over the lip of a shaft.
    fn cling(&self, travel: Vec3) -> Option<Hold> {
        let field = self.now.field;
        let (wide, high, pointing) = if self.is_arm {
            (0.5, 0.55, vec3(0.35, 1.0, -0.5))
        } else {
            (0.36, -0.45, vec3(0.7, 1.0, -0.3))
        };
        // At rest, one hand and the opposite foot are higher than the others.
        let stagger = if self.is_arm == (self.side == Side::Right) {
            0.14
        } else {
            -0.14
        };
        let still = ramp(1.0, 0.0, self.carriage.velocity.length());
        let aim = travel + self.lead + Vec3::Y * (high + stagger * still);
        let feelers = [0.0, 0.45, 0.9, 1.5].into_iter().flat_map(|lower| {
            [1.0, 0.4, 0.0, -0.35].map(|share| vec3(wide * share, -lower, -0.55))
        });
        feelers.into_iter().find_map(|feeler| {
            let way = aim + self.outward(feeler);
            let hit = field.raycast(self.root, way, self.rest.length() + travel.length())?;
            self.take(&hit, self.outward(pointing), travel)
        })
    }

    fn take(&self, hit: &Hit, pointing: Vec3, travel: Vec3) -> Option<Hold> {
        let hold = Hold {
            pad: hit.point,
            rotation: align([self.rest.back, self.rest.forward], [hit.normal, pointing]),
            firm: true,
        };
        let stretch = hold.end(self.rest).distance(self.root + travel) / self.rest.length();
        (hit.distance > 0.0 && (0.2..COMFORT).contains(&stretch)).then_some(hold)
    }

    /// Dangling, and trailing a little behind the motion.
    fn hang(&self) -> Hold {
        /// From the wrist to the fingertips.
        const HAND: f32 = 0.55;
        let (rest, field) = (self.rest, self.now.field);
        let swung = self.carriage.velocity * (0.11 * self.sway - 0.05);
        let way = self.outward(vec3(0.2, -1.0, -0.16)) + swung;
        let way = way.normalize();
        let drop = room(field, self.root, way, rest.length() * 0.95 + HAND) - HAND;
        let end = self.root + way * drop.max(0.4);
        let rotation = if self.is_arm {
            align(
                [rest.forward, rest.back],
                [way, self.outward(vec3(0.7, 0.0, -0.7))],
            )
        } else {
            self.carriage.heading() * Quat::from_rotation_x(-0.6)
        };
        Hold {
            pad: end + escape(field, end, 0.15) - rotation * (rest.end - rest.pad),
            rotation,
            firm: false,
        }
    }
}
