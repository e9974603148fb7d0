//! Building a field from upright runs of cells, without ever holding the rock between them.

use glam::{IVec2, IVec3, UVec3, Vec3Swizzles};

use super::{
    Field,
    brick::{BRICK, CoatBrick, DensityBrick},
    dense::quantize,
    tree::{Node, Tree},
};
use crate::{Material, grid::points, material::Coat};

impl Field {
    /// Solid `bedrock`, but for the run that `column` gives at each x and z: the y of its first
    /// cell, its cells, and how to read a density from 0 to 1 and a material from one.
    pub(crate) fn from_columns<'a, T: 'a, R: Fn(&T) -> (f32, Material)>(
        size: UVec3,
        bedrock: Material,
        column: impl Fn(IVec2) -> Option<(i32, &'a [T], R)> + Sync,
    ) -> Self {
        let last = size.as_ivec3() - 1;
        let densities = Tree::new(IVec3::NEG_ONE, last, u8::MAX, |origin| {
            gather(origin, u8::MAX, &column, |(density, _)| quantize(density))
                .map_or(Node::Uniform(u8::MAX), |brick| DensityBrick::node(&brick))
        });
        let (plain, deep) = (Coat::default(), Coat::weathered(bedrock));
        let coats = Tree::new(IVec3::ZERO, last, plain.0, |origin| {
            let mut brick = gather(origin, deep, &column, |(_, rock)| Coat::weathered(rock));
            // What lies beyond a field is limestone, even in a brick that is partly within it.
            if (origin + BRICK - 1).cmpgt(last).any() {
                let coats = brick.get_or_insert([[[deep; _]; _]; _]);
                for at in points(IVec3::ZERO, IVec3::splat(BRICK - 1)) {
                    if (origin + at).cmpgt(last).any() {
                        coats[at.x as usize][at.y as usize][at.z as usize] = plain;
                    }
                }
            }
            brick.map_or(Node::Uniform(deep.0), |brick| CoatBrick::node(&brick))
        });
        Self {
            size,
            open: None,
            densities,
            coats,
        }
    }
}

/// The cube of values at `origin`, or `None` if no run reaches it.
fn gather<'a, T: 'a, R: Fn(&T) -> (f32, Material), V: Copy, const N: usize>(
    origin: IVec3,
    blank: V,
    column: impl Fn(IVec2) -> Option<(i32, &'a [T], R)>,
    value: impl Fn((f32, Material)) -> V,
) -> Option<[[[V; N]; N]; N]> {
    let mut cube = None;
    for (x, z) in (0..N).flat_map(|x| (0..N).map(move |z| (x, z))) {
        let Some((first, cells, read)) = column(origin.xz() + IVec2::new(x as i32, z as i32))
        else {
            continue;
        };
        for y in first.max(origin.y)..(first + cells.len() as i32).min(origin.y + N as i32) {
            let cube = cube.get_or_insert([[[blank; N]; N]; N]);
            cube[x][(y - origin.y) as usize][z] = value(read(&cells[(y - first) as usize]));
        }
    }
    cube
}
