//! How much running water hides other sounds.

use glam::Vec3;
use underhush_cave::water::Cascade;

use crate::Acoustics;

/// The metres of open passage beyond which a cascade hides nothing.
const EARSHOT: f32 = 30.0;
/// A cascade 1 m high and 1 m in radius doubles the noise at about this many metres.
const DOUBLING: f32 = 9.0;
/// Its sound is made this far above its foot, clear of the pool.
const SPRAY: f32 = 0.5;
const MOST_DB: f32 = 20.0;

impl Acoustics {
    /// The decibels, from 0 to 20, by which cascades raise the threshold of hearing for a sound
    /// from `source` to `ear`. The noisier of the two places counts.
    ///
    /// To apply it, multiply the sound's carry by `10^(-masking / 20)`.
    pub fn masking(&self, source: Vec3, ear: Vec3) -> f32 {
        let noise_at = |place| {
            let cascades = self.waters.running();
            cascades
                .map(|cascade| self.din(cascade, place))
                .sum::<f32>()
        };
        let noise = noise_at(source).max(noise_at(ear));
        (10.0 * (1.0 + noise).log10()).min(MOST_DB)
    }

    /// A cascade's energy at a place, in units of the quiet cave's own noise.
    fn din(&self, cascade: Cascade, place: Vec3) -> f32 {
        let power = DOUBLING.powi(2) * cascade.radius * cascade.height.sqrt();
        let heard = self.hear(cascade.foot + Vec3::Y * SPRAY, place, EARSHOT);
        heard.map_or(0.0, |heard| {
            power * (heard.distance.max(1.0).powi(-2) - EARSHOT.powi(-2))
        })
    }
}
