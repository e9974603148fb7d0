//! Stones answer from far off, plainly enough to be followed. Measured on the rendered mix.

use bevy::prelude::*;
use underhush::{
    client::ambience_at_its_loudest,
    protocol::{Act, Descent, Difficulty, Door, Noise, Player, Sound},
    sim::{Caption, Tuning},
};
use underhush_acoustics::Ear;
use underhush_cave::generate::Recipe;
use underhush_mixer::{Output, Play, SAMPLE_RATE, offline::Recording, synth::Clip};

use crate::solo::Solo;

/// Twice as loud, to an ear.
const PLAINLY_DB: f32 = 10.0;
const ANSWERS: [Clip; 5] = [
    Clip::Answer0,
    Clip::Answer1,
    Clip::Answer2,
    Clip::Answer3,
    Clip::Answer4,
];

fn descend(seed: &str) -> Solo {
    Solo::new(Descent {
        recipe: Recipe::new(seed, 1),
        difficulty: Difficulty::Peaceful,
    })
}

/// The level of the loudest half second, in both ears.
fn loudest_db(ear: &Ear, sounds: impl IntoIterator<Item = (Clip, f32, Option<Vec3>)>) -> f32 {
    let mut recording = Recording::new(Output::Headphones);
    recording.set_room(&ear.room());
    for (clip, gain_db, at) in sounds {
        let sounding = at.map(|at| ear.hear(at));
        recording.play(
            &clip.synthesize(0),
            Play {
                gain_db,
                sounding,
                looping: clip.loops(),
                ..default()
            },
        );
    }
    let frames = recording.render(5.0);
    let power = |frames: &[[f32; 2]]| {
        frames.as_flattened().iter().map(|x| x * x).sum::<f32>() / frames.len() as f32
    };
    10.0 * frames
        .chunks(SAMPLE_RATE as usize / 2)
        .map(power)
        .fold(0.0, f32::max)
        .log10()
}

/// How far above the ambience a stone answers a call, in decibels.
fn margin(solo: &mut Solo, pocket: u8) -> f32 {
    solo.play(4.0);
    let noises = solo.act(Act::Call, 3.0);
    let answer: &Noise = noises
        .iter()
        .find(|noise| noise.sound == Sound::Answer(pocket))
        .expect("the stone answers");
    let eye = solo.body::<Player>().eye();
    let ear = Ear::trace(&solo.terrain().acoustics, eye);
    let tuning = Tuning::default();
    assert!(
        Caption::of(answer, &ear, &tuning).is_some(),
        "it has a caption"
    );

    let open = Ear::rays(&ear)
        .filter(|ray| ray.2 == 0)
        .map(|ray| ray.1 - eye)
        .max_by_key(|way| way.length() as u32)
        .unwrap();
    let ambience = ambience_at_its_loudest().map(|(clip, db, metres)| {
        (
            clip,
            db,
            metres.map(|metres| eye + open.clamp_length_max(metres)),
        )
    });
    let song = (
        ANSWERS[usize::from(pocket)],
        tuning.level_db(answer.sound),
        Some(answer.at),
    );
    loudest_db(&ear, [song]) - loudest_db(&ear, ambience)
}

#[test]
fn the_first_answers_from_the_lift_and_the_last_from_sixty_metres_of_open_way() {
    let mut margins = Vec::new();
    for seed in ["answers 1", "answers 2", "answers 3"] {
        let mut solo = descend(seed);
        solo.clear::<Door>();
        margins.push(margin(&mut solo, 0));

        let (layout, terrain) = (solo.layout(), solo.terrain());
        let mouth = layout.pockets[4].stand + Vec3::Y;
        let floors = terrain.navigation.places_near(mouth, 60.0);
        let far = |floor: &&Vec3| {
            terrain
                .acoustics
                .air_path(mouth, **floor + Vec3::Y)
                .is_some_and(|way| (57.0..60.0).contains(&way))
        };
        let places: Vec<Vec3> = floors
            .iter()
            .step_by(40)
            .filter(far)
            .copied()
            .take(3)
            .collect();
        assert!(!places.is_empty());
        for place in places {
            solo.place::<Player>(place);
            margins.push(margin(&mut solo, 4));
        }
    }
    assert!(margins.iter().all(|&db| db >= PLAINLY_DB), "{margins:.1?}");
}
