//! The surfaces, ribs, steps and ornaments of corridors and staircases.

use glam::{IVec3, Vec3, vec3};

use super::{
    surface::{Surface, Surfaces},
    torches::Post,
    works::Works,
};
use crate::{Bond, Bounds, Occupant, Paving, STOREY, Side, Staircase, TILE, Tile, WALL};

const WIDTH: f32 = TILE - WALL;
const HEIGHT: f32 = STOREY - WALL;
const PILASTER: Vec3 = vec3(0.55, 2.25, 0.12);
const RIB: Vec3 = vec3(WIDTH, HEIGHT - PILASTER.y, 0.45);

const BROKEN: f32 = 0.1;
const UNPAVED: f32 = 0.1;
const RIBBED: f32 = 0.6;
const ORNAMENTED: f32 = 0.13;

/// Each with its height above the floor, and its size.
const ORNAMENTS: [(Tile, f32, Vec3); 5] = [
    (Tile::Niche, 0.0, vec3(1.5, 2.3, 0.16)),
    (Tile::Niche, 0.0, vec3(1.3, 2.0, 0.16)),
    (Tile::Mask, 1.2, vec3(0.7, 1.0, 0.18)),
    (Tile::Ear, 1.1, vec3(0.8, 1.15, 0.16)),
    (Tile::Chains, 0.7, vec3(1.0, 1.3, 0.12)),
];
/// How far up a flight its rib stands: high enough for a torch on it to clear the flight's box.
const STAIR_RIB: f32 = 0.75;
const STAIR_EMBLEM: Vec3 = vec3(1.4, 2.0, 0.3);

impl Works<'_> {
    pub fn furnish_passages(&mut self) {
        let plan = self.plan;
        for (space, cells) in plan.spaces.iter().enumerate().skip(plan.rooms.len()) {
            let bond = self.pick(&[Bond::Coursed, Bond::Ashlar, Bond::Banded]);
            for &cell in &cells.cells {
                self.surface_passage(cell, bond);
                if plan.occupant(cell) == Occupant::Corridor {
                    self.furnish_corridor(space, cell);
                }
            }
            for flight in plan
                .staircases
                .iter()
                .filter(|flight| cells.cells.contains(&flight.foot))
            {
                self.furnish_staircase(space, flight);
            }
        }
    }

    fn surface_passage(&mut self, cell: IVec3, bond: Bond) {
        let mut surfaces = Surfaces {
            wall: Surface::whole(Tile::Wall(bond)),
            ..Surfaces::PLAIN
        };
        if self.happens(UNPAVED) {
            surfaces.floor.tile = Tile::Floor(Paving::Dirt);
        }
        for surface in [&mut surfaces.floor, &mut surfaces.wall, &mut surfaces.roof] {
            surface.is_broken = self.happens(BROKEN);
        }
        self.surfaces.insert(cell.to_array(), surfaces);
    }

    fn furnish_corridor(&mut self, space: usize, cell: IVec3) {
        let floor = self.plan.site.floor(cell);
        for side in Side::ALL {
            let toward = side.step().as_vec3();
            match self.plan.occupant(cell + side.step()) {
                Occupant::Corridor => {
                    if matches!(side, Side::East | Side::South) && self.happens(RIBBED) {
                        self.rib(space, floor + toward * TILE / 2.0, HEIGHT, side);
                    }
                }
                Occupant::Staircase(_) => {}
                Occupant::Rock | Occupant::Room(_) => {
                    let (tile, height, size) = self.pick(&ORNAMENTS);
                    let heel = floor + toward * WIDTH / 2.0 + Vec3::Y * height;
                    let bounds = Bounds::against(heel, size, side.opposite());
                    if self.happens(ORNAMENTED) && !self.is_in_a_doorway(&bounds) {
                        self.add(space, tile, bounds, side.opposite());
                    }
                }
            }
        }
    }

    /// An arch on two pilasters, across a passage that runs toward `along`.
    fn rib(&mut self, space: usize, floor: Vec3, height: f32, along: Side) {
        let pilaster = PILASTER.with_y(height - RIB.y);
        let first = self.pick(&[along.turned(1), along.turned(3)]);
        for side in [first, first.opposite()] {
            let heel = floor + side.step().as_vec3() * WIDTH / 2.0;
            let facing = side.opposite();
            self.add(
                space,
                Tile::Pilaster,
                Bounds::against(heel, pilaster, facing),
                facing,
            );
        }
        self.posts.push(Post::single(self.pieces.len() - 1));
        let arch = Bounds::standing(floor + Vec3::Y * pilaster.y, RIB, along);
        self.add(space, Tile::Arch, arch, along);
    }

    fn furnish_staircase(&mut self, space: usize, flight: &Staircase) {
        let (ramp, climbs) = (flight.ramp(&self.plan.site), flight.climbs);
        let run = climbs.step().as_vec3();
        self.add(space, Tile::Steps, ramp, climbs);
        self.rib(
            space,
            ramp.foot() - run * (TILE + PILASTER.x / 2.0),
            HEIGHT,
            climbs,
        );

        let rise = STOREY * STAIR_RIB - PILASTER.x / 2.0;
        let middle = ramp.foot() + run * 2.0 * TILE * (STAIR_RIB - 0.5) + Vec3::Y * rise;
        self.rib(space, middle, STOREY + HEIGHT - rise, climbs);

        let over_the_foot = ramp.foot() - run * (TILE - WALL / 2.0) + Vec3::Y * (HEIGHT + 0.6);
        let emblem = self.pick(&[Tile::Mask, Tile::Ear]);
        self.add(
            space,
            emblem,
            Bounds::against(over_the_foot, STAIR_EMBLEM, climbs),
            climbs,
        );
    }
}
