//! The surface at dawn: a light wind, and the first few birds.

use crate::synth::{
    curve::{Keys, Wander, hump, sine, through},
    dice::Dice,
    signal::Signal,
};

/// Long, because a bird that comes round too soon gives a loop away.
const PERIOD: f32 = 24.0;

/// One whistled note. `pitch` is over the share of `seconds` gone, and shakes by the fraction `warble`.
fn whistle(song: &mut Signal, at: f32, seconds: f32, pitch: Keys, warble: f32) {
    // Under 30 a second, since faster pulses mean a hunt.
    const WARBLE_HZ: f32 = 26.0;
    for (harmonic, gain) in [(1.0, 1.0), (2.0, 0.08)] {
        song.partial(at, seconds, |t| {
            let hz = through(pitch, t / seconds) * (1.0 + warble * sine(WARBLE_HZ * t));
            (harmonic * hz, gain * hump(t, 0.3 * seconds, seconds))
        });
    }
}

/// A few slow, fluted notes, and then a thin twitter.
fn blackbird(dice: &mut Dice) -> Signal {
    let (mut flute, mut twitter) = (Signal::new(), Signal::new());
    let mut at = 0.0;
    for _ in 0..dice.one_of(&[4, 5, 6]) {
        let (seconds, hz) = (dice.between(0.11, 0.27), dice.octaves(1600.0, 2700.0));
        let pitch = [0.0, 0.5, 1.0].map(|x| (x, dice.around(hz, 0.14)));
        whistle(
            &mut flute,
            at,
            seconds,
            &pitch,
            dice.one_of(&[0.0, 0.0, 0.05]),
        );
        at += seconds + dice.between(0.02, 0.08);
    }
    for _ in 0..4 {
        let pitch = [0.0, 1.0].map(|x| (x, dice.octaves(4000.0, 7000.0)));
        whistle(&mut twitter, at, 0.06, &pitch, 0.04);
        at += dice.between(0.07, 0.1);
    }
    flute.beside(-11.0, twitter)
}

/// Two notes, high and low, over and over.
fn tit(dice: &mut Dice) -> Signal {
    let mut song = Signal::new();
    for pair in 0..dice.one_of(&[3u8, 4]) {
        let at = 0.36 * f32::from(pair) + dice.between(0.0, 0.015);
        whistle(&mut song, at, 0.1, &[(0.0, 5500.0), (1.0, 5000.0)], 0.0);
        whistle(
            &mut song,
            at + 0.14,
            0.15,
            &[(0.0, 3900.0), (0.4, 3550.0)],
            0.0,
        );
    }
    song
}

/// A run of slurs that falls as it goes.
fn woodlark(dice: &mut Dice) -> Signal {
    let top = dice.around(4100.0, 0.06);
    let mut song = Signal::new();
    for slur in (0..11u8).map(f32::from) {
        let hz = top * (1.0 - 0.03 * slur);
        whistle(
            &mut song,
            0.135 * slur,
            0.1,
            &[(0.0, hz), (1.0, 0.8 * hz)],
            0.0,
        );
    }
    song.shaped(|t| hump(t + 0.2, 1.1, 2.1))
}

pub fn bed(dice: &mut Dice) -> Signal {
    let [gusts, flutter] = [0.25, 20.0].map(|rate| Wander::new(PERIOD, rate, dice));
    let wind = Signal::noise(PERIOD + 1.0, dice)
        .swept(0.8, |t| 520.0 + 170.0 * gusts.at(t))
        .lowpass(1200.0)
        .shaped(|t| gusts.gain(t, 3.0));
    let grass = Signal::noise(PERIOD + 1.0, dice)
        .band(2500.0, 7000.0)
        .shaped(|t| gusts.gain(t, 7.0) * flutter.gain(t, 2.0));
    let birds = Signal::new()
        .with(1.5, -2.0, blackbird(dice))
        .with(5.6, -14.0, tit(dice))
        .with(8.4, 0.0, blackbird(dice))
        .with(12.0, -11.0, woodlark(dice))
        .with(14.9, -13.0, tit(dice))
        .with(17.3, -3.0, blackbird(dice))
        .with(20.8, -14.0, woodlark(dice));
    (wind.beside(-17.0, grass).spliced(PERIOD)).beside(3.0, birds.wrapped(PERIOD))
}
