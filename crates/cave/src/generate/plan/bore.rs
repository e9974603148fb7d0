//! The one shape that halls and passages are built from: a cross-section swept along a line.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use crate::generate::{
    curves::{Disc, project},
    lanes::{Lanes, Places, length},
};

/// A bore's size at one of its ends.
#[derive(Clone, Copy)]
pub struct Station {
    pub floor: Vec3,
    pub half_width: f32,
    pub height: f32,
}

impl Station {
    pub fn new(floor: Vec3, half_width: f32, height: f32) -> Self {
        Self {
            floor,
            half_width,
            height,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Profile {
    /// Open below, for the floor to close. At the roof it has lost `taper` of its width.
    Vault { taper: f32 },
    /// Open below, and half an ellipse above.
    Dome,
    /// Rounded above and below, as water opens the parting between two beds.
    Lens,
}

#[derive(Clone, Copy)]
pub struct Bore {
    pub ends: [Station; 2],
    pub profile: Profile,
}

impl Bore {
    pub fn vault(from: Station, to: Station, taper: f32) -> Self {
        Self {
            ends: [from, to],
            profile: Profile::Vault { taper },
        }
    }

    pub fn dome(from: Station, to: Station) -> Self {
        Self {
            ends: [from, to],
            profile: Profile::Dome,
        }
    }

    pub fn lens(from: Station, to: Station) -> Self {
        Self {
            ends: [from, to],
            profile: Profile::Lens,
        }
    }

    /// The bore as it is over one point of the plan.
    #[inline]
    pub fn section(&self, at: Vec2) -> Section {
        let [a, b] = self.ends;
        let (along, aside) = project(at, a.floor.xz(), b.floor.xz());
        let t = along.clamp(0.0, 1.0);
        Section {
            aside,
            // Level ends would leave a step in the roof at each joint of a sloping passage.
            floor: a.floor.y.lerp(b.floor.y, along.clamp(-2.0, 3.0)),
            half_width: a.half_width.lerp(b.half_width, t),
            height: a.height.lerp(b.height, t),
            profile: self.profile,
        }
    }

    /// [`Self::section`] over many points.
    #[inline(always)]
    pub fn sections<S: Simd>(&self, places: Places<S>) -> Sections<S> {
        let [a, b] = self.ends;
        let (along, aside) = places.project(a.floor.xz(), b.floor.xz());
        let t = along.max(0.0).min(1.0);
        Sections {
            aside,
            floor: a.floor.y + (b.floor.y - a.floor.y) * along.max(-2.0).min(3.0),
            half_width: a.half_width + (b.half_width - a.half_width) * t,
            height: a.height + (b.height - a.height) * t,
            profile: self.profile,
        }
    }

    /// The distance to its wall at `p`; positive inside.
    pub fn air(&self, p: Vec3) -> f32 {
        self.section(p.xz()).air(p.y)
    }

    pub fn bounds(&self) -> Disc {
        let [a, b] = self.ends;
        Disc::along(a.floor.xz(), b.floor.xz(), a.half_width.max(b.half_width))
    }

    pub fn heights(&self) -> Range<f32> {
        let [a, b] = self.ends;
        a.floor.y.min(b.floor.y)..(a.floor.y + a.height).max(b.floor.y + b.height)
    }

    /// Discs that cover it closely in plan.
    pub fn discs(&self) -> impl Iterator<Item = Disc> + use<> {
        let [a, b] = self.ends;
        let steps = (a.floor.distance(b.floor) / a.half_width.min(b.half_width).max(2.0)) as u32;
        (0..=steps + 1).map(move |step| {
            let t = step as f32 / (steps + 1) as f32;
            Disc::new(
                a.floor.lerp(b.floor, t).xz(),
                a.half_width.lerp(b.half_width, t),
            )
        })
    }
}

pub struct Section {
    aside: f32,
    floor: f32,
    half_width: f32,
    height: f32,
    profile: Profile,
}

impl Section {
    /// How far inside the bore's outline the point is.
    pub fn inset(&self) -> f32 {
        self.half_width - self.aside
    }

    /// The distance to the bore's wall at height `y`; positive inside.
    #[inline]
    pub fn air(&self, y: f32) -> f32 {
        let (up, half_height) = (y - self.floor, self.height / 2.0);
        let least = self.half_width.min(half_height);
        let (half_width, over, rounding) = match self.profile {
            Profile::Vault { taper } => {
                let share = (up / self.height).clamp(0.0, 1.0);
                let narrowed = self.half_width * (1.0 - taper * share * share);
                (narrowed, up - self.height, 0.6 * least * (1.0 - taper))
            }
            Profile::Dome => return self.under_dome(up),
            Profile::Lens => (
                self.half_width,
                (up - half_height).abs() - half_height,
                least,
            ),
        };
        let beyond = Vec2::new(self.aside - half_width, over) + rounding;
        rounding - beyond.max(Vec2::ZERO).length() - beyond.max_element().min(0.0)
    }

    fn under_dome(&self, up: f32) -> f32 {
        let spring = 0.3 * self.height;
        let radii = Vec2::new(self.half_width, self.height - spring);
        // It has a direction even on the axis.
        let scaled = Vec2::new(self.aside, (up - spring).max(1e-3)) / radii;
        scaled.length() * (1.0 - scaled.length()) / (scaled / radii).length()
    }
}

/// A [`Section`] in each lane.
pub struct Sections<S: Simd> {
    aside: Lanes<S>,
    floor: Lanes<S>,
    half_width: Lanes<S>,
    height: Lanes<S>,
    profile: Profile,
}

impl<S: Simd> Sections<S> {
    #[inline(always)]
    pub fn inset(&self) -> Lanes<S> {
        self.half_width - self.aside
    }

    /// The heights that are within `reach` of the bore.
    #[inline(always)]
    pub fn heights(&self, reach: f32) -> Range<Lanes<S>> {
        let bottom = match self.profile {
            Profile::Vault { .. } | Profile::Dome => Lanes::splat(self.floor.simd, 0.0),
            Profile::Lens => self.floor - reach,
        };
        bottom..self.floor + self.height + reach
    }

    #[inline(always)]
    pub fn air(&self, y: f32) -> Lanes<S> {
        let (up, half_height) = (y - self.floor, self.height / 2.0);
        let least = self.half_width.min(half_height);
        let (half_width, over, rounding) = match self.profile {
            Profile::Vault { taper } => {
                let share = (up / self.height).max(0.0).min(1.0);
                let narrowed = self.half_width * (1.0 - taper * share * share);
                (narrowed, up - self.height, 0.6 * least * (1.0 - taper))
            }
            Profile::Dome => return self.under_dome(up),
            Profile::Lens => (
                self.half_width,
                (up - half_height).abs() - half_height,
                least,
            ),
        };
        let (beside, over) = (self.aside - half_width + rounding, over + rounding);
        rounding - length(beside.max(0.0), over.max(0.0)) - beside.max(over).min(0.0)
    }

    #[inline(always)]
    fn under_dome(&self, up: Lanes<S>) -> Lanes<S> {
        let spring = 0.3 * self.height;
        let rise = self.height - spring;
        let aside = self.aside / self.half_width;
        let over = (up - spring).max(1e-3) / rise;
        let scaled = length(aside, over);
        scaled * (1.0 - scaled) / length(aside / self.half_width, over / rise)
    }
}
