//! How the body is held, and how it folds to fit under a low roof.

mod repertoire;

use glam::{FloatExt, Quat, Vec3};

use self::repertoire::CRAWL;
use crate::{
    listener::skeleton::{SKULL, SPINE},
    loft::fractions,
    rig::motion::ease,
};

/// Offsets are for the right side, from the floor under the body, which faces -z.
#[derive(Clone, Copy)]
pub(super) struct Posture {
    /// The height of the pelvis.
    pub hips: f32,
    /// How far each bone of the spine leans forward from upright, in radians.
    pub lean: [f32; SKULL + 1],
    /// How far the shoulders are turned left, and tipped left, in radians.
    pub twist: f32,
    pub list: f32,
    /// How far the trunk is thrown ahead of the feet.
    pub lunge: f32,
    /// 1 with the knees out to the sides.
    pub flare: f32,
    /// Added to the way that an elbow points by habit.
    pub elbow: Vec3,
    /// How far the right foot stands ahead of its place.
    pub stride: f32,
    /// Where a foot stands.
    pub foot: Vec3,
    /// Where a hand stands, when it is on the floor.
    pub hand: Vec3,
    /// Whether hands go to the floor, or hang.
    pub on_all_fours: bool,
    /// Whether hands prefer a wall or roof to either.
    pub braces: bool,
    /// How fast the body takes this posture, per second.
    pub haste: f32,
}

/// From the middle of a bone to the roof, enough for the back and folded ears.
const ROOF_MARGIN: f32 = 0.3;

impl Posture {
    /// This posture, taken as far toward a crawl as it must be.
    pub fn folded_under(self, headroom: f32) -> Self {
        let fits = |posture: &Self| posture.height() + ROOF_MARGIN <= headroom;
        let folded = fractions(16).map(|fold| self.blend(&CRAWL, fold));
        let mut posture = folded.into_iter().find(fits).unwrap_or(CRAWL);
        posture.on_all_fours |= posture.hips < 1.05;
        posture.haste = self.haste.max(CRAWL.haste * f32::from(!fits(&self)));
        posture
    }

    pub fn approach(&mut self, wanted: &Self, dt: f32) {
        *self = wanted.blend(self, 1.0 - ease(wanted.haste, dt));
    }

    /// 0 when upright and 1 when the back is level.
    pub fn prone(&self) -> f32 {
        self.lean[1].sin()
    }

    fn blend(&self, other: &Self, t: f32) -> Self {
        Self {
            hips: self.hips.lerp(other.hips, t),
            lean: std::array::from_fn(|i| self.lean[i].lerp(other.lean[i], t)),
            twist: self.twist.lerp(other.twist, t),
            list: self.list.lerp(other.list, t),
            lunge: self.lunge.lerp(other.lunge, t),
            flare: self.flare.lerp(other.flare, t),
            elbow: self.elbow.lerp(other.elbow, t),
            foot: self.foot.lerp(other.foot, t),
            hand: self.hand.lerp(other.hand, t),
            ..*self
        }
    }

    /// Of the highest joint of the spine.
    fn height(&self) -> f32 {
        let rises = SPINE.windows(2).zip(self.lean);
        let heights = rises.scan(self.hips, |y, (bone, lean)| {
            *y += (Quat::from_rotation_x(-lean) * (bone[1] - bone[0])).y;
            Some(*y)
        });
        heights.fold(self.hips, f32::max)
    }
}
