//! Times tracing at 10 Hz and mixing for 32 moving sources, as shares of one core.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use kira::sound::static_sound::StaticSoundData;
use underhush_acoustics::{Acoustics, Ear, Sounding, Surfaces};
use underhush_benches::{
    level::{self, SEED},
    measure::pool,
    sound::{self, Mix, Mover, TRACES_PER_SECOND, hear},
};
use underhush_cave::{
    Field,
    generate::{Hall, Recipe},
};
use underhush_mixer::synth::Clip;

const SOURCES: usize = 32;
const SECONDS_PER_HALL: usize = 3;

fn main() {
    let cave = level::cave(Recipe::DEFAULT_SIZE);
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
    let one_thread = pool(1);
    for (name, inside) in [
        ("half in nearby passages", SOURCES / 2),
        ("all in the listener's hall", SOURCES),
    ] {
        let mut tally = Tally::default();
        for hall in halls {
            let sources = sound::sources(&cave, hall, inside, SOURCES - inside);
            one_thread.install(|| play(&cave.field, &acoustics, &clip, hall, sources, &mut tally));
        }
        tally.print(name);
    }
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
    let mut mix = Mix::new(clip, hear(&Ear::trace(acoustics, listener.at), &sources));
    for _ in 0..SECONDS_PER_HALL * TRACES_PER_SECOND {
        listener.advance(field);
        sources.iter_mut().for_each(|source| source.advance(field));
        let ear = timed(&mut tally.ear, || Ear::trace(acoustics, listener.at));
        let soundings = timed(&mut tally.sources, || hear(&ear, &sources));
        timed(&mut tally.mixing, || mix.advance(&ear, &soundings));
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
