//! The masonry, carvings and furniture of a buried ruin.

mod arches;
mod carvings;
mod columns;
mod door;
mod face;
mod fittings;
mod growth;
mod hewn;
mod lining;
pub(crate) mod litter;
mod mason;
mod recesses;
mod relic;
mod seepage;
mod solids;
mod steps;
mod stone;
mod torch;

use glam::Vec3;
use underhush_ruins::{Piece, Tile};

use self::mason::Mason;
pub use self::{door::door_leaf, relic::relic, torch::flame};
use crate::Model;

/// A piece's shells, in the metres of the cave. Either may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parts {
    /// To be drawn with [`Layer::Dressed`](crate::textures::Layer::Dressed) times its colour.
    pub masonry: Model,
    /// To be drawn with its colour alone.
    pub plain: Model,
}

/// What is left of a piece, where `holds` says whether a point is still rock.
///
/// A block that is left is the same whichever others have gone.
pub fn piece(piece: &Piece, holds: &dyn Fn(Vec3) -> bool) -> Parts {
    let mut mason = Mason::new(piece, holds);
    let at_work = &mut mason;
    match piece.tile {
        Tile::Floor(paving) => lining::floor(at_work, paving),
        Tile::Wall(bond) => lining::wall(at_work, bond),
        Tile::Skirting(bond) => lining::skirting(at_work, bond),
        Tile::Cornice(bond) => lining::cornice(at_work, bond),
        Tile::Roof(roofing) => lining::roof(at_work, roofing),
        Tile::Column(order) => columns::column(at_work, order),
        Tile::Pilaster => columns::pilaster(at_work),
        Tile::Plinth => solids::plinth(at_work),
        Tile::Deck => solids::deck(at_work),
        Tile::Steps => steps::steps(at_work),
        Tile::Partition => solids::partition(at_work),
        Tile::Tomb => solids::tomb(at_work),
        Tile::Basin => solids::basin(at_work),
        Tile::Arch => arches::span(at_work),
        Tile::Oculus => arches::oculus(at_work),
        Tile::DoorArch(bond) => arches::door_arch(at_work, bond),
        Tile::DoorPlinth(bond) => arches::door_plinth(at_work, bond),
        Tile::Ear => carvings::relief(at_work, &carvings::EAR),
        Tile::Mask => carvings::relief(at_work, &carvings::MASK),
        Tile::Statue => carvings::statue(at_work),
        Tile::Niche => recesses::niche(at_work),
        Tile::Reliquary => recesses::reliquary(at_work),
        Tile::Skulls => recesses::ledges(at_work, litter::skulls),
        Tile::Shelves => recesses::ledges(at_work, litter::writings),
        Tile::Bell => fittings::bell(at_work),
        Tile::Bars => fittings::bars(at_work),
        Tile::Chains => fittings::chains(at_work),
        Tile::Sconce => torch::sconce(at_work),
        Tile::Urns => litter::urns(at_work),
        Tile::Bones => litter::bones(at_work),
        Tile::Candles => litter::candles(at_work),
        Tile::Rubble => litter::rubble(at_work),
        Tile::Flowstone => seepage::flowstone(at_work),
        Tile::Dripstone => seepage::dripstone(at_work),
        Tile::Crack => growth::crack(at_work, &piece.spline),
        Tile::Grass => growth::grass(at_work),
        Tile::Moss => growth::moss(at_work),
    }
    let Parts { masonry, plain } = mason.finish();
    Parts {
        masonry: masonry.creased(),
        plain: plain.creased(),
    }
}
