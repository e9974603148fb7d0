//! The block of rock that a plan must fit in, and the claims that its parts make on it.

use glam::{UVec3, Vec2, Vec3, Vec3Swizzles};

use crate::{
    CELL,
    generate::{Recipe, curves::Disc, geology::Geology, random::Dice},
};

/// The least rock between two parts of the cave that do not meet.
pub const PARTITION: f32 = 3.0;
/// The lowest floor.
pub const LOWEST: f32 = 3.0;
/// Rock kept between a claim and the side of the field.
const BORDER: f32 = 1.0;
/// Rock kept between a planned roof and the top of the field.
const ROOF: f32 = 2.0;

#[derive(Clone, Copy)]
pub struct Site {
    pub geology: &'static Geology,
    /// Metres along each axis.
    pub extent: Vec3,
    /// What a small field multiplies lengths by: 1 from the default size up.
    pub scale: f32,
    /// The two directions in which the rock is cracked. Halls follow them.
    pub joints: [Vec2; 2],
}

impl Site {
    pub fn new(size: UVec3, geology: &'static Geology, dice: &mut Dice) -> Self {
        let share = size.xz().min_element() as f32 / Recipe::DEFAULT_SIZE.x as f32;
        // Shrinking more slowly than the field gives a smaller field fewer halls too.
        let scale = (share.sqrt() * share.sqrt().sqrt()).min(1.0);
        let strike = dice.heading();
        Self {
            geology,
            extent: (size - 1).as_vec3() * CELL,
            scale,
            joints: [strike, dice.veer(strike.perp(), 0.35)],
        }
    }

    /// The greatest height of anything that stands on `floor`.
    pub fn headroom(&self, floor: f32) -> f32 {
        self.extent.y - ROOF - floor
    }

    /// The longer side, against that of the default size.
    pub fn span(&self) -> f32 {
        self.extent.xz().max_element() / ((Recipe::DEFAULT_SIZE.x - 1) as f32 * CELL)
    }

    /// How many halls there is room for.
    pub fn capacity(&self) -> f32 {
        const SPACING: f32 = 61.0;
        let spacing = SPACING * self.scale.max(0.3);
        self.extent.xz().element_product() / (spacing * spacing)
    }

    pub fn holds(&self, disc: Disc) -> bool {
        let room = disc.centre.min(self.extent.xz() - disc.centre);
        room.min_element() >= disc.radius + BORDER
    }
}

/// All of the plan that a hall or a passage may come to fill. No two claims overlap, so the cave
/// has one floor over each point.
pub struct Claim {
    pub discs: Vec<Disc>,
    bounds: Disc,
}

impl Claim {
    pub fn new(discs: impl IntoIterator<Item = Disc>) -> Self {
        let discs: Vec<_> = discs.into_iter().collect();
        let centre = discs.iter().map(|disc| disc.centre).sum::<Vec2>() / discs.len() as f32;
        let reaches = discs.iter().map(|d| d.centre.distance(centre) + d.radius);
        let bounds = Disc::new(centre, reaches.fold(0.0, f32::max));
        Self { discs, bounds }
    }

    pub fn lies_in(&self, site: &Site) -> bool {
        self.discs.iter().all(|&disc| site.holds(disc))
    }

    /// Whether `disc` is at least `gap` away.
    pub fn avoids(&self, disc: Disc, gap: f32) -> bool {
        self.bounds.gap(disc) >= gap || self.discs.iter().all(|own| own.gap(disc) >= gap)
    }

    /// Whether a full partition stands between the two.
    pub fn is_parted_from(&self, other: &Self) -> bool {
        self.bounds.gap(other.bounds) >= PARTITION
            || other.discs.iter().all(|&disc| self.avoids(disc, PARTITION))
    }
}
