//! What one source sounds like at an ear: a few distinct arrivals, then a late field.

use glam::Vec3;

use crate::{Bands, bands::energy};

/// The most arrivals that a [`Sounding`] holds.
pub const MAX_ARRIVALS: usize = 12;

/// The level reported for silence, so that levels stay finite.
const SILENCE_DB: f32 = -200.0;

/// How an arrival reached the ear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ArrivalKind {
    /// In a straight line through air.
    #[default]
    Direct,
    /// Through air, round at least one corner.
    Bent,
    /// Through rock for part of the way.
    Through,
    /// Off one or more walls.
    Reflected,
}

/// One virtual source.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Arrival {
    /// The unit vector, in world axes, from the ear toward where the sound seems to be.
    pub direction: Vec3,
    /// Seconds since the source made the sound.
    pub delay: f32,
    /// Pressure amplitudes: 1 is the source at 1 m in the open.
    pub gains: Bands,
    /// How it came.
    pub kind: ArrivalKind,
}

/// The impulse response from one source to an ear, as parameters. The default is silence.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sounding {
    arrivals: [Arrival; MAX_ARRIVALS],
    count: usize,
    /// The late field's amplitude, on the scale of [`Arrival::gains`].
    ///
    /// Its square is the energy of the whole tail: in each band, the tail's squared samples sum
    /// to what those of one arrival with this gain would, however long the decay. The arrivals
    /// are not counted in it. It comes from all sides and decays at [`crate::Room::rt60`].
    pub reverb: Bands,
    /// Seconds from when the source made the sound until the tail starts. It is never less than
    /// the first arrival's delay.
    pub reverb_delay: f32,
}

impl Sounding {
    /// A sounding of the strongest [`MAX_ARRIVALS`] of `arrivals`.
    pub fn new(
        arrivals: impl IntoIterator<Item = Arrival>,
        reverb: Bands,
        reverb_delay: f32,
    ) -> Self {
        let mut sounding = Self {
            reverb,
            reverb_delay,
            ..Self::default()
        };
        for arrival in arrivals {
            sounding.keep(arrival);
        }
        sounding.arrivals[..sounding.count].sort_unstable_by(|a, b| a.delay.total_cmp(&b.delay));
        sounding
    }

    /// The arrivals, earliest first.
    pub fn arrivals(&self) -> &[Arrival] {
        &self.arrivals[..self.count]
    }

    /// The arrival with the most energy.
    pub fn strongest(&self) -> Option<&Arrival> {
        self.arrivals().iter().max_by(|a, b| by_energy(a, b))
    }

    /// All arrivals and the tail together, in decibels against the source at 1 m in the open.
    pub fn level_db(&self) -> f32 {
        let early: f32 = self.arrivals().iter().map(|a| energy(a.gains)).sum();
        (10.0 * (early + energy(self.reverb)).log10()).max(SILENCE_DB)
    }

    fn keep(&mut self, arrival: Arrival) {
        if self.count < MAX_ARRIVALS {
            self.arrivals[self.count] = arrival;
            self.count += 1;
        } else if let Some(weakest) = self.arrivals.iter_mut().min_by(|a, b| by_energy(a, b))
            && by_energy(weakest, &arrival).is_lt()
        {
            *weakest = arrival;
        }
    }
}

fn by_energy(a: &Arrival, b: &Arrival) -> std::cmp::Ordering {
    energy(a.gains).total_cmp(&energy(b.gains))
}
