//! Times tracing at 10 Hz and mixing for 32 moving sources, as shares of one core.

use std::{
    error::Error,
    f32::consts::PI,
    hint::black_box,
    time::{Duration, Instant},
};

use glam::{Quat, Vec3};
use kira::sound::static_sound::StaticSoundData;
use underhush_acoustics::{Acoustics, Ear, Sounding, Surfaces};
use underhush_cave::{
    Field,
    generate::{self, Cave, Hall, Progress, Recipe},
};
use underhush_mixer::{Output, Play, SAMPLE_RATE, offline::Recording, synth::Clip};

const SEED: &str = "bench";
const SOURCES: usize = 32;
const TRACES_PER_SECOND: usize = 10;
const FRAMES_PER_TRACE: usize = 6;
const SECONDS_PER_HALL: usize = 3;
const EYE_HEIGHT: f32 = 1.65;
/// Metres a second: a brisk walk.
const SPEED: f32 = 3.0;
/// Radians by which the head turns in each frame.
const TURN: f32 = 0.02;
/// Sources in passages start within this many metres of the listener's hall.
const NEIGHBOURHOOD: f32 = 40.0;

fn main() -> Result<(), Box<dyn Error>> {
    let cave = generate::cave(&Recipe::new(SEED, 1), &Progress::default())?;
    let acoustics = Acoustics::new(&cave.field, Surfaces::default());
    let clip = Clip::Wind.synthesize(0);
    let halls = &cave.layout.halls;
    println!(
        "Seed \"{SEED}\": {SOURCES} moving sources and a moving listener, for {SECONDS_PER_HALL} s \
         in each of {} halls. Shares of one core.\n",
        halls.len()
    );
    println!(
        "{:<28}{:>9}{:>10}{:>9}{:>9}{:>9}{:>9}",
        "sources", "heard", "arrivals", "ear", "sources", "mixing", "total"
    );
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    for (name, inside) in [
        ("half in nearby passages", SOURCES / 2),
        ("all in the listener's hall", SOURCES),
    ] {
        let mut tally = Tally::default();
        for hall in halls {
            let sources = starts(&cave, hall, inside);
            one_thread.install(|| play(&cave.field, &acoustics, &clip, hall, sources, &mut tally));
        }
        tally.print(name);
    }
    Ok(())
}

/// Something that goes straight on until it is about to meet rock.
struct Mover {
    at: Vec3,
    heading: Vec3,
}

impl Mover {
    fn new(floor: Vec3, index: usize) -> Self {
        let golden_angle = PI * (3.0 - 5_f32.sqrt());
        Self {
            at: floor + Vec3::Y * EYE_HEIGHT,
            heading: Vec3::X.rotate_y(golden_angle * index as f32),
        }
    }

    fn advance(&mut self, field: &Field) {
        let stride = SPEED / TRACES_PER_SECOND as f32;
        match field.raycast(self.at, self.heading, 2.0 * stride) {
            Some(hit) => self.heading = self.heading.reflect(hit.normal),
            None => self.at += self.heading * stride,
        }
    }
}

/// `inside` sources spread over `hall`, and the rest along the passages near it.
fn starts(cave: &Cave, hall: &Hall, inside: usize) -> Vec<Mover> {
    let in_hall = (0..inside).map(|index| {
        let mut mover = Mover::new(hall.floor, index + 1);
        (0..index).for_each(|_| mover.advance(&cave.field));
        mover
    });
    let floors = cave.layout.passages.iter().flat_map(|way| &way.floor);
    let near: Vec<_> = floors
        .filter(|floor| floor.distance(hall.floor) < NEIGHBOURHOOD)
        .filter(|&&floor| !cave.field.is_rock(floor + Vec3::Y * EYE_HEIGHT))
        .collect();
    let outside = SOURCES - inside;
    let in_passages = (0..outside).map(|i| Mover::new(*near[i * near.len() / outside], i));
    in_hall.chain(in_passages).collect()
}

/// Does what the game does, with every source sounding throughout.
fn play(
    field: &Field,
    acoustics: &Acoustics,
    clip: &StaticSoundData,
    hall: &Hall,
    mut sources: Vec<Mover>,
    tally: &mut Tally,
) {
    let mut listener = Mover::new(hall.floor, 0);
    let mut recording = Recording::new(Output::Headphones);
    let ear = Ear::trace(acoustics, listener.at);
    let voices: Vec<_> = (sources.iter().enumerate())
        .map(|(index, source)| {
            let play = Play {
                // Never 1, so that each source is resampled, as nearly all the game's are.
                pitch: 0.951 + 0.003 * index as f32,
                looping: true,
                sounding: Some(ear.hear(source.at)),
                ..Play::default()
            };
            recording.play(clip, play)
        })
        .collect();

    let mut head = Quat::IDENTITY;
    let mut frame = [[0.0; 2]; SAMPLE_RATE as usize / TRACES_PER_SECOND / FRAMES_PER_TRACE];
    for _ in 0..SECONDS_PER_HALL * TRACES_PER_SECOND {
        listener.advance(field);
        sources.iter_mut().for_each(|source| source.advance(field));
        let ear = timed(&mut tally.ear, || Ear::trace(acoustics, listener.at));
        let soundings: Vec<_> = timed(&mut tally.sources, || {
            sources.iter().map(|source| ear.hear(source.at)).collect()
        });
        timed(&mut tally.mixing, || {
            recording.set_room(&ear.room());
            for (&voice, sounding) in voices.iter().zip(&soundings) {
                recording.retrace(voice, sounding);
            }
            for _ in 0..FRAMES_PER_TRACE {
                head *= Quat::from_rotation_y(TURN);
                recording.set_head(head);
                recording.fill(black_box(&mut frame));
            }
        });
        timed(&mut tally.ear, || drop(ear));
        tally.count(&soundings);
    }
}

#[derive(Default)]
struct Tally {
    ear: Duration,
    sources: Duration,
    mixing: Duration,
    traces: usize,
    heard: usize,
    arrivals: usize,
}

impl Tally {
    fn count(&mut self, soundings: &[Sounding]) {
        self.traces += 1;
        for arrivals in soundings.iter().map(Sounding::arrivals) {
            self.heard += usize::from(!arrivals.is_empty());
            self.arrivals += arrivals.len();
        }
    }

    fn print(&self, name: &str) {
        let [heard, arrivals] = [self.heard, self.arrivals].map(|n| n as f64 / self.traces as f64);
        print!("{name:<28}{heard:>9.1}{arrivals:>10.1}");
        let seconds = self.traces as f64 / TRACES_PER_SECOND as f64;
        let total = self.ear + self.sources + self.mixing;
        for time in [self.ear, self.sources, self.mixing, total] {
            print!("{:>8.1}%", 100.0 * time.as_secs_f64() / seconds);
        }
        println!();
    }
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = black_box(work());
    *total += start.elapsed();
    result
}
