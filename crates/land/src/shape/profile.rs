//! All that shapes the land over one point of the plan, worked out once for its whole column.

use glam::Vec2;

use super::{MOST_CRAG, forms::Form, gallery::Gallery, ground::Ground};
use crate::curves::{ease, soft_max, soft_min};

pub struct Profile {
    pub(super) at: Vec2,
    /// Metres between the samples that it is for. Relief that they cannot show is left out.
    pub(super) spacing: f32,
    pub(super) ground: Ground,
    /// The cosine of the ground's slope.
    pub(super) flatness: f32,
    pub(super) forms: Vec<Form>,
    pub(super) gallery: Option<Gallery>,
    /// Whether a vein of ore may pass here.
    pub(super) lode: bool,
}

impl Profile {
    /// The heights below which all is more than `ramp` inside rock, and above which all is as clear.
    pub fn span(&self, ramp: f32) -> [f32; 2] {
        let fillet = if self.forms.is_empty() { 0.0 } else { 5.0 };
        let margin = ramp + MOST_CRAG * self.roughest() + fillet;
        let low = self.ground.height - margin / self.flatness;
        let high = self.ground.height + margin / self.flatness;
        let under = |gallery: &Gallery| low.min(gallery.floor - margin - 2.0);
        let tops = self.forms.iter().map(|form| form.top() + margin);
        [
            self.gallery.as_ref().map_or(low, under),
            tops.fold(high, f32::max),
        ]
    }

    /// Metres inside rock at height `y`, where the crags bulge by `crag`.
    pub(super) fn depth(&self, y: f32, crag: f32) -> f32 {
        let mut depth = (self.ground.height - y) * self.flatness + crag * self.roughness();
        if let Some(gallery) = &self.gallery {
            depth = soft_min(depth, gallery.depth(y, crag), 1.0);
        }
        self.forms.iter().fold(depth, |depth, form| {
            soft_max(depth, form.depth(y) + crag * form.roughness, form.fillet)
        })
    }

    /// Steep ground is bare and craggy, and level ground smooth to walk on.
    fn roughness(&self) -> f32 {
        0.7 * ease(0.9, 0.55, self.flatness)
    }

    pub(super) fn roughest(&self) -> f32 {
        let gallery = self.gallery.as_ref().map_or(0.0, |_| Gallery::ROUGHNESS);
        let forms = self.forms.iter().map(|form| form.roughness);
        forms.fold(self.roughness().max(gallery), f32::max)
    }
}
