//! The synthesised clips, measured on their samples.

mod listener;
pub mod measure;
mod nest;
mod whisper;

use std::collections::HashSet;

use measure::{RATE, Spectrum, TAKES, Take, db, likeness, mean_square, pairs, takes_of};
use underhush_mixer::synth::Clip;

const ANSWERS: [Clip; 5] = [
    Clip::Answer0,
    Clip::Answer1,
    Clip::Answer2,
    Clip::Answer3,
    Clip::Answer4,
];
/// What passes through rock, in hertz and in MIDI notes.
const LOW_HZ: std::ops::Range<f32> = 150.0..400.0;
const LOW_NOTES: std::ops::Range<u8> = 51..68;

fn answers() -> Vec<&'static Take> {
    ANSWERS.into_iter().flat_map(takes_of).collect()
}

#[test]
fn names_are_distinct_and_documented() {
    let manual = include_str!("../../../../docs/sounds.md");
    let mut seen = HashSet::new();
    for name in Clip::ALL.iter().map(|clip| clip.name()) {
        assert!(seen.insert(name), "{name} names one clip only");
        assert!(
            manual.contains(&format!("`{name}`")),
            "{name} is listed in docs/sounds.md"
        );
    }
}

#[test]
fn a_take_is_mono_at_48_khz_and_always_the_same() {
    for &clip in Clip::ALL {
        let again = clip.synthesize(clip.takes());
        let first = takes_of(clip).next().unwrap();
        assert_eq!(again.sample_rate, 48_000);
        assert!(
            again
                .frames
                .iter()
                .map(|frame| frame.right)
                .eq(first.samples.iter().copied()),
            "{} comes round again after the last take, the same in both channels",
            first.label
        );
    }
}

#[test]
fn takes_are_finite_level_and_centred() {
    for Take { label, samples, .. } in TAKES.iter() {
        assert!(samples.iter().all(|x| x.is_finite()), "{label} is finite");
        let peak = db(samples.iter().fold(0.0, |peak, x| (x * x).max(peak)));
        assert!(
            (peak + 3.0).abs() < 0.1,
            "{label} peaks at -3 dBFS, not {peak}"
        );
        let level = db(mean_square(samples));
        assert!(
            (-33.0..-10.0).contains(&level),
            "{label} is neither one spike nor squashed: {level} dB"
        );
        let offset = samples.iter().sum::<f32>() / samples.len() as f32;
        assert!(offset.abs() < 5e-4, "{label} has no DC: {offset}");
    }
}

#[test]
fn single_sounds_start_from_zero_and_die_away() {
    for Take { label, samples, .. } in TAKES.iter().filter(|take| !take.clip.loops()) {
        assert_eq!(samples[0], 0.0, "{label} starts at zero");
        let end = db(mean_square(&samples[samples.len() - 96..]));
        assert!(
            end < -70.0,
            "{label} is silent for its last 2 ms, not at {end} dB"
        );
    }
}

#[test]
fn loops_have_no_click_or_dip_at_the_seam() {
    for Take { label, samples, .. } in TAKES.iter().filter(|take| take.clip.loops()) {
        let half = samples.len() / 2;
        let turned = [&samples[half..], &samples[..half]].concat();
        let seam = samples.len() - half;
        // The second difference magnifies a step or a kink far more than it does the sound.
        let bends: Vec<f32> = turned
            .windows(3)
            .map(|x| x[0] - 2.0 * x[1] + x[2])
            .collect();
        let kink =
            mean_square(&bends[seam - 2..seam]) / mean_square(&bends[seam - 480..seam + 480]);
        assert!(
            kink < 9.0,
            "{label} bends no more at the seam than beside it: {kink} times"
        );
        let level = db(mean_square(&turned[seam - 2400..seam + 2400]) / mean_square(samples));
        assert!(
            level.abs() < 7.0,
            "{label} keeps its level across the seam: {level} dB"
        );
    }
}

#[test]
fn takes_of_a_clip_differ_but_are_about_as_loud() {
    for &clip in Clip::ALL {
        let takes: Vec<&Take> = takes_of(clip).collect();
        assert!(
            takes.len() > 1 || takes[0].samples.len() as f32 > 2.5 * RATE,
            "{clip:?} is short, so it has several takes"
        );
        for (a, b) in pairs(&takes) {
            let alike = likeness(&a.samples, &b.samples).abs();
            assert!(alike < 0.8, "{} and {} differ: {alike}", a.label, b.label);
            let [first, second] =
                [a, b].map(|take| db(mean_square(&take.samples) * take.samples.len() as f32));
            assert!(
                (first - second).abs() < 6.0,
                "{} and {} have like energy: {first} and {second} dB",
                a.label,
                b.label
            );
        }
    }
}

