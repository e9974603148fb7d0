//! Loudness, as the RMS of a packet's samples in decibels below full scale.

/// The lowest level that is ever reported.
pub const SILENCE_DB: f32 = -100.0;

/// The level of a whisper, into a microphone that is set so that a shout just fits.
pub const WHISPER_DB: f32 = -45.0;

/// The level of a vowel in ordinary speech.
pub const SPEECH_DB: f32 = -26.0;

/// The level of a shout.
pub const SHOUT_DB: f32 = -12.0;

pub(crate) fn rms(samples: &[f32]) -> f32 {
    let energy: f32 = samples.iter().map(|sample| sample * sample).sum();
    (energy / samples.len() as f32).sqrt()
}

pub(crate) fn decibels(amplitude: f32) -> f32 {
    (20.0 * amplitude.log10()).clamp(SILENCE_DB, 0.0)
}

pub(crate) fn amplitude(db: f32) -> f32 {
    10_f32.powf(db / 20.0)
}
