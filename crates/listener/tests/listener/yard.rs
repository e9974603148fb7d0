//! A hand-made cave with the Listener in it.

use glam::{UVec3, Vec3};
use underhush_cave::{
    CELL, Field, Grid, Material,
    generate::Hall,
    navigation::Navigation,
    walk::{Body, Pace},
};
use underhush_listener::{Clue, ClueKind, Cue, Effort, Ground, Legs, MIDDLE, Mind, Stage, Temper};

pub const TICK: f32 = 1.0 / 60.0;
/// On the floor, in the middle of a field of 40 × 16 × 40 m.
pub const CENTRE: Vec3 = Vec3::new(20.0, 4.1, 20.0);

pub const TEMPER: Temper = Temper {
    pace: Pace {
        walk: 2.4,
        sprint: 6.0,
        crouch: 1.9,
        swim: 0.0,
        acceleration: 11.0,
        sprint_seconds: 1000.0,
    },
    climbing_speed: 2.2,
    burrowing_speed: 0.7,
    cracking: 3.0,
    burrowing_budget: 8.0,
    waking_distance: 8.0,
    hunting_distance: 15.0,
    agitation: (0.15, 0.6),
    calming: 0.08,
    warning: 2.0,
    patience: 5.0,
    hunt: (25.0, 60.0),
    relief: (45.0, 90.0),
    urgency: (0.8, 0.5),
    haste: [30.0; 4],
    vigil: 90.0,
    sore: 20.0,
    goading: 30.0,
    fury: 40.0,
    furious_hearing: 2.0,
    din_radius: 2.0,
    sated: 30.0,
    lurking: 60.0,
    longest_sleep: 200.0,
    stirring: 5.0,
    longest_overture: 100.0,
};

pub struct Yard {
    pub field: Field,
    navigation: Navigation,
    halls: [Hall; 1],
    pub mind: Mind,
    legs: Legs,
    pub body: Body,
}

/// The distance inside a box that stands on the floor, from one corner to the other.
pub fn room(p: Vec3, min: [f32; 2], max: [f32; 2], height: f32) -> f32 {
    let (min, max) = (
        Vec3::new(min[0], 0.0, min[1]),
        Vec3::new(max[0], height, max[1]),
    );
    (p - min).min(max - p).min_element()
}

impl Yard {
    /// `air` is the distance inside the air of a point, which like `feet` is relative to `CENTRE`.
    pub fn new(stage: Stage, feet: Vec3, air: impl Fn(Vec3) -> f32 + Sync) -> Self {
        let density =
            |cell: UVec3| (0.5 - air(cell.as_vec3() * CELL - CENTRE) / 2.0).clamp(0.0, 1.0);
        let field = Field::from_grid(&Grid::from_fn(UVec3::new(80, 32, 80), density), |_| {
            Material::Limestone
        });
        let mut mind = Mind::new(TEMPER, 1);
        mind.obey(Cue::Wake(stage));
        let floor = CENTRE + feet;
        Self {
            navigation: Navigation::new(&field),
            field,
            halls: [Hall {
                floor,
                radius: 1.0,
                height: 4.0,
                landmark: floor,
            }],
            mind,
            legs: Legs::new(TEMPER),
            body: Body::at(floor),
        }
    }

    pub fn hall(stage: Stage) -> Self {
        Self::new(stage, Vec3::ZERO, |p| room(p, [-15.0; 2], [15.0; 2], 5.0))
    }

    pub fn ground(&self) -> Ground<'_> {
        Ground {
            field: &self.field,
            navigation: &self.navigation,
            halls: &self.halls,
        }
    }

    /// A sound arrives in a straight line from a point relative to `CENTRE`. Rock dulls it.
    pub fn sound(&mut self, from: Vec3, kind: ClueKind) -> bool {
        let (ear, from) = (self.body.feet + Vec3::Y * MIDDLE, CENTRE + from);
        let muffled = !self.field.sees(ear, from);
        let clue = Clue {
            direction: (from - ear).normalize(),
            distance: from.distance(ear) + if muffled { 30.0 } else { 0.0 },
            strength: 0.8,
            muffled,
            kind,
        };
        let ground = Ground {
            field: &self.field,
            navigation: &self.navigation,
            halls: &self.halls,
        };
        self.mind.hear(&clue, self.body.feet, ground)
    }

    /// What its legs did in each tick.
    pub fn play(&mut self, seconds: f32) -> Vec<Effort> {
        let tick = |_| {
            let ground = Ground {
                field: &self.field,
                navigation: &self.navigation,
                halls: &self.halls,
            };
            let arrived = self
                .mind
                .errand()
                .is_some_and(|errand| self.legs.reached(errand.to));
            self.mind.think(TICK, self.body.feet, arrived, ground);
            let effort = self
                .legs
                .advance(&mut self.body, self.mind.errand(), ground, &[], TICK);
            if let Effort::Burrowing(Some(edit)) = effort {
                let change = self.field.apply(&edit);
                self.navigation.update(&self.field, &change);
                self.legs.reconsider();
            }
            effort
        };
        (0..(seconds / TICK).round() as u32).map(tick).collect()
    }

    /// Repeats a sound until it is in reach of it. `None` if it never is.
    pub fn goad(&mut self, from: Vec3) -> Option<Vec<Effort>> {
        let mut efforts = Vec::new();
        for _ in 0..160 {
            self.sound(from, ClueKind::Furtive);
            efforts.extend(self.play(0.25));
            let middle = self.body.feet + Vec3::Y * MIDDLE;
            if middle.distance(CENTRE + from) < 1.3 && self.field.sees(middle, CENTRE + from) {
                return Some(efforts);
            }
        }
        None
    }
}