#[test]
fn no_take_is_a_beep_or_white_noise() {
    const MOST_PURITY: f32 = 0.8;
    const MOST_FLATNESS: f32 = 0.5;
    let beep: Vec<f32> = (0..4800u16)
        .map(|i| (f32::from(i) * 880.0 / RATE * std::f32::consts::TAU).sin())
        .collect();
    let mut rng = rand_pcg::Pcg32::new(1, 1);
    let hiss: Vec<f32> = (0..4800)
        .map(|_| rand::RngExt::random_range(&mut rng, -1.0..1.0))
        .collect();
    assert!(
        Spectrum::of(&beep).purity() > MOST_PURITY,
        "the measure catches a beep"
    );
    assert!(
        Spectrum::of(&hiss).flatness() > MOST_FLATNESS,
        "the measure catches white noise"
    );
    for Take {
        label, spectrum, ..
    } in TAKES.iter()
    {
        let (purity, flatness) = (spectrum.purity(), spectrum.flatness());
        assert!(
            purity < MOST_PURITY,
            "{label} is more than one tone: {purity}"
        );
        assert!(
            flatness < MOST_FLATNESS,
            "{label} is not flat noise: {flatness}"
        );
    }
}

#[test]
fn answers_carry_through_rock_and_brighten_without_it() {
    for Take {
        label,
        samples,
        spectrum,
        ..
    } in answers()
    {
        let seconds = samples.len() as f32 / RATE;
        assert!(
            (2.7..3.4).contains(&seconds),
            "{label} lasts about 3 s, not {seconds}"
        );
        assert!(
            spectrum.share(LOW_HZ) > 0.6,
            "{label} is mostly where rock passes it"
        );
        for octave in [750.0, 1500.0, 3000.0] {
            let share = db(spectrum.share(octave..2.0 * octave));
            assert!(
                share > -25.0,
                "{label} has partials in the octave from {octave} Hz: {share} dB"
            );
        }
        let onset = &samples[..2400];
        let low = mean_square(onset) * Spectrum::of_excerpt(onset).share(LOW_HZ);
        assert!(
            low > 0.5 * mean_square(samples),
            "{label} sounds through rock within 50 ms"
        );
    }
}

#[test]
fn stones_and_the_bell_can_be_told_apart() {
    let stones = answers();
    for stone in &stones {
        let notes = stone
            .spectrum
            .semitones(LOW_NOTES)
            .into_iter()
            .filter(|&share| share > 0.08)
            .count();
        assert!(
            notes >= 3,
            "{} is a chord even through rock: {notes} notes",
            stone.label
        );
    }
    for (a, b) in pairs(&stones) {
        let alike = likeness(
            &a.spectrum.semitones(LOW_NOTES),
            &b.spectrum.semitones(LOW_NOTES),
        );
        assert!(
            alike < 0.2,
            "{} and {} differ through rock: {alike}",
            a.label,
            b.label
        );
    }
    for bell in takes_of(Clip::Bell) {
        assert!(
            bell.spectrum.share(700.0..8000.0) > 0.8,
            "the bell lies far above the stones"
        );
    }
}

#[test]
fn steady_sounds_leave_room_for_the_answers() {
    for take in [
        Clip::Wind,
        Clip::Water,
        Clip::StoneHum,
        Clip::FlareBurn,
        Clip::TorchBurn,
        Clip::Underwater,
        Clip::BedClay,
        Clip::BedFlooded,
        Clip::BedCrystal,
        Clip::BedBasalt,
    ]
    .into_iter()
    .flat_map(takes_of)
    {
        let share = db(take.spectrum.share(LOW_HZ));
        assert!(
            share < -25.0,
            "{} keeps out of the answers' band: {share} dB",
            take.label
        );
    }
}

#[test]
fn each_stratum_has_a_bed_of_its_own_colour() {
    let beds = [
        Clip::Wind,
        Clip::BedClay,
        Clip::BedFlooded,
        Clip::BedCrystal,
        Clip::BedBasalt,
        Clip::BedNight,
    ];
    let beds: Vec<&Take> = beds.into_iter().flat_map(takes_of).collect();
    for (a, b) in pairs(&beds) {
        // An octave counts only if it is a fair part of the bed in which it is the stronger.
        let octaves = (0..8).map(|octave| 31.25 * 2f32.powi(octave));
        let contrasts = octaves.filter_map(|hz| {
            let [a, b] = [a, b].map(|bed| db(bed.spectrum.share(hz..2.0 * hz)));
            (a.max(b) > -13.0).then_some((a - b).abs())
        });
        let contrast = contrasts.fold(0.0, f32::max);
        assert!(
            contrast > 10.0,
            "{} and {} differ plainly in some octave, not by {contrast} dB",
            a.label,
            b.label
        );
    }
}
