//! A measured head, read from a SOFA file.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::Vec3;
use realfft::{RealFftPlanner, num_complex::Complex32};
use sofar::reader::{Filter, OpenOptions, Sofar};

use super::ears::{DESIGN_BINS, DESIGN_SIZE, EAR_LEAD, Ears, Response, to_spectrum, to_wave};
use crate::dsp::{RATE, peak};

const MAX_MEBIBYTES: u64 = 256;

/// Ears compare timing below about this frequency.
const TIMING_HZ: f32 = 1500.0;

/// Below this frequency a head changes nothing, and what a file holds is its loudspeaker.
const LOWEST_HZ: f32 = 200.0;

/// Samples kept before a response's onset. Any earlier ones are only the flight from the speaker.
const RUN_UP: usize = 16;

/// The share of its peak at which a response is taken to begin.
const ONSET: f32 = 0.1;

/// The head-related transfer functions of one person, ready to mix with. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Hrtf(pub(super) Arc<Ears>);

/// Why a SOFA file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum HrtfError {
    /// The file is missing or cannot be read.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    /// The file is over the size limit.
    #[error("{} is larger than {MAX_MEBIBYTES} MiB, the limit for a SOFA file", .0.display())]
    TooLarge(PathBuf),
    /// The file holds something else, or is damaged.
    #[error("{} is not a SOFA file of impulse responses for two ears: {}", .0.display(), .1)]
    Format(PathBuf, &'static str),
}

impl Hrtf {
    /// Reads a SOFA file of the `SimpleFreeFieldHRIR` convention, at any sample rate.
    pub fn load(path: &Path) -> Result<Self, HrtfError> {
        let unreadable = |error| HrtfError::Read(path.into(), error);
        let unfit = |why| HrtfError::Format(path.into(), why);
        if fs::metadata(path).map_err(unreadable)?.len() > MAX_MEBIBYTES << 20 {
            return Err(HrtfError::TooLarge(path.into()));
        }
        let bytes = fs::read(path).map_err(unreadable)?;
        let sofa = OpenOptions::new().sample_rate(RATE).open_data(bytes);
        // The reader's own errors are dumps of its parser's state.
        let sofa = sofa.map_err(|_| unfit("it is damaged, or of another kind"))?;
        let loudest = peak(&sofa.hrtf().data_ir.values);
        if sofa.hrtf().r() != 2 {
            return Err(unfit("it does not have two receivers"));
        } else if !loudest.is_normal() || !peak(&sofa.hrtf().data_delay.values).is_finite() {
            return Err(unfit("its responses are silent or are not numbers"));
        }
        let mut planner = RealFftPlanner::new();
        Ok(Self(
            Ears::of_head(|direction| response(&sofa, direction, &mut planner)).into(),
        ))
    }
}

fn response(sofa: &Sofar, direction: Vec3, planner: &mut RealFftPlanner<f32>) -> Response {
    let mut filter = Filter::new(sofa.filter_len());
    // SOFA's axes are ahead, left and up. Blending measurements that differ in delay would comb.
    sofa.filter_nointerp(-direction.z, -direction.x, direction.y, &mut filter);
    let start = onset(&filter.left)
        .min(onset(&filter.right))
        .saturating_sub(RUN_UP);
    let spectra = [&filter.left, &filter.right].map(|response| {
        let mut wave = [0.0; DESIGN_SIZE];
        wave.iter_mut()
            .zip(&response[start..])
            .for_each(|(kept, sample)| *kept = *sample);
        to_spectrum::<DESIGN_BINS>(&mut wave, planner)
    });
    let lowest = bin(LOWEST_HZ);
    Response {
        right_lead: right_lead(&spectra, planner) + filter.ldelay - filter.rdelay,
        gains: spectra.map(|ear| std::array::from_fn(|bin| ear[bin.max(lowest)].norm())),
    }
}

fn onset(response: &[f32]) -> usize {
    let threshold = ONSET * peak(response);
    response
        .iter()
        .position(|sample| sample.abs() >= threshold)
        .unwrap_or(0)
}

/// The lag in seconds at which the low frequencies of the two ears agree best.
fn right_lead(
    [left, right]: &[[Complex32; DESIGN_BINS]; 2],
    planner: &mut RealFftPlanner<f32>,
) -> f32 {
    let mut cross = [Complex32::ZERO; DESIGN_BINS];
    for bin in bin(LOWEST_HZ)..=bin(TIMING_HZ) {
        cross[bin] = left[bin] * right[bin].conj();
    }
    let agreement = to_wave(cross, planner);
    let at = |lag: i32| agreement[lag.rem_euclid(DESIGN_SIZE as i32) as usize];
    let widest = 2 * EAR_LEAD as i32;
    (-widest..=widest)
        .max_by(|&a, &b| at(a).total_cmp(&at(b)))
        .unwrap_or(0) as f32
        / RATE
}

fn bin(hz: f32) -> usize {
    (hz * DESIGN_SIZE as f32 / RATE).round() as usize
}
