//! The lift: old iron, chain and one bronze bell.

use crate::synth::{
    curve::{Keys, Wander, hump, sine},
    dice::Dice,
    friction::{scrape, stick_slip},
    impact::{PLATE, STEEL, WOOD, burst, thud},
    signal::Signal,
};

const BELL_HZ: f32 = 742.0;
/// The ratio to the prime, gain and ring of each of a bell's modes: hum, prime, tierce, quint,
/// nominal, and those above that make the clang.
const BELL_MODES: [(f32, f32, f32); 13] = [
    (0.5, 0.35, 5.8),
    (1.0, 0.55, 4.8),
    (1.19, 0.8, 4.4),
    (1.51, 0.25, 2.7),
    (2.0, 1.0, 4.1),
    (2.52, 0.35, 1.9),
    (2.66, 0.3, 1.7),
    (3.01, 0.75, 2.4),
    (4.15, 0.55, 1.5),
    (5.43, 0.4, 1.0),
    (6.8, 0.3, 0.7),
    (8.24, 0.2, 0.5),
    (9.7, 0.12, 0.3),
];
/// How far a steady sound runs past the end of its loop, to be faded into the start.
const OVERLAP: f32 = 0.5;

/// Iron rubbing on iron, slipping at `rate`.
pub fn creak(seconds: f32, rate: Keys, dice: &mut Dice) -> Signal {
    let frame = [610.0, 1040.0, 1490.0, 2230.0, 3150.0, 4400.0].map(|hz| dice.around(hz, 0.1));
    stick_slip(seconds, rate, 0.04, dice).resonated(frame, 35.0)
}

/// A bar against its stop, with the cage booming behind it.
fn clank(hz: f32, dice: &mut Dice) -> Signal {
    Signal::new()
        .with(0.0, -2.0, STEEL.ringing(0.6).struck(hz, dice))
        .with(0.0, 0.0, PLATE.struck(0.25 * hz, dice))
        .with(0.0, -5.0, burst(0.02, 800.0, 7000.0, dice))
}

/// `count` links, rollers or teeth, spread almost evenly over `seconds`.
pub fn clatter(seconds: f32, count: u16, hz: f32, dice: &mut Dice) -> Signal {
    let mut links = Signal::new();
    for n in 0..count {
        let at = (f32::from(n) + dice.between(0.0, 0.3)) * seconds / f32::from(count);
        STEEL.ringing(0.3).strike(
            &mut links,
            at,
            dice.around(hz, 0.06),
            dice.between(0.35, 1.0),
            dice,
        );
    }
    links
}

/// A loop of wheels rolling, heard through the frame.
fn rumble(period: f32, dice: &mut Dice) -> Signal {
    let load = Wander::new(period, 7.0, dice);
    Signal::noise(period + OVERLAP, dice)
        .lowpass(600.0)
        .shaped(|t| load.gain(t, 4.0))
        .resonated([52.0, 83.0, 131.0, 214.0, 347.0, 520.0], 7.0)
        .damped(period + OVERLAP, 0.01)
        .spliced(period)
}

pub fn bell(dice: &mut Dice) -> Signal {
    let mut strokes = Signal::new();
    for (at, db) in [(0.0, -1.0), (dice.by_take(&[0.3, 0.36]), 0.0)] {
        let mut bronze = Signal::new();
        for (ratio, gain, ring) in BELL_MODES {
            let gain = dice.around(gain, 0.3).copysign(dice.signed());
            bronze.mode(0.0, BELL_HZ * ratio, gain, ring);
            bronze.mode(
                0.0,
                BELL_HZ * ratio * 1.0022,
                gain * dice.between(0.2, 0.6),
                ring,
            );
        }
        strokes.add(
            at,
            db,
            &bronze.with(0.0, 4.0, burst(0.012, 1500.0, 11_000.0, dice)),
        );
    }
    strokes
        .with(0.1, -30.0, creak(0.2, &[(0.0, 240.0), (1.0, 380.0)], dice))
        .damped(3.4, 1.2)
}

pub fn run(dice: &mut Dice) -> Signal {
    const PERIOD: f32 = 6.0;
    let mut cage = Signal::new()
        .with(0.0, -4.0, rumble(PERIOD, dice))
        .with(0.0, -16.0, clatter(PERIOD, 54, 1250.0, dice))
        .with(
            0.7,
            -12.0,
            creak(1.1, &[(0.0, 18.0), (0.6, 29.0), (1.0, 14.0)], dice),
        )
        .with(
            3.6,
            -17.0,
            creak(0.9, &[(0.0, 310.0), (0.5, 470.0), (1.0, 400.0)], dice),
        );
    // Two guide shoes cross each joint in the rails.
    for joint in [0.3, 1.8, 3.3, 4.8] {
        cage.add(
            joint,
            dice.between(-7.0, -3.0),
            &clank(420.0, dice).lowpass(1500.0),
        );
        cage.add(
            joint + 0.21,
            dice.between(-11.0, -7.0),
            &clank(500.0, dice).lowpass(1500.0),
        );
        cage.add(joint + 0.4, -23.0, &scrape(1.0, 2000.0, dice));
    }
    cage.wrapped(PERIOD)
}

