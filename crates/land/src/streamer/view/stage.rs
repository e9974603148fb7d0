//! The tiles that are shown, and the seams between them.
//!
//! Tiles of one level meet exactly. Where levels differ, each side shows the cut face of its rock.
//! Both are then closed solids, so no line of sight gets in, however unlike they are.

use rustc_hash::FxHashMap;
use underhush_cave::mesh::ChunkMesh;

use crate::{Piece, Tile, Update, block::Meshes};

#[derive(Default)]
pub struct Stage {
    /// Each tile's seams, and whether they are shown.
    tiles: FxHashMap<Tile, [(ChunkMesh, bool); 4]>,
    /// Whether tiles have come or gone since the seams were closed.
    changed: bool,
}

impl Stage {
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.tiles.keys().copied()
    }

    pub fn shows(&self, tile: Tile) -> bool {
        self.tiles.contains_key(&tile)
    }

    /// A square is covered wholly or not at all, so one corner tells.
    pub fn shows_part_of(&self, tile: Tile) -> bool {
        self.shows(tile) || tile.level > 0 && self.shows_part_of(tile.children()[0])
    }

    /// Shows a tile, or shows it anew. Every tile has bedrock and sky, and so a surface and seams.
    pub fn show(&mut self, tile: Tile, Meshes { surface, seams }: Meshes, update: &mut Update) {
        self.hide(|other| other == tile, update);
        update.show.push((Piece { tile, seam: None }, surface));
        self.tiles.insert(tile, seams.map(|seam| (seam, false)));
        self.changed = true;
    }

    pub fn hide(&mut self, is_leaving: impl Fn(Tile) -> bool, update: &mut Update) {
        for (tile, seams) in self.tiles.extract_if(|&tile, _| is_leaving(tile)) {
            let sides = Tile::SIDES.into_iter().zip(seams);
            let seams = sides.filter_map(|(side, (_, shown))| shown.then_some(Some(side)));
            for seam in seams.chain([None]) {
                update.withdraw(Piece { tile, seam });
            }
            self.changed = true;
        }
    }

    pub fn close_seams(&mut self, update: &mut Update) {
        if !std::mem::take(&mut self.changed) {
            return;
        }
        for tile in self.tiles().collect::<Vec<_>>() {
            // The rim of the view faces away from the eye, and needs none.
            let needs = Tile::SIDES
                .map(|side| tile.beside(side))
                .map(|beside| !self.shows(beside) && self.shows_part_of(beside.root()));
            let seams = self.tiles.get_mut(&tile).into_iter().flatten();
            for ((mesh, shown), (side, needed)) in seams.zip(Tile::SIDES.into_iter().zip(needs)) {
                let piece = Piece {
                    tile,
                    seam: Some(side),
                };
                match (std::mem::replace(shown, needed), needed) {
                    (false, true) => update.show.push((piece, mesh.clone())),
                    (true, false) => update.withdraw(piece),
                    _ => {}
                }
            }
        }
    }
}
