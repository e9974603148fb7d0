//! A node of the graph: one connected piece of the air in one block.

use glam::{I8Vec3, IVec3, UVec3, Vec3};
use underhush_cave::{CELL, CHUNK, Field, Grid, SOLID, points};

use super::cells::{BLOCK, Cells};
use crate::{Surfaces, bands::Spectrum};

/// A block's coordinates and the number of a piece in it, 16 bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(u64);

impl NodeId {
    pub(super) fn new(block: IVec3, piece: u16) -> Self {
        let [x, y, z] = block.to_array().map(|along| u64::from(along as u16));
        Self(x << 48 | y << 32 | z << 16 | u64::from(piece))
    }

    pub(super) fn block(self) -> IVec3 {
        IVec3::from([48, 32, 16].map(|shift| i32::from((self.0 >> shift) as i16)))
    }
}

/// The rock that bounds some air.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lining {
    /// Square metres.
    pub area: f32,
    /// The area that would absorb as much if it reflected nothing.
    pub absorbing: Spectrum,
}

impl Lining {
    /// Adds a share of another.
    pub fn add(&mut self, other: Self, share: f32) {
        self.area += other.area * share;
        self.absorbing += other.absorbing * share;
    }
}

/// An air cell beside rock, from which to look for air on the far side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bore {
    pub cell: IVec3,
    /// Toward the rock, at any scale.
    pub inward: I8Vec3,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Node {
    /// A point in the open near the middle.
    pub centre: Vec3,
    pub lining: Lining,
    pub(super) bores: Vec<Bore>,
    origin: IVec3,
    cells: Cells,
}

impl Node {
    /// The nodes of a block, in the order of their piece numbers.
    pub(super) fn split(field: &Field, surfaces: &Surfaces, block: IVec3) -> Vec<Self> {
        let origin = block * BLOCK;
        let chunk = origin.div_euclid(IVec3::splat(CHUNK));
        if field.uniform(chunk).is_some_and(|density| density >= SOLID) {
            return Vec::new();
        }
        let patch = Patch::read(field, origin);
        if patch.0.as_slice().iter().all(|&density| density >= SOLID) {
            return Vec::new();
        }
        let mut air = Cells::default();
        points(IVec3::ZERO, IVec3::splat(BLOCK - 1))
            .filter(|&cell| !patch.is_rock(cell))
            .for_each(|cell| air.insert(cell));
        let node = |cells: Cells| {
            let mut node = Self {
                centre: position(origin + patch.middle(cells)),
                lining: Lining::default(),
                bores: Vec::new(),
                origin,
                cells,
            };
            for cell in cells.iter() {
                node.survey(field, surfaces, &patch, cell);
            }
            node
        };
        air.pieces().map(node).collect()
    }

    pub(super) fn contains(&self, cell: IVec3) -> bool {
        self.cells.contains(cell - self.origin)
    }

    /// The cells of this node and of the one that is `step` away, which share a face and lie
    /// nearest to the line between their centres.
    pub(super) fn doorway(&self, other: &Self, step: IVec3) -> Option<[IVec3; 2]> {
        let last = IVec3::splat(BLOCK - 1);
        let face = |sign: IVec3| self.origin + sign.max(IVec3::ZERO) * last;
        let detour = |&cell: &IVec3| {
            let at = position(cell);
            at.distance(self.centre) + at.distance(other.centre)
        };
        points(face(step), face(step + (1 - step.abs())))
            .filter(|&cell| self.contains(cell) && other.contains(cell + step))
            .min_by(|a, b| detour(a).total_cmp(&detour(b)))
            .map(|cell| [cell, cell + step])
    }

    /// The points of a way through air from one of the node's cells to another.
    pub fn thread(&self, field: &Field, from: Vec3, to: Vec3) -> Vec<Vec3> {
        if field.sees(from, to) {
            return vec![from, to];
        }
        let [from, to] = [from, to].map(|point| nearest_cell(point) - self.origin);
        let walk = self.cells.walk(from, to).into_iter();
        walk.map(|cell| position(self.origin + cell)).collect()
    }

    /// Notes the rock beside one cell.
    fn survey(&mut self, field: &Field, surfaces: &Surfaces, patch: &Patch, cell: IVec3) {
        let rock = SIDES.into_iter().filter(|&side| patch.is_rock(cell + side));
        let Some(first) = rock.clone().next() else {
            return;
        };
        // A slope shows two or three faces of a cell, and has less area than they do.
        let area = (rock.clone().count() as f32).sqrt() * CELL * CELL;
        let material = field.material(self.origin + cell + first);
        self.lining.area += area;
        self.lining.absorbing += surfaces.absorption(material) * area;

        let mut bore = |inward: IVec3| {
            self.bores.push(Bore {
                cell: self.origin + cell,
                inward: inward.as_i8vec3(),
            });
        };
        let rise = IVec3::AXES.map(|axis| patch.density(cell + axis) - patch.density(cell - axis));
        let inward = IVec3::from(rise) / 2;
        if inward.abs().max_element() >= CLEAR_RISE {
            bore(inward);
        } else {
            rock.clone().for_each(&mut bore);
        }
        // Air that touches only by an edge or a corner may still be a hole that sound gets through.
        if rock.count() > 1 {
            points(IVec3::NEG_ONE, IVec3::ONE)
                .filter(|&step| patch.is_pinch(cell, step))
                .for_each(bore);
        }
    }
}

/// The least rise in density over a cell that tells which way the rock lies.
const CLEAR_RISE: i32 = 16;

const SIDES: [IVec3; 6] = [
    IVec3::NEG_Y,
    IVec3::Y,
    IVec3::NEG_X,
    IVec3::X,
    IVec3::NEG_Z,
    IVec3::Z,
];

pub(crate) fn position(cell: IVec3) -> Vec3 {
    cell.as_vec3() * CELL
}

pub(crate) fn nearest_cell(point: Vec3) -> IVec3 {
    (point / CELL).round().as_ivec3()
}

/// The densities of a block and of the cells around it.
struct Patch(Grid<u8>);

impl Patch {
    fn read(field: &Field, origin: IVec3) -> Self {
        Self(field.densities(origin - 1, UVec3::splat(BLOCK as u32 + 2)))
    }

    fn density(&self, cell: IVec3) -> i32 {
        self.0[(cell + 1).as_uvec3()].into()
    }

    fn is_rock(&self, cell: IVec3) -> bool {
        self.density(cell) >= SOLID.into()
    }

    /// Whether there is air a diagonal `step` away, with rock at every face that leads to it.
    fn is_pinch(&self, cell: IVec3, step: IVec3) -> bool {
        let mut faces = IVec3::AXES.iter().map(|axis| axis * step);
        step.length_squared() > 1
            && !self.is_rock(cell + step)
            && faces.all(|face| face == IVec3::ZERO || self.is_rock(cell + face))
    }

    /// The cell nearest to the mean of `cells`, with a preference for those clear of rock.
    fn middle(&self, cells: Cells) -> IVec3 {
        const DENSITY_PER_SQUARE_CELL: f32 = 24.0;
        let (sum, count) = cells.iter().fold((IVec3::ZERO, 0.0), |(sum, count), cell| {
            (sum + cell, count + 1.0)
        });
        let mean = sum.as_vec3() / count;
        let scored = cells.iter().map(|cell| {
            let crowding = self.density(cell) as f32 / DENSITY_PER_SQUARE_CELL;
            (cell.as_vec3().distance_squared(mean) + crowding, cell)
        });
        let best = scored.min_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or(IVec3::ZERO, |(_, cell)| cell)
    }
}
