//! The three frequency bands that every level and decay is given in.

/// Metres a second, in air at 10 °C.
pub const SPEED_OF_SOUND: f32 = 337.0;

/// The centre of each band.
pub const BAND_HZ: [f32; 3] = [250.0, 1000.0, 4000.0];

/// One value for each of [`BAND_HZ`].
pub type Bands = [f32; 3];

/// The mean over the bands of amplitude squared.
pub(crate) fn energy(gains: Bands) -> f32 {
    gains.iter().map(|gain| gain * gain).sum::<f32>() / gains.len() as f32
}
