//! Scattering what is too fine for the field: dripstone, rubble and crystals.

mod minerals;

use glam::{Vec3, Vec3Swizzles};

use super::{
    Dressing, DressingKind,
    curves::raised,
    furnish::Sights,
    plan::{Plan, Room, Way},
    random::{Dice, Streams},
    volume::Volume,
};
use crate::{Field, Hit, Material};

/// The height that is kept free of stalactites over the walking line.
const HEADROOM: f32 = 2.2;
/// The farthest that a roof or a wall is looked for.
const SIGHT: f32 = 30.0;

/// How a stratum is dressed. Each number is an amount, against what is usual where there is any.
#[derive(Clone, Copy)]
pub struct Trim {
    /// What hangs from the roof. Only a stalactite grows anything under it.
    pub drip: DressingKind,
    pub drips: f32,
    pub scree: f32,
    /// Crystals all over the walls.
    pub sprays: f32,
    pub stumps: f32,
}

pub fn dress(
    field: &Field,
    volume: &Volume,
    plan: &Plan,
    sights: &Sights,
    streams: &Streams,
) -> Vec<Dressing> {
    let mut dresser = Dresser {
        field,
        volume,
        plan,
        trim: plan.site.geology.trim,
        dice: streams.open("dressing", 0),
        placed: Vec::new(),
    };
    plan.rooms.iter().for_each(|room| dresser.hall(room));
    plan.ways.iter().for_each(|way| dresser.passage(way));
    sights.drips.iter().for_each(|&drip| dresser.grove(drip));
    sights.veins.iter().for_each(|&vein| dresser.crystals(vein));
    dresser.encrust();
    dresser.placed
}

struct Dresser<'a> {
    field: &'a Field,
    volume: &'a Volume,
    plan: &'a Plan,
    trim: Trim,
    dice: Dice,
    placed: Vec<Dressing>,
}

impl Dresser<'_> {
    fn hall(&mut self, room: &Room) {
        let radius = room.radius();
        for _ in 0..(radius / 1.6 * self.trim.drips) as usize {
            let middle = self.volume.floor(room.hub.xz() + self.dice.scatter(radius));
            let length = self.dice.between(0.4, 1.0) * radius;
            self.joint(middle + Vec3::Y * 2.0, length, 0.32 * room.height());
        }
        for _ in 0..(radius * 1.5 * self.trim.scree) as usize {
            self.scree(room.hub);
        }
    }

    fn passage(&mut self, way: &Way) {
        for &floor in way.floor.iter().step_by(3) {
            if self.dice.chance(0.5 * self.trim.drips) {
                self.joint(floor + Vec3::Y * 1.2, 4.5, 1.4);
            }
            let rounds = self.trim.scree.ceil();
            for _ in 0..rounds as usize {
                if self.dice.chance(0.7 * self.trim.scree / rounds) {
                    self.scree(floor);
                }
            }
        }
    }

    /// A row of drips along a crack in the roof, longest in the middle.
    fn joint(&mut self, middle: Vec3, length: f32, longest: f32) {
        let along = *self.dice.pick(&self.plan.site.joints) * length / 2.0;
        for _ in 0..(length * 3.2) as usize {
            let share = self.dice.spread(1.0);
            let offset = along * share + self.dice.scatter(0.3);
            self.drip(
                middle + raised(offset, 0.0),
                longest * (1.0 - 0.7 * share * share),
            );
        }
    }

    /// A thicket of drips, where water has also left flowstone.
    fn grove(&mut self, middle: Vec3) {
        for _ in 0..self.dice.count(20..40) {
            let offset = self.dice.scatter(2.8);
            self.drip(middle + raised(offset, 0.0), 2.4 - 0.5 * offset.length());
        }
    }

    /// A stalactite over a point in the air, and under a large one its stalagmite.
    fn drip(&mut self, air: Vec3, longest: f32) -> Option<()> {
        let (roof, floor) = (self.cast(air, Vec3::Y)?, self.cast(air, Vec3::NEG_Y)?);
        let (gap, aside) = (roof.point.y - floor.point.y, self.volume.aside(air.xz()));
        let room = if aside < 0.4 {
            gap - HEADROOM
        } else {
            0.5 * gap
        };
        let length = self.dice.mostly_low(0.25, longest.max(0.3)).min(room);
        let in_shaft = self.plan.lift.distance(air.xz()) < 3.0;
        (length > 0.2 && roof.normal.y < -0.45 && !in_shaft).then_some(())?;
        let radius = 0.035 + length * self.dice.between(0.07, 0.12);
        self.place(self.trim.drip, &roof, length, radius);
        (self.trim.drip == DressingKind::Stalactite).then_some(())?;

        let height = (length * self.dice.between(0.5, 1.0)).min(0.35 * gap);
        let girth = 0.06 + height * self.dice.between(0.12, 0.19);
        (height > 0.3 && aside > girth && floor.normal.y > 0.7).then_some(())?;
        self.place(DressingKind::Stalagmite, &floor, height, girth);
        Some(())
    }

    /// Stones at the foot of a wall that can be seen from a point of the floor.
    fn scree(&mut self, floor: Vec3) -> Option<()> {
        let heading = self.dice.heading();
        let wall = self.cast(floor + Vec3::Y * 0.9, raised(heading, 0.0))?;
        for _ in 0..self.dice.count(3..9) {
            let out = self.dice.mostly_low(0.15, 1.8);
            let offset = heading.perp() * self.dice.spread(1.2) - heading * out;
            let radius = self.dice.mostly_low(0.12, 0.45 - 0.12 * out);
            let air = wall.point + raised(offset, 0.0);
            if let Some(rest) = self.cast(air, Vec3::NEG_Y)
                && rest.normal.y > 0.75
                && self.volume.aside(air.xz()) > radius
            {
                let length = radius * self.dice.between(0.7, 1.2);
                self.place(DressingKind::Rubble, &rest, length, radius);
            }
        }
        Some(())
    }

    /// The rock that a ray meets, unless it starts in rock or in a stone's pocket, or meets
    /// the ruin.
    fn cast(&self, air: Vec3, direction: Vec3) -> Option<Hit> {
        let mut niches = self.plan.niches.iter();
        let in_pocket = niches.any(|niche| niche.centre().distance(air.xz()) < 1.0);
        let hit = self.field.raycast(air, direction, SIGHT)?;
        (hit.distance > 0.0 && !in_pocket && hit.material != Material::Masonry).then_some(hit)
    }

    fn place(&mut self, kind: DressingKind, hit: &Hit, length: f32, radius: f32) {
        let geology = self.plan.site.geology;
        let material = match kind {
            DressingKind::Stalactite | DressingKind::Stalagmite => Material::Flowstone,
            DressingKind::Crystals => Material::Crystal,
            DressingKind::Rubble => geology.debris,
            DressingKind::LavaDrip | DressingKind::Stumps => geology.bedrock,
        };
        self.placed.push(Dressing {
            kind,
            material,
            root: hit.point,
            normal: hit.normal,
            length,
            radius,
            variant: self.dice.bits(),
        });
    }
}
