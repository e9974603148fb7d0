//! What lies about the nest and hangs in it. None of it tells which pillars bear.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::plan::{LANDING_RADIUS, Plan, RADIUS};
use crate::{
    Field, Hit, Material,
    generate::{
        Dressing, DressingKind,
        curves::raised,
        random::{Dice, Streams},
    },
};

/// The farthest that a roof or a wall is looked for.
const SIGHT: f32 = 2.0 * RADIUS;
/// Nothing is put this near to the middle of the lift.
const LIFT_BERTH: f32 = 4.5;

pub struct Dresser<'a> {
    field: &'a Field,
    plan: &'a Plan,
    dice: Dice,
}

impl<'a> Dresser<'a> {
    pub fn new(field: &'a Field, plan: &'a Plan, streams: &Streams) -> Self {
        let dice = streams.open("nest dressing", 0);
        Self { field, plan, dice }
    }

    pub fn dressing(&mut self) -> Vec<Dressing> {
        let plan = self.plan;
        let mut placed = Vec::new();
        for (middle, radius) in [(plan.landing, LANDING_RADIUS), (plan.middle, RADIUS)] {
            for _ in 0..(radius * radius * 0.8) as usize {
                let at = middle + self.dice.scatter(radius);
                placed.extend(self.drip(at, 0.1 * radius));
            }
            for _ in 0..(radius * 5.0) as usize {
                let at = middle + self.dice.scatter(radius);
                placed.extend(self.by_wall(at, DressingKind::Stumps));
                placed.extend(self.by_wall(at, DressingKind::Rubble));
            }
        }
        for &at in plan.tubes.iter().flatten() {
            let beside = at + self.dice.scatter(1.2);
            placed.extend(self.drip(beside, 0.9));
            placed.extend(self.by_wall(at, DressingKind::Rubble));
        }
        // The splinters of every stone that it has silenced ring the place where it sleeps.
        for _ in 0..46 {
            let at = plan.middle + self.dice.heading() * self.dice.between(3.2, 4.8);
            let length = self.dice.mostly_low(0.25, 0.9);
            let floor = self.cast(at, Vec3::NEG_Y);
            placed.extend(floor.map(|it| self.piece(DressingKind::Crystals, &it, length, 0.5)));
        }
        placed
    }

    /// One at the back of each alcove, and the rest round the lair.
    pub fn remains(&mut self) -> Vec<Vec3> {
        const COUNT: usize = 16;
        let plan = self.plan;
        let mut places: Vec<_> = plan.alcoves.iter().map(|&[_, back]| back).collect();
        while places.len() < COUNT {
            let at = plan.middle + self.dice.heading() * self.dice.mostly_low(5.8, RADIUS - 6.0);
            if plan.to_pillar(at) > 3.0 && places.iter().all(|other| other.distance(at) > 2.2) {
                places.push(at);
            }
        }
        places.into_iter().map(|at| plan.on_floor(at)).collect()
    }

    /// Points of the vault between the capitals, which no collapse takes.
    pub fn shrouds(&mut self) -> Vec<Vec3> {
        let mut roots = Vec::<Vec3>::new();
        for _ in 0..70 {
            let at = self.plan.middle + self.dice.heading() * self.dice.between(1.5, RADIUS - 4.0);
            let is_apart = roots.iter().all(|root| root.xz().distance(at) > 2.5);
            if is_apart && self.plan.to_pillar(at) > 7.0 {
                roots.extend(self.cast(at, Vec3::Y).map(|roof| roof.point));
            }
        }
        roots
    }

    fn drip(&mut self, at: Vec2, longest: f32) -> Option<Dressing> {
        let roof = self.cast(at, Vec3::Y).filter(|it| it.normal.y < -0.6)?;
        let room = roof.point.y - self.plan.on_floor(at).y - 2.2;
        let length = self.dice.mostly_low(0.3, longest).min(room);
        (length > 0.2).then(|| self.piece(DressingKind::LavaDrip, &roof, length, 0.12))
    }

    /// Something at the foot of a wall that can be seen from a point, but not of a pillar.
    fn by_wall(&mut self, at: Vec2, kind: DressingKind) -> Option<Dressing> {
        let heading = self.dice.heading();
        let wall = self.cast(at, raised(heading, 0.0))?;
        let at = wall.point.xz() - heading * 0.35;
        let rest = self.cast(at, Vec3::NEG_Y).filter(|it| it.normal.y > 0.7)?;
        (wall.normal.y < 0.5 && self.plan.to_pillar(at) > 3.0).then_some(())?;
        if kind == DressingKind::Rubble {
            let length = self.dice.mostly_low(0.14, 0.42);
            return Some(self.piece(kind, &rest, length, 1.0));
        }
        // Nothing collides with stumps, so they must not seem to bar a way.
        let ways = self.plan.tubes.iter().flatten();
        let mut ways = ways.chain(self.plan.alcoves.iter().map(|[_, back]| back));
        ways.all(|way| way.distance(at) > 5.0).then_some(())?;
        let length = self.dice.between(0.9, 1.6);
        Some(self.piece(kind, &rest, length, 0.55))
    }

    /// The rock that a ray meets from a little above the floor.
    fn cast(&self, at: Vec2, direction: Vec3) -> Option<Hit> {
        let from = self.plan.on_floor(at) + Vec3::Y * 0.8;
        let hit = self.field.raycast(from, direction, SIGHT)?;
        let to_lift = hit.point.xz().distance(self.plan.lift.floor.xz());
        (hit.distance > 0.0 && to_lift > LIFT_BERTH).then_some(hit)
    }

    /// `girth` is its radius against its length.
    fn piece(&mut self, kind: DressingKind, hit: &Hit, length: f32, girth: f32) -> Dressing {
        Dressing {
            kind,
            material: match kind {
                DressingKind::Crystals => Material::Crystal,
                _ => Material::Basalt,
            },
            root: hit.point,
            normal: hit.normal,
            length,
            radius: girth * length,
            variant: self.dice.bits(),
        }
    }
}
