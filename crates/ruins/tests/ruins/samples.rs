//! Sites and catalogues to lay ruins out with, each drawn from a seed.

use glam::{IVec3, Vec3};
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg32;
use underhush_ruins::{Catalogue, Prototype, Role, Side, Site, Socket};

pub fn catalogue() -> Catalogue {
    Catalogue::built_in().unwrap().clone()
}

/// Every size that a cave asks for, with the gate on any storey of any side, clear of the corners.
pub fn site(seed: u64) -> Site {
    let mut dice = Pcg32::seed_from_u64(seed);
    let cells = Site::LEAST + IVec3::from([2, 1, 2].map(|most| dice.random_range(0..=most)));
    let storey = (cells.y - 1).min(dice.random_range(0..6));
    let side = Side::ALL[dice.random_range(0..4)];
    let inside = IVec3::new(dice.random_range(3..11), storey, dice.random_range(3..11));
    let gate = (inside + side.step() * 16).clamp(IVec3::ZERO, cells - 1);
    Site {
        origin: Vec3::new(-20.0, 7.5, 31.0),
        cells,
        gate: (gate, side),
    }
}

/// One room of each role, of any size, with as few sockets as a room may have or one more.
pub fn odd_catalogue(seed: u64) -> Catalogue {
    let mut dice = Pcg32::seed_from_u64(seed);
    let mut catalogue = catalogue();
    let all = &mut catalogue.prototypes;
    all.sort_by_key(|prototype| prototype.role as u8);
    all.dedup_by_key(|prototype| prototype.role);
    for prototype in all {
        reshape(prototype, &mut dice);
    }
    catalogue
}

fn reshape(prototype: &mut Prototype, dice: &mut Pcg32) {
    let widest = if prototype.role == Role::Chamber {
        5
    } else {
        4
    };
    let size = IVec3::from([2..=widest, 1..=2, 2..=widest].map(|it| dice.random_range(it)));
    let mut walls = outer_walls(size);
    walls.shuffle(dice);
    prototype.size = size;
    prototype.reliquary = walls.pop().filter(|_| prototype.role == Role::Shrine);
    prototype.sockets = walls.split_off(walls.len() - dice.random_range(2..=3));
    if prototype.role == Role::Entrance {
        let way_in = prototype.sockets[0];
        let is_way_on = |it: &Socket| it.side != way_in.side && it.cell != way_in.cell;
        prototype.sockets.extend(walls.into_iter().find(is_way_on));
    }
}

fn outer_walls(size: IVec3) -> Vec<Socket> {
    let is_within = |cell: IVec3| cell.clamp(IVec3::ZERO, size - 1) == cell;
    cells(IVec3::ZERO, size - 1)
        .flat_map(|cell| Side::ALL.map(|side| Socket { cell, side }))
        .filter(|socket| !is_within(socket.cell + socket.side.step()))
        .collect()
}

pub fn cells(min: IVec3, max: IVec3) -> impl Iterator<Item = IVec3> {
    (min.x..=max.x).flat_map(move |x| {
        (min.y..=max.y).flat_map(move |y| (min.z..=max.z).map(move |z| IVec3::new(x, y, z)))
    })
}
