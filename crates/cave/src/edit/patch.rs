//! A dense copy of the cells around an edit, worked on and then written back.

use glam::IVec3;

use super::{Change, SLICE, STEPS_PER_CELL};
use crate::{CELL, CHUNK, Field, Grid, Material, SOLID, grid::points, material::Coat};

/// The steps from the surface to where density stops changing.
const RAMP: i32 = SOLID as i32;
/// Cells beyond the ramp of an edit's ball, in which tidying looks for rock.
const BORDER: i32 = 2;

#[derive(Clone, Copy)]
pub struct Cell {
    pub density: u8,
    coat: Coat,
    /// Steps from the centre of the edit.
    distance: i32,
    /// False beyond the field.
    editable: bool,
}

impl Cell {
    pub fn is_rock(&self) -> bool {
        self.density >= SOLID
    }

    /// Lowers the density to at most `density`, and says whether that changed it.
    pub fn thin(&mut self, density: u8) -> bool {
        let lowers = self.editable && density < self.density;
        if lowers {
            self.density = density;
        }
        lowers
    }

    /// Turns rock to air.
    pub fn clear(&mut self) {
        self.thin(u8::MAX - self.density);
    }

    fn cut(&mut self, radius: i32) {
        if self.thin(self.beside_hollow(radius)) {
            self.coat = self.coat.cut();
        }
    }

    /// The slices of rock that a hollow of `radius` steps would take from it.
    fn loss(&self, radius: i32) -> i32 {
        let loss = rock_in(self.density) - rock_in(self.beside_hollow(radius));
        if self.editable { loss.max(0) } else { 0 }
    }

    /// Its density in solid rock with a hollow of `radius` steps.
    fn beside_hollow(&self, radius: i32) -> u8 {
        (RAMP + self.distance - radius).clamp(0, u8::MAX.into()) as u8
    }
}

pub struct Patch {
    origin: IVec3,
    before: Grid<u8>,
    pub cells: Grid<Cell>,
}

impl Patch {
    /// The cells that a ball can change, given in steps, or `None` if it misses the field.
    pub fn around(field: &Field, centre: IVec3, radius: i32) -> Option<Self> {
        let middle = centre.div_euclid(IVec3::splat(STEPS_PER_CELL));
        let reach = (radius + RAMP) / STEPS_PER_CELL + 1;
        let min = (middle - reach + 1).max(field.first_cell());
        let max = (middle + reach).min(field.last_cell());
        if radius == 0 || min.cmpgt(max).any() {
            return None;
        }
        Some(Self::covering(field, min - BORDER, max + BORDER, centre))
    }

    /// The cells from `origin` to `max`, with their distances from `centre`, which is in steps.
    pub fn covering(field: &Field, origin: IVec3, max: IVec3, centre: IVec3) -> Self {
        let before = field.densities(origin, (max - origin + 1).as_uvec3());
        let cells = Grid::from_fn(before.size(), |at| {
            let cell = origin + at.as_ivec3();
            let offset = (cell * STEPS_PER_CELL - centre).as_i64vec3();
            Cell {
                density: before[at],
                coat: field.coat(cell),
                distance: offset.length_squared().isqrt() as i32,
                editable: cell.clamp(field.first_cell(), field.last_cell()) == cell,
            }
        });
        Self {
            origin,
            before,
            cells,
        }
    }

    /// Turns a cell of rock, given by its place in the field, to air.
    pub fn clear(&mut self, cell: IVec3) {
        self.cells[(cell - self.origin).as_uvec3()].clear();
    }

    /// The cells of the field that were rock and are now air.
    pub fn opened(&self) -> Vec<IVec3> {
        let size = self.cells.size().as_ivec3();
        let cells = self.before.as_slice().iter().zip(self.cells.as_slice());
        let opened = (0..)
            .zip(cells)
            .filter(|(_, (old, new))| **old >= SOLID && !new.is_rock());
        let place = |i: i32| IVec3::new(i / size.z / size.y, i / size.z % size.y, i % size.z);
        opened.map(|(i, _)| self.origin + place(i)).collect()
    }

    /// Grows a hollow until it has taken `slices` of rock, or its radius is `most`.
    pub fn take(&mut self, slices: i32, most: i32) {
        let taken = |radius: i32| -> i32 {
            let cells = self.cells.as_slice().iter();
            cells.map(|cell| cell.loss(radius)).sum()
        };
        let radii: Vec<_> = (1..most).collect();
        let radius = radii.partition_point(|&radius| taken(radius) < slices) as i32;
        // One step of radius is a tenth of a stroke in hard rock, so only some cells take the last.
        let mut wanted = slices - taken(radius);
        for cell in self.cells.as_mut_slice() {
            let reach = radius + i32::from(wanted > 0);
            wanted -= cell.loss(reach) - cell.loss(radius);
            cell.cut(reach);
        }
    }

    pub fn hollow(&mut self, radius: i32) {
        for cell in self.cells.as_mut_slice() {
            cell.cut(radius);
        }
    }

    pub fn fill(&mut self, radius: i32, material: Material) {
        for cell in self.cells.as_mut_slice() {
            let density = u8::MAX - cell.beside_hollow(radius);
            if density > cell.density {
                if !cell.is_rock() {
                    cell.coat = Coat::weathered(material);
                }
                cell.density = density;
            }
        }
    }

    /// Writes the changed cells into `field`.
    pub fn commit(self, field: &mut Field) -> Change {
        let (mut min, mut max, mut slices) = (IVec3::MAX, IVec3::MIN, 0);
        let (mut chunks, mut ore) = (Vec::new(), 0.0);
        let chunk = |cell: IVec3| cell.div_euclid(IVec3::splat(CHUNK));
        for at in points(IVec3::ZERO, self.cells.size().as_ivec3() - 1) {
            let (old, new) = (
                self.before[at.as_uvec3()],
                self.cells[at.as_uvec3()].density,
            );
            if old == new {
                continue;
            }
            let cell = self.origin + at;
            (min, max) = (min.min(cell), max.max(cell));
            slices += i64::from(rock_in(new) - rock_in(old));
            if old >= SOLID && new < SOLID && field.material(cell) == Material::Ore {
                ore += CELL * CELL * CELL;
            }
            // A chunk's mesh reads one sample before its cells, and two after them.
            for reader in points(chunk(cell - 2), chunk(cell + 1)) {
                if let Err(place) = chunks.binary_search(&reader.to_array()) {
                    chunks.insert(place, reader.to_array());
                }
            }
        }
        if chunks.is_empty() {
            return Change::default();
        }
        field.write(min, max, |cell| {
            let cell = self.cells.get(cell - self.origin)?;
            Some((cell.density, cell.coat))
        });
        Change {
            min,
            max,
            fallen: Vec::new(),
            chunks: chunks.into_iter().map(IVec3::from).collect(),
            volume: slices as f32 * SLICE,
            ore,
        }
    }
}

/// The cubic metres of rock among some samples.
pub fn volume_of(densities: &[u8]) -> f32 {
    densities.iter().copied().map(rock_in).sum::<i32>() as f32 * SLICE
}

/// The slices of rock in the cell-sized box around a sample, if the surface there is flat.
fn rock_in(density: u8) -> i32 {
    (i32::from(density) - RAMP + STEPS_PER_CELL / 2).clamp(0, STEPS_PER_CELL)
}
