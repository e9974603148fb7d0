//! The shape that collides: a stack of spheres that floats a step's height above the feet.

use glam::{Vec3, Vec3Swizzles};

use super::terrain::{Contact, Ground, Terrain, all_ways};

/// Rounds of pushing before a spot is given up as too tight.
const PUSHES: usize = 5;
/// An overlap too slight to be worth a push.
const TOUCH: f32 = 0.001;
/// The longest single push. Depths are estimates, and a long leap could cross a thin wall.
const LONGEST_PUSH: f32 = 0.25;

/// The size of a body.
#[derive(Clone, Copy)]
pub(crate) struct Hull {
    pub radius: f32,
    pub height: f32,
}

impl Hull {
    pub const STANDING: Self = Self {
        radius: 0.35,
        height: 1.8,
    };
    /// As low as a body ducks by itself.
    pub const STOOPED: Self = Self::STANDING.with_height(1.4);
    pub const CROUCHED: Self = Self::STANDING.with_height(1.1);
    /// The gap under the lowest sphere: bumps up to this high pass beneath it.
    pub const STEP: f32 = 0.4;
    /// The height of the lowest sphere's centre.
    pub const HIP: f32 = Self::STEP + Self::STANDING.radius;
    /// The overlap, or slip, that still counts as fitting.
    pub const GIVE: f32 = 0.02;

    pub const fn with_height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// The centre of the top sphere.
    pub fn head(self, feet: Vec3) -> Vec3 {
        feet + Vec3::Y * (self.height - Self::STANDING.radius)
    }

    /// The centres of all the spheres, at most a radius apart.
    pub fn centres(self, feet: Vec3) -> impl Iterator<Item = Vec3> {
        let (hip, head) = (feet + Vec3::Y * Self::HIP, self.head(feet));
        let spine = self.height - Self::CROUCHED.height;
        let count = 1 + usize::from(spine > 0.0) + usize::from(spine > self.radius);
        [hip, head, hip.midpoint(head)].into_iter().take(count)
    }

    /// The deepest overlap of any sphere.
    pub fn contact(self, terrain: Terrain, feet: Vec3) -> Option<Contact> {
        let centres = self.centres(feet);
        Contact::deepest(centres.filter_map(|centre| terrain.contact(centre, self.radius)))
    }

    pub fn fits(self, terrain: Terrain, feet: Vec3) -> bool {
        let contact = self.contact(terrain, feet);
        contact.is_none_or(|contact| contact.depth <= Self::GIVE)
    }

    /// The ground between the hip and `below` under the feet.
    pub fn ground(terrain: Terrain, feet: Vec3, below: f32) -> Option<Ground> {
        terrain.ground(feet + Vec3::Y * Self::HIP, Self::HIP + below)
    }

    /// Sure footing near `feet`, found by pushing sideways from walls and steep ground.
    pub fn stand(self, terrain: Terrain, mut feet: Vec3) -> Option<Ground> {
        let mut best: Option<(f32, Ground)> = None;
        for _ in 0..PUSHES {
            let Some((ground, Contact { normal, depth })) = self.tread(terrain, feet) else {
                break;
            };
            if depth <= TOUCH {
                return Some(ground);
            }
            if depth <= best.map_or(Self::GIVE, |(least, _)| least) {
                best = Some((depth, ground));
            }
            let level = normal.with_y(0.0);
            let push = level * depth / level.length_squared().max(TOUCH);
            feet += push.clamp_length_max(LONGEST_PUSH);
        }
        best.map(|(_, ground)| ground)
    }

    /// As [`stand`](Self::stand), but pushed no farther than it must be. A push that overshoots
    /// makes a body zigzag along a wall.
    pub fn lean(self, terrain: Terrain, feet: Vec3) -> Option<Ground> {
        const HALVINGS: usize = 5;

        let (mut barred, mut clear) = (feet, self.stand(terrain, feet)?);
        for _ in 0..HALVINGS {
            if barred.xz().distance(clear.point.xz()) <= TOUCH {
                break;
            }
            let middle = barred.midpoint(clear.point);
            match self.tread(terrain, middle) {
                Some((ground, contact)) if contact.depth <= TOUCH => clear = ground,
                _ => barred = middle,
            }
        }
        Some(clear)
    }

    /// The ground at `feet`, and what pushes hardest on a body there: a wall, or the slope.
    fn tread(self, terrain: Terrain, feet: Vec3) -> Option<(Ground, Contact)> {
        let ground = Self::ground(terrain, feet, Self::STEP)
            .filter(|ground| ground.point.y < feet.y + Self::HIP)?;
        let slope = Contact {
            normal: ground.downhill(),
            depth: ground.slip,
        };
        let wall = self.contact(terrain, ground.point);
        Some((
            ground,
            wall.filter(|wall| wall.depth > slope.depth)
                .unwrap_or(slope),
        ))
    }

    /// A spot near `feet` where the spheres fit, found by pushing in any direction.
    pub fn float(self, terrain: Terrain, mut feet: Vec3) -> Option<Vec3> {
        for _ in 0..PUSHES {
            match self.contact(terrain, feet) {
                Some(Contact { normal, depth }) if depth > TOUCH => {
                    feet += normal * depth.min(LONGEST_PUSH);
                }
                _ => return Some(feet),
            }
        }
        self.fits(terrain, feet).then_some(feet)
    }

    /// The nearest room for a hull that is shut in rock, looking upward first.
    pub fn escape(self, terrain: Terrain, feet: Vec3) -> Option<Vec3> {
        const SPACING: f32 = 0.25;
        const SHELLS: u8 = 64;

        (1..=SHELLS)
            .map(|shell| f32::from(shell) * SPACING)
            .flat_map(|reach| all_ways().map(move |way| feet + way * reach))
            .filter(|&spot| !terrain.field.is_rock(self.head(spot)))
            .find_map(|spot| self.float(terrain, spot))
    }
}
