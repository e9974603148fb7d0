//! Things that rub: scrapes, cloth, air and creaks.

use super::{
    curve::{Keys, Wander, hump, through},
    dice::Dice,
    signal::Signal,
};

/// One rough surface dragged over another, catching and letting go, centred near `hz`.
pub fn scrape(seconds: f32, hz: f32, dice: &mut Dice) -> Signal {
    let hz = dice.around(hz, 0.2);
    let grain = Wander::new(seconds, 420.0, dice);
    let pressure = Wander::new(seconds, 35.0, dice);
    let speed = |t| hump(t, 0.25 * seconds, seconds);
    Signal::noise(seconds, dice)
        .shaped(|t| speed(t) * grain.gain(t, 9.0) * pressure.gain(t, 4.0))
        .swept(1.3, |t| hz * (0.65 + 0.5 * speed(t) + 0.2 * pressure.at(t)))
        .lowpass(3.0 * hz)
}

/// Heavy cloth folding.
pub fn rustle(seconds: f32, dice: &mut Dice) -> Signal {
    let folds = Wander::new(seconds, 45.0, dice);
    Signal::noise(seconds, dice)
        .shaped(|t| hump(t, 0.4 * seconds, seconds) * folds.gain(t, 6.0))
        .swept(0.7, |t| 1500.0 + 600.0 * folds.at(t))
        .lowpass(4500.0)
}

/// Something swung past. It sheds eddies at a pitch that follows its speed, up to `hz`.
pub fn whoosh(seconds: f32, hz: f32, dice: &mut Dice) -> Signal {
    let fastest = dice.around(0.6, 0.12) * seconds;
    let speed = |t| hump(t, fastest, seconds);
    let mut air = Signal::new();
    // A thick part, a thin part and an edge.
    for (ratio, q, db) in [(0.45, 2.5, -2.0), (1.0, 5.0, 0.0), (2.3, 4.0, -10.0)] {
        let eddies = Signal::noise(seconds, dice)
            .swept(q, |t| hz * ratio * (0.3 + 0.7 * speed(t)))
            .shaped(|t| speed(t).powi(2));
        air.add(0.0, db, &eddies);
    }
    air.lowpass(5.0 * hz)
}

/// The jolts of a joint that sticks and slips, to be sent through a resonant body.
///
/// `rate` gives slips a second over the share of `seconds` gone, and `disorder` is the fraction by
/// which the load that breaks the joint varies. A longer stick ends in a harder slip.
pub fn stick_slip(seconds: f32, rate: Keys, disorder: f32, dice: &mut Dice) -> Signal {
    const SLIP: [f32; 4] = [0.4, 1.0, 0.7, 0.2];
    let grip = Wander::new(seconds, 9.0, dice);
    let mut jolts = Signal::new();
    let mut t = 0.0;
    while t < seconds {
        let load = dice.around(1.0, disorder);
        t += load * (1.0 + 0.12 * grip.at(t)) / through(rate, t / seconds);
        let force = load * load * grip.gain(t, 5.0) * hump(t, 0.35 * seconds, seconds).sqrt();
        for (sample, share) in jolts.span(t, 0.001).iter_mut().zip(SLIP) {
            *sample += force * share;
        }
    }
    jolts
}
