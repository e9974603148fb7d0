//! How the body is held in each mood, and how it folds to fit under a low roof.

use glam::{FloatExt, Quat, Vec3, vec3};

use super::Mood;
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

const CRAWL: Posture = Posture {
    hips: 0.52,
    lean: [1.4, 1.5, 1.65, 1.6, 1.3, 0.25],
    foot: vec3(0.36, 0.0, 0.75),
    hand: vec3(0.42, 0.0, -0.95),
    on_all_fours: true,
    braces: false,
    haste: 11.0,
};

/// From the middle of a bone to the roof, enough for the back and folded ears.
const ROOF_MARGIN: f32 = 0.3;

impl Posture {
    pub fn of(mood: Mood) -> Self {
        match mood {
            Mood::Dormant => Self {
                hips: 0.36,
                lean: [0.35, 0.8, 1.4, 2.1, 2.5, 2.2],
                foot: vec3(0.3, 0.0, -0.12),
                hand: vec3(0.1, 0.0, -0.72),
                haste: 1.6,
                ..CRAWL
            },
            Mood::Listening => Self {
                hips: 1.33,
                lean: [0.05, -0.04, 0.2, 0.5, 0.35, 0.1],
                foot: vec3(0.24, 0.0, 0.0),
                on_all_fours: false,
                braces: true,
                haste: 5.0,
                ..CRAWL
            },
            Mood::Searching => Self {
                hips: 1.02,
                lean: [0.75, 1.1, 1.45, 1.6, 1.2, 0.15],
                foot: vec3(0.33, 0.0, 0.3),
                hand: vec3(0.5, 0.0, -0.62),
                braces: true,
                haste: 6.0,
                ..CRAWL
            },
            Mood::Hunting => Self {
                hips: 0.92,
                lean: [1.25, 1.5, 1.7, 1.6, 1.15, -0.2],
                foot: vec3(0.27, 0.0, 0.42),
                hand: vec3(0.52, 0.0, -0.6),
                haste: 9.0,
                ..CRAWL
            },
            Mood::Withdrawing => Self {
                hips: 1.2,
                lean: [0.15, 0.4, 0.85, 1.3, 1.45, 0.8],
                foot: vec3(0.19, 0.0, 0.08),
                on_all_fours: false,
                braces: true,
                haste: 3.0,
                ..CRAWL
            },
        }
    }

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
