//! Noise over the plan that never repeats, and things scattered on it.

use glam::{IVec2, Vec2, Vec3, ivec2, vec2};
use underhush_cave::generate::Noise;

use crate::curves::{floor, mix};

/// One of a land's unrelated sheets of noise.
#[derive(Clone, Copy)]
pub struct Sheet(pub u32);

impl Sheet {
    /// Another sheet.
    pub fn layer(self, layer: u32) -> Self {
        Self(scramble(self.0 ^ layer.wrapping_mul(0x9e37_79b9)))
    }

    /// Gradient noise, mostly from -0.9 to 0.9, with features `size` across.
    pub fn at(self, at: Vec2, size: f32) -> f32 {
        /// Turns the lattice off the axes of the cells, where its grain would show.
        const TURN: Vec2 = vec2(0.8, 0.6);
        const CONTRAST: f32 = 2.2;

        let p = TURN.rotate(at) / size + 0.5 * pair(self.0);
        let cell = ivec2(floor(p.x), floor(p.y));
        let t = p - cell.as_vec2();
        let slope = |x, y| pair(self.hash(cell + ivec2(x, y))).dot(t - ivec2(x, y).as_vec2());
        let fade = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
        let row = |y| mix(slope(0, y), slope(1, y), fade.x);
        CONTRAST * mix(row(0), row(1), fade.y)
    }

    /// The sum of `count` layers, each under half the size and height of the last.
    pub fn octaves(self, at: Vec2, size: f32, count: u32) -> f32 {
        let (mut sum, mut size, mut weight) = (0.0, size, 1.0);
        for layer in 0..count {
            sum += weight * self.layer(layer).at(at, size);
            (size, weight) = (size * 0.43, weight * 0.4);
        }
        sum
    }

    fn hash(self, cell: IVec2) -> u32 {
        let [x, z] = cell.as_uvec2().to_array();
        scramble(self.0 ^ x.wrapping_mul(0x85eb_ca6b) ^ z.wrapping_mul(0xc2b2_ae35))
    }
}

/// One spot in each square of the plan.
#[derive(Clone, Copy)]
pub struct Scatter {
    pub sheet: Sheet,
    /// A square's side.
    pub pitch: f32,
}

impl Scatter {
    /// How far from its square's middle a spot may lie along each axis, in pitches.
    const JITTER: f32 = 0.35;

    /// The spots that are nearer to `at` than about two thirds of the pitch, and some others.
    pub fn near(self, at: Vec2) -> impl Iterator<Item = Spot> {
        let first = self.square(at - self.pitch / 2.0);
        let steps = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].into_iter();
        steps.map(move |step| self.spot(first + step))
    }

    /// The spots within `radius` of `at`.
    pub fn within(self, at: Vec2, radius: f32) -> impl Iterator<Item = Spot> {
        let (first, last) = (self.square(at - radius), self.square(at + radius));
        (first.x..=last.x)
            .flat_map(move |x| (first.y..=last.y).map(move |z| self.spot(ivec2(x, z))))
            .filter(move |spot| spot.at.distance(at) <= radius)
    }

    fn square(self, at: Vec2) -> IVec2 {
        ivec2(floor(at.x / self.pitch), floor(at.y / self.pitch))
    }

    fn spot(self, square: IVec2) -> Spot {
        let luck = self.sheet.hash(square);
        let at = (square.as_vec2() + 0.5 + Self::JITTER * pair(luck)) * self.pitch;
        Spot { square, at, luck }
    }
}

/// A place where something may stand.
#[derive(Clone, Copy)]
pub struct Spot {
    pub square: IVec2,
    pub at: Vec2,
    luck: u32,
}

impl Spot {
    /// The spot's own `nth` random number, from 0 to 1.
    pub fn roll(self, nth: u32) -> f32 {
        (Sheet(self.luck).layer(nth + 1).0 >> 8) as f32 / (1 << 24) as f32
    }

    /// Its own unit vector.
    pub fn heading(self) -> Vec2 {
        pair(scramble(self.luck)).normalize_or(Vec2::X)
    }
}

/// Reads one of the cave's tiling volumes anywhere, with features `size` across along each axis.
pub fn volume(noise: &Noise, p: Vec3, size: Vec3) -> f32 {
    const FEATURES: f32 = 4.0;
    // The shear keeps a level surface from meeting the same slice in every tile.
    let p = p / size;
    let tiles = p.with_y(p.y + 0.13 * p.x + 0.07 * p.z) / FEATURES;
    noise.at(
        tiles.map(|tiles| tiles - floor(tiles) as f32),
        FEATURES.recip(),
    )
}

fn scramble(mut bits: u32) -> u32 {
    bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
    bits ^ bits >> 16
}

/// Two numbers from -1 to 1.
fn pair(bits: u32) -> Vec2 {
    vec2(f32::from(bits as i16), f32::from((bits >> 16) as i16)) / 32768.0
}
