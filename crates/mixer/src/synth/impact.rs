//! Things that are struck: solids as sums of modes, crowds of grains, and bubbles.

use super::{
    curve::{Wander, decay, hump, rise},
    dice::Dice,
    signal::Signal,
};

/// How the modes of a kind of object lie and die away.
#[derive(Clone, Copy)]
pub struct Solid {
    modes: u16,
    /// Mode `n` lies near the lowest times `n` to this power: 2 in a bar, 1 in a plate, less in a lump.
    spacing: f32,
    /// Cycles of the lowest mode in a fall of 60 dB.
    cycles: f32,
    /// How much sooner high modes die: 0 is no sooner, 1 after as many cycles as the lowest.
    damping: f32,
    /// How much more weakly high modes start, as a power of the frequency.
    dullness: f32,
}

/// A wall or floor, which carries a blow away at once.
pub const BEDROCK: Solid = Solid {
    modes: 72,
    spacing: 0.72,
    cycles: 17.0,
    damping: 0.4,
    dullness: 0.55,
};
/// A loose piece of rock.
pub const PEBBLE: Solid = Solid {
    modes: 7,
    spacing: 0.6,
    cycles: 23.0,
    damping: 0.6,
    dullness: 0.7,
};
/// A splinter of crystal.
pub const SHARD: Solid = Solid {
    modes: 6,
    spacing: 0.85,
    cycles: 500.0,
    damping: 0.7,
    dullness: 0.7,
};
/// Forged steel that is held or bolted: a pick's head, a pawl, a link of chain.
pub const STEEL: Solid = Solid {
    modes: 8,
    spacing: 0.95,
    cycles: 260.0,
    damping: 0.5,
    dullness: 0.6,
};
/// Riveted sheet iron.
pub const PLATE: Solid = Solid {
    modes: 64,
    spacing: 0.88,
    cycles: 70.0,
    damping: 0.25,
    dullness: 0.65,
};
/// Wood, bone or hard plastic.
pub const WOOD: Solid = Solid {
    modes: 7,
    spacing: 1.0,
    cycles: 20.0,
    damping: 0.6,
    dullness: 0.9,
};

impl Solid {
    /// The same kind of object, ringing `factor` times as long.
    pub fn ringing(self, factor: f32) -> Self {
        Self {
            cycles: self.cycles * factor,
            ..self
        }
    }

    /// One blow on an object whose lowest mode is near `hz`.
    pub fn struck(self, hz: f32, dice: &mut Dice) -> Signal {
        let mut signal = Signal::new();
        self.strike(&mut signal, 0.0, dice.around(hz, 0.08), 1.0, dice);
        signal
    }

    /// Mixes one blow into `signal`. Where it lands, and so each mode's share, is random.
    pub fn strike(self, signal: &mut Signal, at: f32, hz: f32, gain: f32, dice: &mut Dice) {
        for n in 1..=self.modes {
            let ratio = (f32::from(n) + 0.35 * dice.signed()).powf(self.spacing);
            // The lowest modes mostly push air to and fro round the object, and radiate little.
            let radiated = ratio / (ratio + 1.5);
            let share = dice.between(0.35, 1.0).copysign(dice.signed())
                * radiated
                * ratio.powf(-self.dullness);
            let ring = dice.around(self.cycles, 0.3) / hz * ratio.powf(-self.damping);
            signal.mode(at, hz * ratio, gain * share, ring);
        }
    }

    /// About `count` pieces that collide in a rush and thin out, with lowest modes between two
    /// frequencies. Most are faint and a few are loud.
    pub fn shower(
        self,
        seconds: f32,
        count: f32,
        (low, high): (f32, f32),
        dice: &mut Dice,
    ) -> Signal {
        let density = |t: f32| hump(t, 0.12 * seconds, seconds);
        let most = 2.0 * count / seconds;
        let mut signal = Signal::new();
        for at in dice.events(seconds, most, |t| most * density(t)) {
            let hz = dice.octaves(low, high);
            let gain = dice.between(0.3, 1.0).powi(4) * (0.15 + density(at)) * (low / hz).powf(0.3);
            self.strike(&mut signal, at, hz, gain, dice);
        }
        signal
    }

