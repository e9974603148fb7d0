//! What a player must be able to tell from the nest's sounds.

use underhush_mixer::synth::Clip;

use super::measure::{RATE, Take, db, mean_square, takes_of};

fn seconds(take: &Take) -> f32 {
    take.samples.len() as f32 / RATE
}

#[test]
fn a_bearing_pillar_rings_high_and_a_slack_one_is_dull() {
    for take in takes_of(Clip::PillarBearing) {
        assert!(take.spectrum.share(900.0..8000.0) > 0.95, "{}", take.label);
        assert!(seconds(take) > 1.4, "{} rings on", take.label);
    }
    for take in takes_of(Clip::PillarSlack) {
        assert!(take.spectrum.share(0.0..600.0) > 0.95, "{}", take.label);
        assert!(seconds(take) < 0.45, "{} dies at once", take.label);
    }
}

#[test]
fn the_groan_is_a_long_warning_and_the_collapse_is_longer_and_deep() {
    for take in takes_of(Clip::PillarGroan) {
        assert!((3.0..4.2).contains(&seconds(take)), "{}", take.label);
    }
    for take in takes_of(Clip::RoofCollapse) {
        assert!((4.5..5.5).contains(&seconds(take)), "{}", take.label);
        assert!(take.spectrum.share(0.0..200.0) > 0.5, "{}", take.label);
    }
}

#[test]
fn the_last_cry_is_cut_off_at_full_strength() {
    let cry = takes_of(Clip::ListenerBuried).next().unwrap();
    let level = |from: f32| db(mean_square(&cry.samples[(from * RATE) as usize..][..9600]));
    assert!(level(3.9) > db(mean_square(&cry.samples)) - 4.0);
    assert!(level(4.55) < level(3.9) - 20.0);
}
