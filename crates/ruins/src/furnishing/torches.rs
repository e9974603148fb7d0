//! Hangs torches on columns wherever there is room, and lights a few that are well apart.

use glam::{Vec3, vec3};

use super::{Torch, works::Works};
use crate::{Bounds, Side, Tile};

/// A torch with its flame.
const SCONCE: Vec3 = vec3(0.24, 0.95, 0.45);
/// From the foot of a column to the foot of its sconce.
const HEIGHT: f32 = 1.45;
/// Up and out, from the heel of a sconce.
const FLAME: (f32, f32) = (0.62, 0.3);
const ROOT_DEPTH: f32 = 0.4;
const MOST_LIT_IN_A_ROOM: usize = 3;
/// Square metres of a room's floor to each lit torch.
const FLOOR_PER_FLAME: f32 = 36.0;
/// The least distance between flames in a passage.
const PASSAGE_SPACING: f32 = 11.0;
/// The chance that a passage's rib has a torch that is not lit.
const SPENT: f32 = 0.25;

/// A column or pilaster whose group carries torches.
#[derive(Clone, Copy)]
pub(super) struct Post {
    /// An index into the pieces.
    pub piece: usize,
    /// The side that it faces, and then the one opposite.
    pub sides: usize,
}

impl Post {
    pub fn single(piece: usize) -> Self {
        Self { piece, sides: 1 }
    }
}

#[derive(Clone, Copy)]
struct Sconce {
    torch: Torch,
    bounds: Bounds,
    facing: Side,
    group: Option<usize>,
}

impl Works<'_> {
    pub fn hang_torches(&mut self) -> Vec<Torch> {
        let mut torches = Vec::new();
        for space in 0..self.plan.spaces.len() {
            let mut sconces = self.sconces(space);
            if self.is_room(space) {
                self.light_room(space, &mut sconces);
            } else {
                self.light_passage(&mut sconces);
            }
            for sconce in sconces {
                self.add(space, Tile::Sconce, sconce.bounds, sconce.facing)
                    .group = sconce.group;
                torches.push(sconce.torch);
            }
        }
        torches
    }

    fn sconces(&self, space: usize) -> Vec<Sconce> {
        let mut sconces: Vec<Sconce> = Vec::new();
        for post in &self.posts {
            let column = &self.pieces[post.piece];
            if column.space != space {
                continue;
            }
            // The far side of a pilaster is in the wall.
            let sides = if column.tile == Tile::Pilaster {
                1
            } else {
                post.sides
            };
            for facing in [column.facing, column.facing.opposite()]
                .into_iter()
                .take(sides)
            {
                let outward = facing.step().as_vec3();
                let face = column.bounds.foot() + outward * column.bounds.size() / 2.0;
                let heel = face + Vec3::Y * HEIGHT;
                let bounds = Bounds::against(heel, SCONCE, facing);
                let mut taken = (self.pieces.iter().map(|piece| piece.bounds))
                    .chain(sconces.iter().map(|sconce| sconce.bounds));
                if !taken.any(|other| other.cuts(&bounds)) {
                    let torch = Torch {
                        space,
                        root: heel + Vec3::Y * 0.2 - outward * ROOT_DEPTH,
                        flame: heel + Vec3::Y * FLAME.0 + outward * FLAME.1,
                        lit: false,
                    };
                    sconces.push(Sconce {
                        torch,
                        bounds,
                        facing,
                        group: column.group,
                    });
                }
            }
        }
        sconces
    }

    /// The first, and then each that is farthest from those before. The gate's own always burn.
    fn light_room(&mut self, room: usize, sconces: &mut [Sconce]) {
        let air = self.air(room);
        let (mut inside, outside): (Vec<_>, Vec<_>) =
            (sconces.iter_mut().map(|sconce| &mut sconce.torch))
                .partition(|torch| air.holds(torch.flame));
        outside.into_iter().for_each(|torch| torch.lit = true);
        let count = self
            .about(air.size().x * air.size().z / FLOOR_PER_FLAME)
            .clamp(1, MOST_LIT_IN_A_ROOM);
        let mut flames: Vec<Vec3> = Vec::new();
        for _ in 0..count {
            let darkness = |torch: &Torch| nearest(&flames, torch.flame);
            let darkest =
                (inside.iter_mut().rev()).max_by(|a, b| darkness(a).total_cmp(&darkness(b)));
            if let Some(torch) = darkest {
                torch.lit = true;
                flames.push(torch.flame);
            }
        }
    }

    /// Those on stairs come first, since a flight in the dark is a fall.
    fn light_passage(&mut self, sconces: &mut Vec<Sconce>) {
        let is_level = |sconce: &Sconce| {
            self.plan
                .corridors
                .contains(&self.plan.site.cell_at(sconce.torch.flame))
        };
        sconces.sort_by_key(is_level);
        let mut flames = Vec::new();
        sconces.retain_mut(|Sconce { torch, .. }| {
            torch.lit = nearest(&flames, torch.flame) >= PASSAGE_SPACING;
            flames.extend(torch.lit.then_some(torch.flame));
            torch.lit || self.happens(SPENT)
        });
    }
}

fn nearest(flames: &[Vec3], point: Vec3) -> f32 {
    flames
        .iter()
        .map(|flame| flame.distance(point))
        .fold(f32::MAX, f32::min)
}
