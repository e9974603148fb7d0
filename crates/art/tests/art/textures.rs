//! The rock's maps, read back from their bytes as a shader would.

use std::sync::LazyLock;

use glam::{Vec2, vec2};
use underhush_art::textures::{self, Layer, SIZE};

const SIDE: usize = SIZE as usize;
const HEIGHT: usize = 2;

static LAYERS: LazyLock<[Vec<Vec<[u8; 4]>>; Layer::ALL.len()]> =
    LazyLock::new(|| Layer::ALL.map(textures::layer));

fn part(layer: Layer, [u, v]: [usize; 2], channel: usize) -> f64 {
    LAYERS[layer as usize][0][v % SIDE * SIDE + u % SIDE][channel].into()
}

/// The rise in one metre along u and along v, according to the normal.
fn slope(layer: Layer, at: [usize; 2]) -> Vec2 {
    let tilt = vec2(part(layer, at, 0) as f32, part(layer, at, 1) as f32) / 127.5 - 1.0;
    -tilt / (1.0 - tilt.length_squared()).max(0.01).sqrt()
}

/// The texel `along` the axis, in the line `across` it.
fn texel(axis: usize, along: usize, across: usize) -> [usize; 2] {
    if axis == 0 {
        [along, across]
    } else {
        [across, along]
    }
}

fn everywhere() -> impl Iterator<Item = [usize; 2]> {
    (0..SIDE * SIDE).map(|i| [i % SIDE, i / SIDE])
}

fn correlation(pairs: impl Iterator<Item = [f64; 2]>) -> f64 {
    let [n, a, b, aa, bb, ab] = pairs.fold([0.0; 6], |sums, [a, b]| {
        let terms = [1.0, a, b, a * a, b * b, a * b];
        std::array::from_fn(|i| sums[i] + terms[i])
    });
    (n * ab - a * b) / ((n * aa - a * a) * (n * bb - b * b)).sqrt()
}

#[test]
fn the_step_across_an_edge_is_like_the_steps_beside_it() {
    for layer in Layer::ALL {
        for (axis, channel) in (0..8).map(|i| (i % 2, i / 2)) {
            let step = |from: usize, to: usize| -> f64 {
                let at = |along, across| part(layer, texel(axis, along, across), channel);
                (0..SIDE)
                    .map(|across| (at(to, across) - at(from, across)).abs())
                    .sum()
            };
            let beside = (0..8)
                .chain(SIDE - 9..SIDE - 1)
                .map(|line| step(line, line + 1));
            let most = 1.1 * beside.fold(0.0, f64::max);
            let what = format!("{layer:?}, axis {axis}, channel {channel}");
            assert!(step(SIDE - 1, 0) < most, "{what} has a seam");
            // The same measure does find the seam in a tile that is cut short.
            assert!(channel != HEIGHT || step(SIDE / 2, 0) > most, "{what}");
        }
    }
}

#[test]
fn normals_lean_away_from_rising_height() {
    for layer in Layer::ALL {
        for axis in 0..2 {
            let agreement = correlation(everywhere().map(|[along, across]| {
                let height = |along| part(layer, texel(axis, along, across), HEIGHT);
                let rise = height(along + 1) - height(along + SIDE - 1);
                [rise, slope(layer, texel(axis, along, across))[axis].into()]
            }));
            assert!(agreement > 0.9, "{layer:?}, axis {axis}: {agreement}");
        }
    }
}

#[test]
fn following_the_normals_once_round_the_tile_ends_at_the_same_height() {
    for layer in Layer::ALL {
        for (axis, across) in (0..2 * SIDE).map(|i| (i % 2, i / 2)) {
            let slopes = (0..SIDE).map(|along| slope(layer, texel(axis, along, across))[axis]);
            let mean = slopes.sum::<f32>() / SIDE as f32;
            assert!(
                mean.abs() < 0.003,
                "{layer:?}, axis {axis}, line {across}: {mean}"
            );
        }
    }
}

#[test]
fn mip_levels_halve_down_to_the_mean_texel() {
    for levels in LAYERS.iter() {
        let sides: Vec<_> = levels.iter().map(|level| level.len().isqrt()).collect();
        assert_eq!(
            sides,
            (0..=SIZE.ilog2())
                .map(|level| SIDE >> level)
                .collect::<Vec<_>>()
        );
        for (channel, &last) in levels[levels.len() - 1][0].iter().enumerate() {
            let sum: f64 = levels[0]
                .iter()
                .map(|texel| f64::from(texel[channel]))
                .sum();
            assert!((sum / (SIDE * SIDE) as f64 - f64::from(last)).abs() < 1.0);
        }
    }
}

#[test]
fn layers_are_unrelated() {
    for (i, &layer) in Layer::ALL.iter().enumerate() {
        for &other in &Layer::ALL[..i] {
            let likeness =
                correlation(everywhere().map(|at| [layer, other].map(|of| part(of, at, HEIGHT))));
            assert!(likeness.abs() < 0.2, "{layer:?} and {other:?}: {likeness}");
        }
    }
}

#[test]
fn beds_lie_level_and_flowstone_runs_down() {
    let steepness = |layer| everywhere().map(|at| slope(layer, at).abs()).sum::<Vec2>();
    let (wall, flowstone) = (steepness(Layer::Wall), steepness(Layer::Flowstone));
    assert!(wall.y > 1.15 * wall.x, "{wall}");
    assert!(flowstone.x > 1.15 * flowstone.y, "{flowstone}");
}
