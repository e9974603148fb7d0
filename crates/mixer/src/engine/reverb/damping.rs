//! The loss in each delay line, in proportion to its length, so that all modes of a pitch decay alike.

use glam::{Mat3, Vec3, Vec4};
use underhush_acoustics::BAND_HZ;

use crate::{
    dsp::{BLOCK, Biquads, Block, Ramp, Shape, amplitude},
    engine::crossover::edges_hz,
};

/// Where the loss steps from the middle band's to the top one's. Air's loss grows with the square
/// of frequency, and a step here follows it through the octave between the two.
const UPPER_HZ: f32 = 3000.0;

/// The slow side of an octave outlasts the rest, so the top band is tuned this far below its centre.
const TUNING: Vec3 = Vec3::new(1.0, 1.0, 0.92);

/// Above the top band, air takes ever more. Without this further shelf a tail would hiss.
const AIR_HZ: f32 = 9000.0;
const AIR_DB_PER_SECOND: f32 = 50.0;

/// The least that a plateau may lose, as a share of its band's own loss.
const LEAST_PLATEAU: f32 = 0.5;

/// A loss in decibels a second over all frequencies: a level, then three steps.
pub(super) struct Profile {
    bass: f32,
    /// The frequency of each step, and the further loss above it.
    steps: [(f32, f32); 3],
}

impl Profile {
    /// The profile that loses `decay` at the centre of each band.
    pub fn new(decay: Vec3) -> Self {
        // The steps are gradual and reach into the bands beside them, so solve for the plateaus.
        let (lower, upper) = (edges_hz()[0], UPPER_HZ);
        let centres = Vec3::from(BAND_HZ) * TUNING;
        let above = |hz| centres.map(|centre| Shape::shelf_share(hz, centre));
        let reach = Mat3::from_cols(
            1.0 - above(lower),
            above(lower) - above(upper),
            above(upper),
        );
        let plateaus = reach.inverse() * (decay - above(AIR_HZ) * AIR_DB_PER_SECOND);
        let [low, middle, high] = plateaus.max(decay * LEAST_PLATEAU).to_array();
        Self {
            bass: low,
            steps: [
                (lower, middle - low),
                (upper, high - middle),
                (AIR_HZ, AIR_DB_PER_SECOND),
            ],
        }
    }
}

/// The filters of four delay lines.
pub(super) struct Damping {
    seconds: [f32; 4],
    gains: [Ramp; 4],
    shelves: [Biquads; 3],
}

impl Damping {
    /// For lines that are `seconds` long.
    pub fn new(seconds: [f32; 4]) -> Self {
        Self {
            seconds,
            gains: [Ramp::level(0.0); 4],
            shelves: Default::default(),
        }
    }

    pub fn tune(&mut self, profile: &Profile) {
        for (gain, seconds) in self.gains.iter_mut().zip(self.seconds) {
            gain.to = amplitude(-profile.bass * seconds);
        }
        for (shelf, (hz, loss)) in self.shelves.iter_mut().zip(profile.steps) {
            shelf.reshape(
                self.seconds
                    .map(|time| Shape::high_shelf(hz, amplitude(-loss * time))),
            );
        }
    }

    /// Takes up the last tuning at once.
    pub fn skip_glide(&mut self) {
        self.gains.iter_mut().for_each(|gain| gain.from = gain.to);
    }

    pub fn damp(&mut self, lines: &mut [Block; 4]) {
        let [a, b, c, d] = lines;
        for i in 0..BLOCK {
            let input = Vec4::new(a[i], b[i], c[i], d[i]);
            let output = self
                .shelves
                .iter_mut()
                .fold(input, |x, shelf| shelf.filter(x));
            [a[i], b[i], c[i], d[i]] = output.to_array();
        }
        for (gain, line) in self.gains.iter().zip(lines) {
            gain.scale(line);
        }
        self.skip_glide();
    }
}
