//! The three frequency bands that every level and decay is given in.

use glam::Vec3;

/// Metres a second, in air at 10 °C.
pub const SPEED_OF_SOUND: f32 = 337.0;

/// The centre of each band.
pub const BAND_HZ: [f32; 3] = [250.0, 1000.0, 4000.0];

/// One value for each of [`BAND_HZ`].
pub type Bands = [f32; 3];

/// [`Bands`] with arithmetic: `x` is the low band and `z` the high one.
pub(crate) type Spectrum = Vec3;

/// What damp air at 10 °C absorbs, in decibels a metre.
pub(crate) const AIR_DB: Spectrum = Spectrum::new(0.000_98, 0.003_54, 0.024_5);

/// The share of energy that is left after a loss in decibels.
pub(crate) fn left_after(loss_db: Spectrum) -> Spectrum {
    (loss_db * (-std::f32::consts::LN_10 / 10.0)).exp()
}

/// The loss in decibels at a wall that absorbs this share of energy.
pub(crate) fn reflection_db(absorption: Spectrum) -> Spectrum {
    (1.0 - absorption).map(|kept| -10.0 * kept.max(f32::MIN_POSITIVE).log10())
}

/// The amplitudes that have these energies.
pub(crate) fn gains(energy: Spectrum) -> Bands {
    energy.map(f32::sqrt).into()
}

/// The mean over the bands of amplitude squared.
pub(crate) fn energy(gains: Bands) -> f32 {
    Spectrum::from(gains).length_squared() / 3.0
}

/// The energy of a wave that has spread freely for `length` metres. It stops growing inside the
/// metre at which levels are stated.
pub(crate) fn spread(length: f32) -> f32 {
    length.max(1.0).powi(-2)
}