pub fn winch(dice: &mut Dice) -> Signal {
    const PERIOD: f32 = 4.8;
    const STROKES: u16 = 48;
    // An off-centre drum drags the gears' pitch up and down as it turns.
    let turn = |t: f32| sine(4.0 * t / PERIOD);
    let mut gears = Signal::new();
    for (n, gain) in [
        (1.0, 0.7),
        (2.0, 1.0),
        (3.0, 0.5),
        (4.0, 0.6),
        (6.0, 0.35),
        (9.0, 0.2),
    ] {
        let wear = Wander::new(PERIOD, 20.0, dice);
        gears.partial(0.0, PERIOD + OVERLAP, |t| {
            (
                310.0 * n * (1.0 + 0.025 * turn(t)),
                gain * wear.gain(t, 6.0),
            )
        });
    }
    let mut machine = Signal::new()
        .with(0.0, -6.0, rumble(PERIOD, dice))
        .with(0.0, -12.0, gears.spliced(PERIOD))
        .with(0.0, -11.0, clatter(PERIOD, 110, 1700.0, dice))
        .with(
            0.9,
            -8.0,
            creak(0.8, &[(0.0, 520.0), (0.6, 760.0), (1.0, 640.0)], dice),
        )
        .with(
            3.2,
            -7.0,
            creak(1.0, &[(0.0, 15.0), (0.5, 28.0), (1.0, 20.0)], dice),
        );
    for stroke in 0..STROKES {
        let at = PERIOD * f32::from(stroke) / f32::from(STROKES);
        let accent = [0.0, -5.0, -2.0, -6.0][usize::from(stroke % 4)];
        machine.add(at, accent, &thud(72.0, 0.16, dice));
        machine.add(at, accent - 7.0, &burst(0.09, 300.0, 1800.0, dice));
        if stroke % 3 == 0 {
            machine.add(at + 0.04, dice.between(-5.0, -1.0), &clank(840.0, dice));
        }
    }
    machine.wrapped(PERIOD).saturated(2.2)
}

pub fn stop(dice: &mut Dice) -> Signal {
    let down = dice.between(0.22, 0.3);
    Signal::new()
        .with(
            0.0,
            -9.0,
            creak(
                down + 0.08,
                &[(0.0, 900.0), (0.6, 700.0), (1.0, 250.0)],
                dice,
            ),
        )
        .with(down, 0.0, thud(50.0, 0.6, dice))
        .with(down, 0.0, PLATE.ringing(1.6).struck(74.0, dice))
        .with(down, -4.0, clank(480.0, dice))
        .with(down + dice.around(0.19, 0.2), -9.0, clank(390.0, dice))
        .with(
            down + 0.03,
            -13.0,
            STEEL.ringing(0.6).shower(0.9, 40.0, (1100.0, 3200.0), dice),
        )
        .with(
            down + 0.6,
            -17.0,
            creak(0.9, &[(0.0, 28.0), (1.0, 9.0)], dice),
        )
        .saturated(1.4)
}

pub fn gate(dice: &mut Dice) -> Signal {
    let slide = dice.by_take(&[0.75, 0.88]);
    let speed = |t| hump(t, 0.7 * slide, 1.2 * slide);
    Signal::new()
        .with(0.0, -7.0, clank(950.0, dice))
        .with(0.05, -7.0, clatter(slide, 24, 780.0, dice).shaped(speed))
        .with(
            0.05,
            -11.0,
            scrape(slide, 1500.0, dice).resonated([240.0, 530.0, 910.0, 1370.0, 2100.0], 14.0),
        )
        .with(
            0.15,
            -12.0,
            creak(
                0.7 * slide,
                &[(0.0, 330.0), (0.7, 620.0), (1.0, 540.0)],
                dice,
            ),
        )
        .with(slide + 0.05, 0.0, clank(520.0, dice))
        .with(slide + 0.05, -5.0, thud(80.0, 0.2, dice))
        .with(
            slide + 0.13,
            -11.0,
            STEEL.ringing(0.5).bouncing(860.0, 0.07, dice),
        )
}

pub fn lever(dice: &mut Dice) -> Signal {
    let throw = dice.by_take(&[0.3, 0.37]);
    Signal::new()
        .with(0.0, -10.0, WOOD.struck(520.0, dice))
        .with(
            0.01,
            -13.0,
            creak(throw, &[(0.0, 170.0), (1.0, 340.0)], dice),
        )
        .with(0.04, -7.0, clatter(throw - 0.04, 5, 1500.0, dice))
        .with(throw, 0.0, clank(680.0, dice))
        .with(throw, -3.0, thud(100.0, 0.16, dice))
}
