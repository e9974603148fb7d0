//! Measurements of rendered samples, made as an acoustician would, with none of the mixer's code.

use std::{f32::consts::SQRT_2, ops::Range};

use realfft::{RealFftPlanner, num_complex::Complex32};

pub const RATE: f32 = 48_000.0;
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

pub type Frames = [[f32; 2]];

pub fn ear(frames: &Frames, ear: usize) -> Vec<f32> {
    frames.iter().map(|frame| frame[ear]).collect()
}

pub fn during(frames: &Frames, seconds: Range<f32>) -> &Frames {
    &frames[(seconds.start * RATE) as usize..(seconds.end * RATE) as usize]
}

pub fn energy(samples: &[f32]) -> f32 {
    samples.iter().map(|&x| f64::from(x).powi(2)).sum::<f64>() as f32
}

pub fn decibels(energy: f32) -> f32 {
    10.0 * energy.max(1e-30).log10()
}

/// The mean energy of the two ears, in decibels.
pub fn level(frames: &Frames) -> f32 {
    decibels(energy(frames.as_flattened()) / 2.0)
}

/// Decibels by which the right ear is the louder.
pub fn lean(frames: &Frames) -> f32 {
    decibels(energy(&ear(frames, RIGHT))) - decibels(energy(&ear(frames, LEFT)))
}

pub fn loudest(frames: &Frames) -> f32 {
    frames
        .as_flattened()
        .iter()
        .fold(0.0, |most, x| x.abs().max(most))
}

/// Seconds until either ear first comes within 30 dB of the loudest sample.
pub fn onset(frames: &Frames) -> f32 {
    let threshold = 0.0316 * loudest(frames);
    let first = frames
        .iter()
        .position(|frame| loudest(&[*frame]) > threshold);
    first.expect("there is a sound") as f32 / RATE
}

/// The transform of `samples`, padded to `size`.
pub fn spectrum(samples: &[f32], size: usize) -> Vec<Complex32> {
    let mut padded = samples.to_vec();
    padded.resize(size, 0.0);
    let transform = RealFftPlanner::new().plan_fft_forward(size);
    let mut bins = transform.make_output_vec();
    transform.process(&mut padded, &mut bins).unwrap();
    bins
}

/// `samples` through a third-order Butterworth octave filter, with no shift in phase.
pub fn octave(samples: &[f32], centre: f32) -> Vec<f32> {
    let size = (samples.len() + 8192).next_power_of_two();
    let mut bins = spectrum(samples, size);
    for (index, bin) in bins.iter_mut().enumerate() {
        let ratio = index as f32 * RATE / size as f32 / centre;
        *bin /= (1.0 + (SQRT_2 * (ratio - ratio.recip())).powi(6)).sqrt() * size as f32;
    }
    let mut wave = vec![0.0; size];
    RealFftPlanner::new()
        .plan_fft_inverse(size)
        .process(&mut bins, &mut wave)
        .unwrap();
    wave.truncate(samples.len());
    wave
}

/// The gain in decibels of an impulse response over the third of an octave around `centre`, as the
/// mean of both ears.
pub fn gain_at(frames: &Frames, centre: f32) -> f32 {
    let size = frames.len().next_power_of_two().max(4096);
    let bin = |octaves: f32| (centre * octaves.exp2() * size as f32 / RATE).round() as usize;
    let band = bin(-1.0 / 6.0)..bin(1.0 / 6.0);
    let sum = |side| -> f32 {
        let bins = spectrum(&ear(frames, side), size);
        bins[band.clone()].iter().map(Complex32::norm_sqr).sum()
    };
    decibels((sum(LEFT) + sum(RIGHT)) / (2 * band.len()) as f32)
}

/// Seconds to fall 60 dB, by a line fitted to the backward-integrated decay from -5 to -35 dB.
pub fn t30(samples: &[f32]) -> f32 {
    let squares = samples.iter().map(|&x| f64::from(x).powi(2));
    let total: f64 = squares.clone().sum();
    let remaining = squares.scan(total, |left, square| {
        *left -= square;
        Some(10.0 * (*left / total).log10())
    });
    let fitted: Vec<f64> = remaining
        .skip_while(|&db| db > -5.0)
        .take_while(|&db| db > -35.0)
        .collect();
    let middle = (fitted.len() - 1) as f64 / 2.0;
    let (mut covariance, mut variance) = (0.0, 0.0);
    for (index, db) in fitted.iter().enumerate() {
        covariance += (index as f64 - middle) * db;
        variance += (index as f64 - middle).powi(2);
    }
    (-60.0 * variance / covariance) as f32 / RATE
}

/// How alike the ears are with the right one delayed by `lag` samples, from -1 to 1.
pub fn correlation(left: &[f32], right: &[f32], lag: isize) -> f32 {
    let (early, late) = (
        &left[lag.max(0) as usize..],
        &right[(-lag).max(0) as usize..],
    );
    early.iter().zip(late).map(|(a, b)| a * b).sum::<f32>() / (energy(left) * energy(right)).sqrt()
}

/// Milliseconds by which the right ear hears it first.
pub fn right_lead_ms(frames: &Frames) -> f32 {
    let (left, right) = (ear(frames, LEFT), ear(frames, RIGHT));
    let lags = (-48..=48).map(|lag| (lag, correlation(&left, &right, lag)));
    lags.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0 as f32 / RATE * 1000.0
}

/// The worst share, in decibels, that any 85 ms of a tone at `hz` has more than `width` Hz away
/// from it, against the loudest 85 ms. Clicks, buzz and distortion all raise it.
pub fn splatter(frames: &Frames, hz: f32, width: f32) -> f32 {
    const SIZE: usize = 4096;
    let window = |i: usize| {
        (std::f32::consts::PI * i as f32 / SIZE as f32)
            .sin()
            .powi(4)
    };
    let (mut worst, mut tone) = (0.0f32, 0.0f32);
    for side in [LEFT, RIGHT] {
        for stretch in ear(frames, side).windows(SIZE).step_by(SIZE / 4) {
            let shaped: Vec<f32> = stretch
                .iter()
                .enumerate()
                .map(|(i, x)| x * window(i))
                .collect();
            let mut sums = [0.0; 2];
            for (index, bin) in spectrum(&shaped, SIZE).iter().enumerate() {
                let stray = (index as f32 * RATE / SIZE as f32 - hz).abs() > width;
                sums[usize::from(stray)] += bin.norm_sqr();
            }
            (tone, worst) = (tone.max(sums[0]), worst.max(sums[1]));
        }
    }
    decibels(worst) - decibels(tone)
}

/// The frequency of a tone, from the time between its first and last upward zero crossing.
pub fn pitch(samples: &[f32], rate: f32) -> f32 {
    let pairs = samples.windows(2).enumerate();
    let rises = pairs.filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    let times: Vec<f32> = rises
        .map(|(i, pair)| i as f32 + pair[0] / (pair[0] - pair[1]))
        .collect();
    (times.len() - 1) as f32 * rate / (times[times.len() - 1] - times[0])
}

#[track_caller]
pub fn assert_near(measured: f32, expected: f32, tolerance: f32, what: &str) {
    assert!(
        (measured - expected).abs() <= tolerance,
        "{what} must be {expected} ± {tolerance}, and is {measured}"
    );
}
