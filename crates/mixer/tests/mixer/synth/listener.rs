//! What a player must be able to tell from the Listener's sounds.

use underhush_mixer::synth::Clip;

use super::measure::{Spectrum, Take, db, mean_square, takes_of};

#[test]
fn the_listener_is_harsh_only_when_it_hunts() {
    // The share of the envelope's energy that lies between 30 and 150 Hz.
    let harshness = |take: &Take| {
        let envelope: Vec<f32> = take.samples.iter().map(|x| x.abs()).collect();
        let spectrum = Spectrum::of(&envelope);
        spectrum.share(30.0..150.0) / spectrum.share(0.0..150.0)
    };
    for take in [Clip::ListenerShriek, Clip::ListenerPant, Clip::ListenerFury]
        .into_iter()
        .flat_map(takes_of)
    {
        assert!(
            harshness(take) > 0.25,
            "{} is harsh: {}",
            take.label,
            harshness(take)
        );
    }
    for take in [
        Clip::ListenerBreath,
        Clip::ListenerMutter,
        Clip::ListenerMoan,
        Clip::Call,
        Clip::HuskMoan,
        Clip::RoostShriek,
        Clip::Struggle,
    ]
    .into_iter()
    .flat_map(takes_of)
    {
        assert!(
            harshness(take) < 0.2,
            "{} is not harsh: {}",
            take.label,
            harshness(take)
        );
    }
}

#[test]
fn the_ping_is_one_bright_event_unlike_any_run_of_clicks() {
    // Rises of 10 dB from one 10 ms to the next that come within 15 dB of the loudest.
    let onsets = |take: &Take| {
        let mut levels = vec![f32::MIN];
        levels.extend(take.samples.chunks(480).map(|x| db(mean_square(x))));
        let loudest = levels.iter().copied().fold(f32::MIN, f32::max);
        let rises = levels.windows(2).filter(|x| x[1] > x[0] + 10.0);
        rises.filter(|x| x[1] > loudest - 15.0).count()
    };
    for (clip, is_ping) in [(Clip::ListenerPing, true), (Clip::ListenerClick, false)] {
        for take in takes_of(clip) {
            let (onsets, bright) = (onsets(take), take.spectrum.share(1900.0..8000.0));
            assert_eq!(onsets == 1, is_ping, "{}: {onsets} onsets", take.label);
            assert_eq!(bright > 0.6, is_ping, "{}: {bright} is bright", take.label);
        }
    }
}
