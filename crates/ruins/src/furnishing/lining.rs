//! Covers every face between air and rock with a floor, wall or roof.

use glam::Vec3;

use super::{
    surface::{Surface, Surfaces},
    works::Works,
};
use crate::{Bounds, Hollow, HollowKind, OPENING, STOREY, Side, TILE, Tile, WALL, grid::CELL};

/// How deep the tiles go into the rock.
const SKIN: f32 = 0.3;
const SKIRTING: f32 = 0.5;

struct Panel {
    space: usize,
    surface: Surface,
    bounds: Bounds,
}

impl Works<'_> {
    pub fn line(&mut self) {
        let site = &self.plan.site;
        // The upper half of a flight runs on through the wall at its head.
        let ramps = self.plan.staircases.iter().map(|flight| {
            Bounds::against(
                flight.ramp(site).foot(),
                CELL.with_x(TILE - WALL),
                flight.climbs,
            )
        });
        let open: Vec<_> = self
            .hollows
            .iter()
            .map(|hollow| hollow.bounds)
            .chain(ramps)
            .collect();
        let mut panels = Vec::new();
        let mut keep_on_rock = |candidates: Vec<Panel>, around: Bounds| {
            let reach = around.widened(Vec3::splat(SKIN));
            let near: Vec<_> = open.iter().filter(|hole| hole.cuts(&reach)).collect();
            for panel in candidates {
                let left = near.iter().fold(vec![panel.bounds], |parts, hole| {
                    parts
                        .into_iter()
                        .flat_map(|part| part.without(hole))
                        .collect()
                });
                panels.extend(left.into_iter().map(|bounds| Panel { bounds, ..panel }));
            }
        };
        for hollow in &self.hollows {
            keep_on_rock(self.panels(hollow), hollow.bounds);
        }
        let (forecourt, inward) = self.forecourt();
        let bond = self.surfaces_of(site.gate.0).wall.bond();
        let front = self.wall(
            self.plan.entrance,
            forecourt,
            inward,
            Surface::whole(Tile::Wall(bond)),
        );
        keep_on_rock(front, forecourt);

        for Panel {
            space,
            surface,
            bounds,
        } in joined(panels)
        {
            let piece = self.add(space, surface.tile, bounds, surface.facing);
            (piece.is_broken, piece.group) = (surface.is_broken, surface.group);
        }
    }

    /// All that would line a hollow if there were rock on every side of it.
    fn panels(&self, hollow: &Hollow) -> Vec<Panel> {
        if hollow.kind == HollowKind::Doorway {
            return self.reveal(hollow.bounds);
        }
        let (site, space) = (&self.plan.site, hollow.space);
        let parts: Vec<_> = match hollow.kind {
            HollowKind::Room => (self.plan.rooms[space].cells())
                .filter_map(|cell| {
                    hollow
                        .bounds
                        .within(&Bounds::standing(site.floor(cell), CELL, Side::North))
                })
                .collect(),
            _ => vec![hollow.bounds],
        };
        let mut panels = Vec::new();
        for air in parts {
            let surfaces = self.surfaces_of(site.cell_at(air.middle()));
            if hollow.kind != HollowKind::Stairwell {
                panels.push(Panel::behind(space, air, Vec3::NEG_Y, surfaces.floor));
            }
            panels.push(Panel::behind(space, air, Vec3::Y, surfaces.roof));
            panels.extend(
                Side::ALL
                    .into_iter()
                    .flat_map(|side| self.wall(space, air, side, surfaces.wall)),
            );
        }
        panels
    }

    /// The inside of a doorway. A shut door hides it from the room, so it is drawn with the far side.
    fn reveal(&self, air: Bounds) -> Vec<Panel> {
        let site = &self.plan.site;
        let doorways = self.plan.doorways.iter();
        let here =
            doorways.filter(|doorway| site.opening(doorway.cell, doorway.side, OPENING) == air);
        here.flat_map(|doorway| {
            let bond = self.surfaces_of(doorway.cell).wall.bond();
            let jamb = |side: Side| {
                let wall = Surface::whole(Tile::Wall(bond));
                (
                    side.step().as_vec3(),
                    Surface {
                        facing: side.opposite(),
                        ..wall
                    },
                )
            };
            [
                (Vec3::NEG_Y, Surfaces::PLAIN.floor),
                (Vec3::Y, Surfaces::PLAIN.roof),
                jamb(doorway.side.turned(1)),
                jamb(doorway.side.turned(3)),
            ]
            .map(|(toward, surface)| {
                Panel::behind(doorway.beyond.unwrap_or(doorway.room), air, toward, surface)
            })
        })
        .collect()
    }

    /// The wall on one side of some air, in the bands of each storey.
    fn wall(&self, space: usize, air: Bounds, side: Side, surface: Surface) -> Vec<Panel> {
        let bond = surface.bond();
        let bands = [
            (0.0, SKIRTING, Tile::Skirting(bond)),
            (SKIRTING, OPENING.y, surface.tile),
            (OPENING.y, STOREY - WALL, Tile::Cornice(bond)),
            (STOREY - WALL, STOREY, surface.tile),
        ];
        let site = &self.plan.site;
        let storeys = site.cell_at(air.min).y..=site.cell_at(air.max).y;
        let floors = storeys.map(|storey| site.origin.y + storey as f32 * STOREY);
        let facing = side.opposite();
        floors
            .flat_map(|floor| bands.map(|(low, high, tile)| (floor + low, floor + high, tile)))
            .filter_map(|(low, high, tile)| {
                let (min, max) = (air.min.with_y(low), air.max.with_y(high));
                let band = air.within(&Bounds { min, max })?;
                Some(Panel::behind(
                    space,
                    band,
                    side.step().as_vec3(),
                    Surface {
                        tile,
                        facing,
                        ..surface
                    },
                ))
            })
            .collect()
    }
}

impl Panel {
    fn behind(space: usize, air: Bounds, toward: Vec3, surface: Surface) -> Self {
        let bounds = air.skin(toward, SKIN);
        Self {
            space,
            surface,
            bounds,
        }
    }

    /// The axis that its courses run along.
    fn run(&self) -> usize {
        if self.surface.facing.step().x == 0 {
            0
        } else {
            2
        }
    }
}

/// Runs like panels together, so that their blocks are bonded with no upright seam between cells.
fn joined(mut panels: Vec<Panel>) -> Vec<Panel> {
    panels.sort_by_cached_key(|panel| {
        let centimetres = (panel.bounds.min * 100.0).as_ivec3();
        let (along, across) = (centimetres[panel.run()], centimetres[2 - panel.run()]);
        (
            panel.space,
            panel.surface.facing,
            centimetres.y,
            across,
            along,
        )
    });
    panels.dedup_by(|next, panel| {
        let mut sequel = panel.bounds;
        let run = panel.run();
        (sequel.min[run], sequel.max[run]) = (panel.bounds.max[run], next.bounds.max[run]);
        let joins = (next.space, next.surface, next.bounds) == (panel.space, panel.surface, sequel);
        if joins {
            panel.bounds.max = sequel.max;
        }
        joins
    });
    panels
}
