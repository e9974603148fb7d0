//! Arches, plinths and doors, and the gate's front toward the cave.

use glam::{Vec3, vec3};

use super::{Door, torches::Post, works::Works};
use crate::{Bounds, Doorway, OPENING, Side, Tile, WALL};

const KEEPS_ITS_DOOR: f32 = 0.62;
/// From the room's face of the wall to its door, which leaves room for the leaves behind it.
const DOOR_SETBACK: f32 = 0.3;
const PLINTH: Vec3 = vec3(OPENING.x + 0.8, 0.5, 0.18);
const ARCH: Vec3 = vec3(OPENING.x + 0.7, 2.5, 0.14);
/// More of the outer wall is faced than the cave lays bare, so its edges run under the rock.
const FORECOURT: Vec3 = vec3(9.0, 5.5, 1.0);

/// What is on the gate's front: how far to each side and how high up, and its size.
const FRONT: [(Tile, &[f32], f32, Vec3); 4] = [
    (Tile::Pilaster, &[-1.9, 1.9], 0.0, vec3(0.8, 4.0, 0.25)),
    (Tile::Mask, &[-2.9, 2.9], 1.1, vec3(0.95, 1.35, 0.26)),
    (Tile::Ear, &[0.0], 3.05, vec3(1.0, 1.35, 0.3)),
    (Tile::Flowstone, &[-3.9, 3.8], 0.0, vec3(1.3, 4.5, 0.35)),
];

impl Works<'_> {
    pub fn frame_doorways(&mut self) -> Vec<Door> {
        let plan = self.plan;
        let mut doors = Vec::new();
        for (index, doorway) in plan.doorways.iter().enumerate() {
            let &Doorway {
                cell,
                side,
                room,
                beyond,
            } = doorway;
            let sill = plan.site.opening(cell, side, OPENING).foot();
            let far_cell = beyond.map_or(cell, |_| cell + side.step());
            for (space, cell, facing) in [
                (room, cell, side.opposite()),
                (beyond.unwrap_or(room), far_cell, side),
            ] {
                let bond = self.surfaces_of(cell).wall.bond();
                let heel = sill + facing.step().as_vec3() * WALL / 2.0;
                self.add(
                    space,
                    Tile::DoorPlinth(bond),
                    Bounds::against(heel, PLINTH, facing),
                    facing,
                );
                let arch = Bounds::against(heel + Vec3::Y * PLINTH.y, ARCH, facing);
                self.add(space, Tile::DoorArch(bond), arch, facing);
            }
            // The gate stands open: its front is drawn with the entrance, which a door would hide.
            let Some(beyond) = beyond else { continue };
            let is_guarded = [room, beyond]
                .iter()
                .any(|space| [plan.shrine, plan.vault].contains(space));
            if self.happens(KEEPS_ITS_DOOR) || is_guarded {
                doors.push(Door {
                    doorway: index,
                    at: sill - side.step().as_vec3() * (WALL / 2.0 - DOOR_SETBACK),
                    opens: side,
                });
            }
        }
        self.dress_gate();
        doors
    }

    /// The air before the gate's front, and the way from there into the wall.
    pub fn forecourt(&self) -> (Bounds, Side) {
        let outward = self.plan.site.gate.1;
        (
            Bounds::against(self.gate_sill(), FORECOURT, outward),
            outward.opposite(),
        )
    }

    /// On the cave's side.
    fn gate_sill(&self) -> Vec3 {
        let (cell, outward) = self.plan.site.gate;
        self.plan.site.opening(cell, outward, OPENING).foot()
            + outward.step().as_vec3() * WALL / 2.0
    }

    fn dress_gate(&mut self) {
        let (sill, outward) = (self.gate_sill(), self.plan.site.gate.1);
        for (tile, offsets, height, size) in FRONT {
            for &offset in offsets {
                let heel = sill + outward.turned(1).step().as_vec3() * offset + Vec3::Y * height;
                self.add(
                    self.plan.entrance,
                    tile,
                    Bounds::against(heel, size, outward),
                    outward,
                );
                if tile.bears_torches() {
                    self.posts.push(Post::single(self.pieces.len() - 1));
                }
            }
        }
    }
}
