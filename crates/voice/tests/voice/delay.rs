//! Speech comes soon after it is said, whatever the line and the clocks do.

use crate::{line::*, speech::*};

/// Milliseconds from mouth to ear, beyond the line's own delay.
const BUDGET: f64 = 150.0;

fn mean(delays: &[f64]) -> f64 {
    delays.iter().sum::<f64>() / delays.len() as f64
}

#[track_caller]
fn assert_in_budget(delays: &[f64]) {
    let late = delays.iter().enumerate().find(|(_, ms)| **ms > BUDGET);
    assert_eq!(late, None, "a syllable is late or missing");
}

fn ten_minutes(pace: f64) {
    let line = Line { pace, ..Line::POOR };
    let heard = hear(line.carry(0.0, talk(0).take(30_000)), 602.0);
    let delays = line.delays(0.0, 1200, &heard);
    let (first, last) = (mean(&delays[..120]), mean(&delays[1080..]));
    let worst = delays.iter().copied().fold(0.0, f64::max);
    println!("pace {pace}: first minute {first:.0} ms, tenth {last:.0} ms, worst {worst:.0} ms");
    assert_in_budget(&delays);
    // Left alone, the clocks would have moved it by 300 ms.
    assert!((last - first).abs() < 5.0, "from {first} to {last} ms");
}

#[test]
fn delay_holds_for_ten_minutes_with_a_fast_microphone() {
    ten_minutes(0.9995);
}

#[test]
fn delay_holds_for_ten_minutes_with_a_slow_microphone() {
    ten_minutes(1.0005);
}

#[test]
fn a_steady_line_is_waited_for_less_than_a_rough_one() {
    let [steady, rough] = [0.0, 0.05].map(|jitter| {
        let line = Line {
            jitter,
            loss: 0.0,
            ..Line::POOR
        };
        let heard = hear(line.carry(0.0, talk(0).take(1000)), 21.0);
        mean(&line.delays(0.0, 40, &heard)[10..])
    });
    println!("steady {steady:.0} ms, rough {rough:.0} ms");
    assert!((25.0..55.0).contains(&(rough - steady)), "{steady} {rough}");
}

#[test]
fn each_press_of_the_key_is_in_budget_from_its_first_syllable() {
    let starts = (0..40).map(|spurt| (spurt, 1.637 * f64::from(spurt)));
    let presses = starts.clone().flat_map(|(spurt, start)| {
        // The pace seeds the line.
        let pace = 1.0 + start * 1e-6;
        Line { pace, ..Line::POOR }.carry(start, talk(spurt).take(50))
    });
    let heard = hear(presses.collect(), 67.0);
    for (_, start) in starts {
        assert_in_budget(&Line::POOR.delays(start, 2, &heard));
    }
}

#[test]
fn delay_falls_back_after_a_stall() {
    for stall in [0.15, 0.35, 1.0, 3.0] {
        let mut deliveries = Line::POOR.carry(0.0, talk(0).take(750));
        for (time, _) in deliveries.iter_mut().filter(|(time, _)| *time > 2.0) {
            *time = time.max(2.0 + stall);
        }
        let delays = Line::POOR.delays(0.0, 30, &hear(deliveries, 16.0));
        let settled = ((2.0 + stall + 5.0) / BEAT) as usize;
        assert_in_budget(&delays[settled..]);
    }
}

#[test]
fn speech_is_heard_after_a_reconnect_however_it_is_numbered() {
    for (spurt, skipped) in [(7, 0), (6, 0), (8, 0), (40_000, 0), (7, 5000)] {
        let mut deliveries = Line::POOR.carry(0.0, talk(7).take(150));
        deliveries.extend(Line::POOR.carry(3.1, talk(spurt).skip(skipped).take(150)));
        assert_in_budget(&Line::POOR.delays(3.1, 6, &hear(deliveries, 7.0)));
    }
}

#[test]
fn speech_is_heard_again_on_coming_back_into_earshot() {
    let mut deliveries = Line::POOR.carry(0.0, talk(0).take(500));
    deliveries.retain(|(time, _)| !(2.0..7.0).contains(time));
    let heard = hear(deliveries, 11.0);
    assert_eq!(energy(&heard[110_000..336_000]), 0.0);
    assert_in_budget(&Line::POOR.delays(0.0, 20, &heard)[14..]);
}
