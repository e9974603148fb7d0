//! Voices and breath: glottal pulses and turbulence, through moving formants.

use super::{
    RATE,
    curve::{Keys, Wander, between, sine, through},
    dice::Dice,
    filter::Filter,
    signal::Signal,
};

/// A shape of the mouth, as the first three formants of an adult, in hertz.
pub type Vowel = [f32; 3];

pub const AH: Vowel = [760.0, 1220.0, 2550.0];
pub const EH: Vowel = [600.0, 1800.0, 2550.0];
pub const EE: Vowel = [330.0, 2200.0, 2950.0];
pub const OH: Vowel = [520.0, 880.0, 2450.0];
pub const OO: Vowel = [350.0, 760.0, 2300.0];
pub const UH: Vowel = [580.0, 1250.0, 2450.0];
/// The lips shut.
pub const MM: Vowel = [260.0, 1000.0, 2200.0];

/// Formants that hardly move with the mouth.
const UPPER_FORMANTS: [f32; 3] = [3450.0, 4500.0, 6100.0];
const BANDWIDTHS: [f32; 6] = [85.0, 105.0, 150.0, 220.0, 320.0, 600.0];
/// Signs alternate, or the skirts of neighbours would cancel between them.
const LEVELS: [f32; 6] = [1.0, -0.9, 0.7, -0.55, 0.25, -0.12];

/// Who is speaking, and how.
#[derive(Clone, Copy)]
pub struct Throat {
    /// The length of the tract against an adult's. Longer lowers every formant.
    pub length: f32,
    /// From 0, slack and dark, to 1, pressed and bright.
    pub effort: f32,
    /// The fraction by which each pulse's length varies. Its strength varies more.
    pub jitter: f32,
    /// How far every second pulse weakens at worst, which tears the voice an octave down.
    pub tearing: f32,
    /// The depth of a shake in the pitch, as a fraction of it.
    pub tremor: f32,
}

/// What is said. Every key's position is a share of `seconds`.
#[derive(Clone, Copy)]
pub struct Utterance<'a> {
    pub seconds: f32,
    /// Pulses a second.
    pub pitch: Keys<'a>,
    /// The strength of the pulses.
    pub voice: Keys<'a>,
    /// The strength of the turbulence.
    pub air: Keys<'a>,
    pub mouth: &'a [(f32, Vowel)],
}

impl Throat {
    pub fn utter(self, utterance: Utterance, dice: &mut Dice) -> Signal {
        let Utterance {
            seconds,
            pitch,
            voice,
            air,
            mouth,
        } = utterance;
        let [drift, flutter, tear, tongue] =
            [5.0, 22.0, 8.0, 7.0].map(|rate| Wander::new(seconds, rate, dice));
        let tremor_hz = dice.between(5.0, 7.0);
        let mut folds = Folds::default();
        let mut softness = Filter::default();
        let mut tract = [Filter::default(); 6];
        // Effort leaves the first formant behind.
        let mut levels = LEVELS;
        levels[0] *= 1.25 - 0.85 * self.effort;
        let mut signal = Signal::noise(seconds, dice).lowpass(1700.0 + 4000.0 * self.effort);
        for (t, block) in signal.blocks() {
            let x = t / seconds;
            let unsteady = 1.0 + 0.2 * flutter.at(t);
            let (voice, air) = (through(voice, x) * unsteady, through(air, x) * unsteady);
            let shake = self.tremor * sine(tremor_hz * t + 0.3 * drift.at(t));
            let hz = through(pitch, x)
                * (1.0 + shake + 0.012 * drift.at(t) + self.jitter * flutter.at(t));
            let tearing = self.tearing * (0.4 + 1.5 * tear.at(t)).clamp(0.0, 1.0);
            // A louder voice shuts its folds more sharply, and so is brighter.
            softness.tune(900.0 + 7000.0 * self.effort * voice.min(1.0), 0.5);
            // A glottis that opens often, or stays open, damps the tract.
            let widening =
                1.0 + hz * voice / 900.0 + 0.5 * air / (air + 2.0 * voice + f32::EPSILON);
            let stretch = (1.0 + 0.025 * tongue.at(t)) / self.length;
            for ((filter, hz), width) in tract.iter_mut().zip(formants(mouth, x)).zip(BANDWIDTHS) {
                filter.tune(hz * stretch, hz / (width * widening));
            }
            for sample in block {
                let pulse = softness.step(folds.step(hz, tearing, &self, dice)).low;
                let turbulence = *sample * (1.0 - voice.min(0.6) * (1.0 - folds.opening));
                let source = voice * pulse + air * turbulence;
                let ringing: f32 = tract
                    .iter_mut()
                    .zip(levels)
                    .map(|(filter, level)| level * filter.step(source).band)
                    .sum();
                // The chest and cheeks radiate a little of the fundamental.
                *sample = ringing + 0.04 * voice * pulse;
            }
        }
        signal
    }

    /// Air alone, swelling to its strongest at the share `top` of `seconds`.
    pub fn breathe(
        self,
        seconds: f32,
        top: f32,
        [from, to]: [Vowel; 2],
        dice: &mut Dice,
    ) -> Signal {
        let utterance = Utterance {
            seconds,
            pitch: &[(0.0, 100.0)],
            voice: &[(0.0, 0.0)],
            air: &[(0.0, 0.0), (top, 1.0), (1.0, 0.0)],
            mouth: &[(0.0, from), (1.0, to)],
        };
        self.utter(utterance, dice)
    }
}

fn formants(mouth: &[(f32, Vowel)], x: f32) -> impl Iterator<Item = f32> {
    let (from, to, share) = between(mouth, x);
    (0..3)
        .map(move |i| from[i] + (to[i] - from[i]) * share)
        .chain(UPPER_FORMANTS)
}

/// The vocal folds. Each cycle they rest shut, open slowly and snap shut again.
#[derive(Default)]
struct Folds {
    phase: f32,
    /// This cycle's departures from the mean rate and from full strength.
    haste: f32,
    weakness: f32,
    odd: bool,
    /// From 0, shut, to 1.
    opening: f32,
    /// Output lags by a sample, so that the snap can be smoothed on both sides and not alias.
    held: f32,
}

impl Folds {
    /// The next sample of the rate of change of the air flow.
    fn step(&mut self, hz: f32, tearing: f32, throat: &Throat, dice: &mut Dice) -> f32 {
        let step = hz * (1.0 + self.haste) / RATE;
        let strength = 1.0 - self.weakness;
        self.phase += step;
        if self.phase < 1.0 {
            let open_share = 0.75 - 0.35 * throat.effort;
            let x = (1.0 - (1.0 - self.phase) / open_share).max(0.0);
            self.opening = 6.75 * x * x * (1.0 - x);
            return std::mem::replace(&mut self.held, strength * x * (2.0 - 3.0 * x));
        }
        self.phase -= 1.0;
        self.odd = !self.odd;
        self.haste = throat.jitter * dice.signed();
        self.weakness = 4.0 * throat.jitter * dice.signed() + if self.odd { tearing } else { 0.0 };
        let late = self.phase / step;
        let before = std::mem::replace(&mut self.held, -strength * (1.0 - late).powi(2) / 2.0);
        before + strength * late * late / 2.0
    }
}
