//! A furnishing that is under way.

use std::collections::BTreeMap;

use glam::{IVec3, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{Piece, Relic, Solid, surface::Surfaces, torches::Post};
use crate::{Bounds, Catalogue, Hollow, Plan, Prototype, Side, Tile};

const RUBBLE: Vec3 = Vec3::new(1.2, 0.3, 1.2);

pub(super) struct Works<'a> {
    pub plan: &'a Plan,
    catalogue: &'a Catalogue,
    pub hollows: Vec<Hollow>,
    pub dice: Pcg32,
    pub pieces: Vec<Piece>,
    pub solids: Vec<Solid>,
    /// What each cell is lined with.
    pub surfaces: BTreeMap<[i32; 3], Surfaces>,
    pub posts: Vec<Post>,
    /// The places that a relic could have, each with a rank. Those under 1 won their chance.
    pub offers: Vec<(f32, Relic)>,
}

impl<'a> Works<'a> {
    pub fn new(plan: &'a Plan, catalogue: &'a Catalogue, seed: u64) -> Self {
        Self {
            plan,
            catalogue,
            hollows: plan.hollows(),
            dice: Pcg32::seed_from_u64(seed),
            pieces: Vec::new(),
            solids: Vec::new(),
            surfaces: BTreeMap::new(),
            posts: Vec::new(),
            offers: Vec::new(),
        }
    }

    pub fn prototype(&self, room: usize) -> &'a Prototype {
        &self.catalogue.prototypes[self.plan.rooms[room].prototype]
    }

    pub fn is_room(&self, space: usize) -> bool {
        space < self.plan.rooms.len()
    }

    pub fn air(&self, room: usize) -> Bounds {
        let room = &self.plan.rooms[room];
        self.plan.site.hollow(room.min, room.max)
    }

    pub fn surfaces_of(&self, cell: IVec3) -> Surfaces {
        self.surfaces[&cell.to_array()]
    }

    pub fn happens(&mut self, chance: f32) -> bool {
        self.dice.random::<f32>() < chance
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.dice.random::<f32>()
    }

    /// A whole number that is `mean` on average.
    pub fn about(&mut self, mean: f32) -> usize {
        (mean + self.dice.random::<f32>()) as usize
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.dice.random_range(0..options.len() as u32) as usize]
    }

    pub fn anywhere(&mut self, bounds: Bounds) -> Vec3 {
        Vec3::from_array([0, 1, 2].map(|axis| self.between(bounds.min[axis], bounds.max[axis])))
    }

    /// Adds a whole piece of no group.
    pub fn add(&mut self, space: usize, tile: Tile, bounds: Bounds, facing: Side) -> &mut Piece {
        self.pieces.push_mut(Piece {
            space,
            tile,
            bounds,
            facing,
            is_broken: false,
            group: None,
            variant: self.dice.random(),
            spline: Vec::new(),
        })
    }

    pub fn meets_a_solid(&self, bounds: &Bounds) -> bool {
        self.solids.iter().any(|solid| solid.bounds().cuts(bounds))
    }

    /// Leaves a heap on the level ground below a point of a hollow, if there is any.
    pub fn drop_rubble(&mut self, space: usize, air: Bounds, from: Vec3, group: Option<usize>) {
        let room = air.widened(-RUBBLE.with_y(0.0) / 2.0);
        let from = from.max(room.min).min(room.max);
        let tops = self.solids.iter().map(|solid| solid.bounds());
        let under =
            tops.filter(|solid| solid.max.y <= from.y && solid.holds(from.with_y(solid.max.y)));
        let ground = from.with_y(under.map(|solid| solid.max.y).fold(air.min.y, f32::max));
        let heap = Bounds::standing(ground, RUBBLE, Side::North);
        let mut flights = self.plan.staircases.iter();
        let is_on_stairs = flights.any(|flight| flight.ramp(&self.plan.site).cuts(&heap));
        let bears = |solid: &Solid| matches!(solid, Solid::Block(block) if block.encloses(&heap.skin(Vec3::NEG_Y, RUBBLE.y)));
        let is_borne = ground.y == air.min.y || self.solids.iter().any(bears);

        if is_borne && !is_on_stairs {
            self.add(space, Tile::Rubble, heap, Side::North).group = group;
        }
    }
}
