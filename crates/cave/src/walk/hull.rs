//! The shape that collides: a stack of spheres that floats a step's height above the feet.

use glam::{IVec3, Vec3};

use super::terrain::{Contact, Ground, Terrain};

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
            let ground = Self::ground(terrain, feet, Self::STEP);
            let Some(ground) = ground.filter(|ground| ground.point.y < feet.y + Self::HIP) else {
                break;
            };
            let slope = Contact {
                normal: ground.downhill(),
                depth: ground.slip,
            };
            let wall = self.contact(terrain, ground.point);
            let Contact { normal, depth } = wall.filter(|c| c.depth > slope.depth).unwrap_or(slope);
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

        let directions = (0..27)
            .map(|i| IVec3::new(i % 3 - 1, 1 - i / 9, i / 3 % 3 - 1))
            .filter_map(|direction| direction.as_vec3().try_normalize());
        (1..=SHELLS)
            .map(|shell| f32::from(shell) * SPACING)
            .flat_map(|reach| directions.clone().map(move |way| feet + way * reach))
            .filter(|&spot| !terrain.field.is_rock(self.head(spot)))
            .find_map(|spot| self.float(terrain, spot))
    }
}