    /// One piece that bounces to rest, the first time for `gap` seconds.
    pub fn bouncing(self, hz: f32, mut gap: f32, dice: &mut Dice) -> Signal {
        const AT_REST: f32 = 0.012;
        let mut signal = Signal::new();
        let (mut at, mut gain) = (0.0, 1.0);
        while gap > AT_REST {
            self.strike(&mut signal, at, hz, gain, dice);
            let restitution = dice.between(0.45, 0.75);
            at += gap;
            gap *= restitution;
            gain *= restitution;
        }
        signal
    }
}

/// The noise of contact itself, between two frequencies, gone in `seconds`.
pub fn burst(seconds: f32, low: f32, high: f32, dice: &mut Dice) -> Signal {
    Signal::noise(seconds, dice)
        .shaped(|t| rise(t, 0.02 * seconds) * decay(t, seconds))
        .band(low, high)
}

/// Something soft and heavy coming to a stop, with its weight near `hz`.
pub fn thud(hz: f32, seconds: f32, dice: &mut Dice) -> Signal {
    let hz = dice.around(hz, 0.12);
    let mut mass = Signal::new();
    for (ratio, gain) in [
        (1.0, 1.0),
        (dice.around(1.7, 0.1), -0.6),
        (dice.around(2.8, 0.1), 0.4),
    ] {
        let ring = seconds / f32::sqrt(ratio);
        // Squashed matter is stiffer, so the pitch sags as it relaxes.
        let sag = |t| 1.0 + 0.35 * decay(t, ring);
        mass.partial(0.0, ring, |t| {
            (
                hz * ratio * sag(t),
                gain * rise(t, 0.25 / hz) * decay(t, ring),
            )
        });
    }
    Signal::new()
        .with(0.0, 0.0, mass)
        .with(0.0, -3.0, burst(seconds, hz, 5.0 * hz, dice))
}

/// Mixes in a bubble, whose pitch climbs by the fraction `climb` as it nears the surface.
pub fn bubble(signal: &mut Signal, at: f32, hz: f32, gain: f32, climb: f32) {
    // Small bubbles lose more per cycle, to heat and viscosity.
    let ring = 6.9 / (0.043 * hz + 0.0014 * hz.powf(1.5));
    signal.partial(at, ring, |t| {
        (
            hz * (1.0 + climb * t / ring),
            gain * rise(t, 0.0005) * decay(t, ring),
        )
    });
}

/// Air squeezed out of something wet: bubbles that burst through a closing gap.
pub fn squelch(seconds: f32, hz: f32, dice: &mut Dice) -> Signal {
    const POPS_A_SECOND: f32 = 320.0;
    let swell = |t| hump(t, 0.3 * seconds, seconds);
    let mut pops = Signal::new();
    for at in dice.events(seconds, POPS_A_SECOND, |t| POPS_A_SECOND * swell(t)) {
        let gain = dice.between(0.3, 1.0).powi(3);
        let size = dice.octaves(hz, 5.0 * hz);
        WOOD.ringing(0.4).strike(&mut pops, at, size, gain, dice);
        bubble(&mut pops, at, size, 0.15 * gain, 0.8);
    }
    let film = Wander::new(seconds, 140.0, dice);
    let slurp = Signal::noise(seconds, dice)
        .shaped(|t| swell(t) * film.gain(t, 10.0))
        .lowpass(5.0 * hz);
    Signal::new()
        .with(0.0, 0.0, pops)
        .with(0.0, -3.0, slurp)
        .swept(2.4, |t| hz * (1.0 + 2.5 * t / seconds))
}
