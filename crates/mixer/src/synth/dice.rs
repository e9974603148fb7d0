//! The random choices that make one take differ from the next.

use rand::RngExt;
use rand_pcg::Pcg32;

/// A random stream that depends only on a clip's name and the number of the take.
pub struct Dice {
    rng: Pcg32,
    take: usize,
}

impl Dice {
    pub fn new(name: &str, take: u32) -> Self {
        let seed = name
            .bytes()
            .fold(0u64, |seed, byte| seed.rotate_left(7) ^ u64::from(byte));
        Self {
            rng: Pcg32::new(seed, take.into()),
            take: take as usize,
        }
    }

    /// The options in turn, so that no two neighbouring takes get the same one.
    pub fn by_take<T: Copy>(&self, options: &[T]) -> T {
        options[self.take % options.len()]
    }

    pub fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.random_range(0..options.len())]
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.rng.random::<f32>()
    }

    /// From -1 to 1.
    pub fn signed(&mut self) -> f32 {
        self.between(-1.0, 1.0)
    }

    /// `value`, give or take the fraction `spread` of it.
    pub fn around(&mut self, value: f32, spread: f32) -> f32 {
        value * (1.0 + spread * self.signed())
    }

    /// As likely in one octave as in another.
    pub fn octaves(&mut self, low: f32, high: f32) -> f32 {
        low * (high / low).powf(self.rng.random())
    }

    /// The times of independent events, which come at `rate(t)` a second and never above `most`.
    pub fn events(&mut self, seconds: f32, most: f32, rate: impl Fn(f32) -> f32) -> Vec<f32> {
        let mut times = Vec::new();
        let mut t = 0.0;
        loop {
            t -= self.between(f32::EPSILON, 1.0).ln() / most;
            if t >= seconds {
                return times;
            }
            if self.between(0.0, most) < rate(t) {
                times.push(t);
            }
        }
    }
}
