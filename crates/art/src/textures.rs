//! Tiling height, normal and roughness maps for the rock.

mod layers;
mod marks;
mod minerals;
mod sheet;
mod swell;

use glam::{Vec2, Vec4, vec2};
use rayon::prelude::*;

use self::sheet::{Sheet, TEXEL};

/// Texels along each side of the largest mip level.
pub const SIZE: u32 = 512;
/// Metres of rock along each side. The normals are true slopes at this scale.
pub(crate) const SPAN: f32 = 2.5;

/// A kind of rock surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Bedded, fractured and scalloped limestone. The beds lie along u.
    Wall,
    /// Packed grit and angular pebbles.
    Floor,
    /// Knobbly and cracked, with slabs fallen out.
    Ceiling,
    /// Smooth plates between drying cracks.
    Clay,
    /// Ribs that run along v, crossed by ripples.
    Flowstone,
    /// Facets and furrows left by a pick.
    Cut,
    /// A mason's face of stone, tooled and pitted, with no joints.
    Dressed,
    /// Intergrown flat faces, each striated across its length.
    Crystal,
    /// Ropy folds and gas bubbles, between cooling cracks.
    Basalt,
    /// Knobbly nuggets and blocks that crowd out of broken rock.
    Ore,
}

impl Layer {
    /// In the order of the texture array.
    pub const ALL: [Self; 10] = [
        Self::Wall,
        Self::Floor,
        Self::Ceiling,
        Self::Clay,
        Self::Flowstone,
        Self::Cut,
        Self::Dressed,
        Self::Crystal,
        Self::Basalt,
        Self::Ore,
    ];
}

/// The mip levels of one layer, largest first and down to one texel. Rows run along u.
///
/// Red and green are the normal's parts along +u and +v, blue is height and alpha is roughness.
pub fn layer(layer: Layer) -> Vec<Vec<[u8; 4]>> {
    let (heights, roughness) = match layer {
        Layer::Wall => (layers::wall(), [0.62, 0.92]),
        Layer::Floor => (layers::floor(), [0.98, 0.62]),
        Layer::Ceiling => (layers::ceiling(), [0.95, 0.55]),
        Layer::Clay => (layers::clay(), [0.9, 0.55]),
        Layer::Flowstone => (layers::flowstone(), [0.45, 0.22]),
        Layer::Cut => (layers::cut(), [0.95, 0.8]),
        Layer::Dressed => (layers::dressed(), [0.95, 0.7]),
        Layer::Crystal => (minerals::crystal(), [0.3, 0.08]),
        Layer::Basalt => (minerals::basalt(), [0.98, 0.45]),
        Layer::Ore => (minerals::ore(), [0.85, 0.1]),
    };
    let levels = std::iter::successors(Some(texels(&heights, roughness)), |level| halve(level));
    let encode = |texel: &Vec4| (*texel * 255.0).round().to_array().map(|part| part as u8);
    levels
        .map(|level| level.iter().map(encode).collect())
        .collect()
}

/// Roughness runs from `low` in the hollows to `high` on the tops, and rises on broken faces.
fn texels(heights: &Sheet, [low, high]: [f32; 2]) -> Vec<Vec4> {
    /// The standard deviations of height that span the range of a byte.
    const CONTRAST: f32 = 6.5;
    // The stored height also shades the rock. Broad rises are mostly left out, since they would
    // show where the tile repeats, and grain is deepened, since a headlamp casts no shadow in it.
    let (broad, smooth) = (heights.blurred(14).blurred(14), heights.blurred(2));
    let local = Sheet::from_fn(|p| 2.0 * heights.near(p) - smooth.near(p) - 0.8 * broad.near(p));
    let (mean, deviation) = local.spread();
    let texel = |index: u32| {
        let (x, y) = ((index % SIZE) as i32, (index / SIZE) as i32);
        let rise = |dx, dy| heights.at(x + dx, y + dy) - heights.at(x - dx, y - dy);
        let normal = (vec2(rise(1, 0), rise(0, 1)) / (-2.0 * TEXEL))
            .extend(1.0)
            .normalize();
        let height = (0.5 + (local.at(x, y) - mean) / (deviation * CONTRAST)).clamp(0.0, 1.0);
        let roughness = low + (high - low) * height + 0.5 * (1.0 - normal.z);
        let facing: Vec2 = normal.truncate() * 0.5 + 0.5;
        facing.extend(height).extend(roughness.min(1.0))
    };
    (0..SIZE * SIZE).into_par_iter().map(texel).collect()
}

fn halve(level: &[Vec4]) -> Option<Vec<Vec4>> {
    let side = level.len().isqrt();
    let mean = |index: usize| {
        let corner = 2 * (index / (side / 2) * side + index % (side / 2));
        [0, 1, side, side + 1]
            .iter()
            .map(|offset| level[corner + offset])
            .sum::<Vec4>()
            / 4.0
    };
    (side > 1).then(|| (0..level.len() / 4).map(mean).collect())
}
