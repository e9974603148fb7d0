//! Envelopes, and other values that change slowly.

use super::dice::Dice;

/// Points `(x, value)` in order of `x`.
pub type Keys<'a> = &'a [(f32, f32)];

/// The natural logarithm of a 60 dB fall in amplitude.
const LN_60_DB: f32 = -6.908;

pub fn amplitude(db: f32) -> f32 {
    10f32.powf(db / 20.0)
}

/// The frequency of a MIDI note: 60 is middle C.
pub fn note(midi: u8) -> f32 {
    440.0 * ((f32::from(midi) - 69.0) / 12.0).exp2()
}

/// A sine wave of `turns` whole cycles, to about -80 dB. Unlike `f32::sin`, it vectorises.
pub fn sine(turns: f32) -> f32 {
    // Floats of this size have no fraction, so adding it rounds.
    const ROUNDER: f32 = 12_582_912.0;
    let x = turns - ((turns + ROUNDER) - ROUNDER);
    let x = x.min(0.5 - x).max(-0.5 - x);
    x * (6.281_28 + x * x * (-41.095_27 + x * x * 73.585_5))
}

/// Falls from 1 by 60 dB every `ring` seconds.
pub fn decay(t: f32, ring: f32) -> f32 {
    (LN_60_DB * t / ring).exp()
}

/// Eases from 0 to 1 in `seconds`.
pub fn rise(t: f32, seconds: f32) -> f32 {
    let x = (t / seconds).clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}

/// Eases from 0 up to 1 at `top`, and back to 0 at `end`.
pub fn hump(t: f32, top: f32, end: f32) -> f32 {
    rise(t, top) * rise(end - t, end - top)
}

/// Eases from key to key, holding the first and the last beyond the ends.
pub fn through(keys: Keys, x: f32) -> f32 {
    let (from, to, share) = between(keys, x);
    from + (to - from) * share
}

/// The values of the keys on either side of `x`, and the eased share of the way between them.
pub fn between<T: Copy>(keys: &[(f32, T)], x: f32) -> (T, T, f32) {
    let next = keys.partition_point(|key| key.0 <= x);
    let (from, to) = (keys[next.saturating_sub(1)], keys[next.min(keys.len() - 1)]);
    (
        from.1,
        to.1,
        rise(x - from.0, (to.0 - from.0).max(f32::EPSILON)),
    )
}

/// A smooth random wobble between -1 and 1 that repeats, so that loops can use it.
pub struct Wander {
    knots: Vec<f32>,
    period: f32,
}

impl Wander {
    /// Changes course about `rate` times a second.
    pub fn new(period: f32, rate: f32, dice: &mut Dice) -> Self {
        let count = ((period * rate) as usize).max(2);
        Self {
            knots: (0..count).map(|_| dice.signed()).collect(),
            period,
        }
    }

    pub fn at(&self, t: f32) -> f32 {
        let x = t / self.period * self.knots.len() as f32;
        let index = x as usize;
        let [from, to] = [index, index + 1].map(|i| self.knots[i % self.knots.len()]);
        from + (to - from) * rise(x - index as f32, 1.0)
    }

    /// The wobble as a gain that swings by up to `db` either way.
    pub fn gain(&self, t: f32, db: f32) -> f32 {
        amplitude(db * self.at(t))
    }
}
