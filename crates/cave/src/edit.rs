//! Digging and building, as small integer operations that give the same field everywhere.

mod fall;
mod patch;
mod tidy;

use glam::{IVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::{CELL, Field, Hit, Material, generate::Recipe, loose::Fragment};
use patch::Patch;
pub(crate) use patch::volume_of;

/// Edits measure in steps of 1/128 m, over which density changes by one level.
const STEPS_PER_METRE: f32 = 128.0;
const STEPS_PER_CELL: i32 = (STEPS_PER_METRE * CELL) as i32;
/// Volumes are counted in slices of a cell one step thick. This is one, in cubic metres.
const SLICE: f32 = CELL * CELL / STEPS_PER_METRE;

/// The limestone that one blow takes, in cubic metres.
const STROKE_VOLUME: f32 = 0.22;
/// How deep that goes into a flat wall.
const STROKE_DEPTH: f32 = 0.25;
/// The usual radius of a blow's hollow, and so half the width of a tunnel, in any rock.
const BORE: f32 = 0.65;
/// How far the hollow may grow in search of its volume.
const STROKE_RADIUS: f32 = 0.9;
/// Half of such a ball holds two strokes' rock.
const CLAY_RADIUS: f32 = 0.6;

/// The work of an edit goes with the cube of its radius, so one from a peer is held to this.
const SANE_RADIUS: f32 = 4.0;
/// How many cells beyond the largest cave its centre may lie: farther than it can reach.
const SANE_MARGIN: i32 = 16;

/// A ball of rock taken away or added. It holds only integers, so every machine that applies the
/// same edits in the same order has the same field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    centre: IVec3,
    radius: u16,
    action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Action {
    /// The ball grows from nothing until it has taken this much rock, or reaches its radius.
    Stroke {
        slices: u16,
    },
    Hollow,
    Fill(Material),
}

/// What an edit did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    /// The low corner of the changed cells.
    pub min: IVec3,
    /// Their high corner, inclusive.
    pub max: IVec3,
    /// The pieces that were cut loose. They have left the field, and the rest of the change covers them.
    pub fallen: Vec<Fragment>,
    /// The chunks whose meshes read a changed cell, sorted; empty if nothing changed.
    pub chunks: Vec<IVec3>,
    /// Cubic metres of rock gained (positive) or lost (negative).
    pub volume: f32,
    /// Cubic metres of ore taken, in whole cells: clay pressed onto a vein yields no more.
    pub ore: f32,
}

impl Change {
    /// Joins a list of changes, merged with one of them if a box round both is no larger than the two apart.
    pub fn add_to(&self, changes: &mut Vec<Change>) {
        /// Whatever follows a change reads about this many cells round it.
        const MARGIN: i32 = 4;

        let room = |min: IVec3, max: IVec3| (max - min + 2 * MARGIN).as_i64vec3().element_product();
        let near = changes.iter_mut().find(|other| {
            room(self.min.min(other.min), self.max.max(other.max))
                <= room(self.min, self.max) + room(other.min, other.max)
        });
        match near {
            Some(near) => near.merge(self),
            None if self.chunks.is_empty() => {}
            None => changes.push(self.clone()),
        }
    }

    /// Grows to cover `other` too, and adds its volumes. An empty change covers nothing.
    pub fn merge(&mut self, other: &Change) {
        if other.chunks.is_empty() {
            return;
        }
        (self.min, self.max) = if self.chunks.is_empty() {
            (other.min, other.max)
        } else {
            (self.min.min(other.min), self.max.max(other.max))
        };
        self.fallen.extend_from_slice(&other.fallen);
        self.chunks.extend(&other.chunks);
        self.chunks.sort_by_key(IVec3::to_array);
        self.chunks.dedup();
        self.volume += other.volume;
        self.ore += other.ore;
    }
}

impl Edit {
    /// One blow of a pick, swung along `aim`. It takes the same volume from a flat wall as from the
    /// end of a tunnel, divided by the hardness of what was hit, and clears any crumbs it cuts loose.
    pub fn stroke(hit: &Hit, aim: Vec3) -> Self {
        // Halfway to the normal, so that a glancing blow still bites where it lands.
        let outward = (hit.normal - aim.normalize_or_zero()).normalize_or(hit.normal);
        let hardness = hit.material.hardness();
        let slices = (STROKE_VOLUME / hardness / SLICE) as u16;
        // The volume of a shallow cap goes with the square of its depth.
        let centre = hit.point + outward * (BORE - STROKE_DEPTH / hardness.sqrt());
        Self::ball(centre, STROKE_RADIUS, Action::Stroke { slices })
    }

    /// A lump of clay pressed onto a surface.
    pub fn clay(hit: &Hit) -> Self {
        Self::fill(hit.point, CLAY_RADIUS, Material::Clay)
    }

    /// Turns a ball into air, however hard its rock.
    pub fn hollow(centre: Vec3, radius: f32) -> Self {
        Self::ball(centre, radius, Action::Hollow)
    }

    /// Fills the air in a ball with `material`. Rock that is already there stays as it is.
    pub fn fill(centre: Vec3, radius: f32, material: Material) -> Self {
        Self::ball(centre, radius, Action::Fill(material))
    }

    /// The middle of the ball.
    pub fn centre(&self) -> Vec3 {
        self.centre.as_vec3() / STEPS_PER_METRE
    }

    /// The radius of the ball. A stroke usually stops short of it.
    pub fn radius(&self) -> f32 {
        f32::from(self.radius) / STEPS_PER_METRE
    }

    /// Whether it builds rather than digs.
    pub fn adds_rock(&self) -> bool {
        matches!(self.action, Action::Fill(_))
    }

    /// Whether one from a peer is safe and quick to apply: its radius is at most 4 m, and its
    /// centre is within 8 m of the largest cave.
    pub fn is_sane(&self) -> bool {
        let min = IVec3::splat(-SANE_MARGIN) * STEPS_PER_CELL;
        let max = (Recipe::MAX_SIZE.as_ivec3() + SANE_MARGIN) * STEPS_PER_CELL;
        self.radius() <= SANE_RADIUS && self.centre.clamp(min, max) == self.centre
    }

    fn ball(centre: Vec3, radius: f32, action: Action) -> Self {
        Self {
            centre: (centre * STEPS_PER_METRE).round().as_ivec3(),
            radius: (radius * STEPS_PER_METRE).round() as u16,
            action,
        }
    }
}

impl Field {
    /// Makes an edit, and removes any rock that it cuts [loose](crate::loose). Snapshots taken
    /// earlier keep the old rock.
    pub fn apply(&mut self, edit: &Edit) -> Change {
        let radius = i32::from(edit.radius);
        let Some(mut patch) = Patch::around(self, edit.centre, radius) else {
            return Change::default();
        };
        match edit.action {
            Action::Stroke { slices } => {
                patch.take(slices.into(), radius);
                tidy::clear_crumbs(&mut patch);
                tidy::clear_haze(&mut patch);
            }
            Action::Hollow => patch.hollow(radius),
            Action::Fill(material) => patch.fill(radius, material),
        }
        let opened = patch.opened();
        let mut change = patch.commit(self);
        fall::drop_loose(self, &opened, &mut change);
        change
    }
}
