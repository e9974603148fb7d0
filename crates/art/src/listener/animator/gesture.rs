//! What a hand does when it bears no weight: it claws, covers an ear, strikes or drags.

use std::f32::consts::PI;

use glam::{FloatExt, Quat, Vec3, vec3};

use super::{
    Action,
    hold::{Hold, Search},
};
use crate::{
    grain::ramp,
    listener::skeleton::{SKULL, SPINE},
    rig::{
        Side,
        motion::{align, escape, room},
    },
};

/// The seconds in which each arm claws once.
pub(super) const CLAWING: f32 = 0.8;

pub(super) struct Gesture {
    pub hold: Hold,
    /// How far the fingers are hooked: -1 thrown wide, 0 loose and 1 closed.
    pub clench: f32,
}

impl Search<'_> {
    /// What the action has this limb do, if anything.
    pub fn gesture(&self) -> Option<Gesture> {
        match self.now.cue.action {
            _ if !self.is_arm => None,
            Action::Burrowing => Some(self.claw()),
            Action::Staggered => Some(self.cover_ear()),
            Action::Striking => Some(self.strike()),
            Action::Dragging if self.side == Side::Right => Some(self.drag()),
            _ => None,
        }
    }

    /// Rakes down the rock ahead, and comes back up wide of it.
    fn claw(&self) -> Gesture {
        const RAKING: f32 = 0.5;
        let beat = (self.now.acted / CLAWING + 0.5 * self.side as u8 as f32).fract();
        let returning = f32::inverse_lerp(RAKING, 1.0, beat).max(0.0);
        let (down, off) = (
            ramp(0.0, RAKING, beat) - ramp(0.0, 1.0, returning),
            (returning * PI).sin(),
        );
        let course = self.now.cue.velocity.normalize_or_zero().y;
        let way = self.outward(vec3(0.4 * off - 0.08, 0.55.lerp(-0.6, down) + course, -1.0));
        let way = way.normalize();
        let far = room(self.now.field, self.root, way, 1.35) - 0.1 - 0.25 * off;
        let pitch = Quat::from_rotation_x(0.8.lerp(0.1, down));
        let turn = [pitch * vec3(0.1, 0.3, -1.0), pitch * vec3(0.2, 1.0, 0.3)];
        let pad = self.root + way * far.max(0.55);
        self.gesturing(
            pad,
            turn.map(|v| self.outward(v)),
            0.7 * down - 0.6 * off + 0.2,
        )
    }

    /// The fingers are long enough to meet over the skull.
    fn cover_ear(&self) -> Gesture {
        let on_skull = |v: Vec3| self.skull.rotation * self.side.of(v);
        let ear = self
            .skull
            .carry(SPINE[SKULL], self.side.of(vec3(0.075, 2.48, 0.0)));
        let turn = [vec3(0.1, 1.0, 0.35), Vec3::X].map(on_skull);
        self.gesturing(ear, turn, 0.75)
    }

    /// Flung up and wide, then round and together at the height of a miner's chest.
    fn strike(&self) -> Gesture {
        let swung = ramp(
            Action::REARING - 0.04,
            Action::STRIKE_SECONDS - 0.06,
            self.now.acted,
        );
        let high = [0.7, 0.45][self.side as usize];
        let way = vec3(0.85, high, -0.3).lerp(vec3(-0.04, 0.3 * high - 0.3, -1.0), swung);
        let way = self.outward(way).normalize();
        let far = room(self.now.field, self.root, way, 1.75) - 0.35;
        let back = self.outward(vec3(0.2, 0.4, 1.0).lerp(vec3(1.0, 0.5, 0.0), swung));
        let closed = ramp(-0.08, 0.04, self.now.acted - Action::STRIKE_SECONDS);
        self.gesturing(
            self.root + way * far.max(0.55),
            [way, back],
            (-1.0).lerp(0.6, closed),
        )
    }

    /// Low behind it, and tugged at each stride.
    fn drag(&self) -> Gesture {
        let behind = vec3(0.32, 0.62, 0.85 + 0.06 * self.sway);
        let rise = Vec3::NEG_Y * behind.z * self.carriage.slope.tan();
        let (way, far) =
            (self.carriage.root + self.outward(behind) + rise - self.root).normalize_and_length();
        let pad = self.root + way * room(self.now.field, self.root, way, far);
        let pad = pad + escape(self.now.field, pad, 0.25);
        self.gesturing(pad, [way, self.outward(vec3(1.0, 0.3, 0.0))], 1.0)
    }

    /// `turn` is the way that the fingers point, and then the way that the back of the hand faces.
    fn gesturing(&self, pad: Vec3, turn: [Vec3; 2], clench: f32) -> Gesture {
        let hold = Hold {
            pad,
            rotation: align([self.rest.forward, self.rest.back], turn),
            firm: false,
        };
        Gesture { hold, clench }
    }
}
