//! Plays the music a bar to each tick of the clock, and changes piece only as it ticks.

use super::FADE_BLOCKS;
use crate::{
    Bus, Piece,
    dsp::{BLOCK, Glide, SILENCE, Stereo},
    link::Setting,
    music::Request,
    synth::score::{BAR, Sample, unpack},
};

/// The gain of ducked music: -24 dB.
const DUCKED: f32 = 0.063;

/// Blocks in which the music falls away: 0.25 s.
const DUCK_BLOCKS: u32 = 94;

/// Blocks in which it comes back: 2.5 s, so that its return is not an event.
const RETURN_BLOCKS: u32 = 938;

/// One bar of one piece.
#[derive(Clone, Copy)]
struct Place {
    piece: Piece,
    bar: usize,
}

pub(super) struct Conductor {
    tick: u64,
    playing: Option<Place>,
    /// The last bar of a piece that was left on this tick, whose notes are dying away.
    left: Option<Place>,
    fader: Glide<f32>,
    duck: Glide<f32>,
}

impl Conductor {
    pub fn new() -> Self {
        Self {
            tick: 0,
            playing: None,
            left: None,
            fader: Glide::at(1.0),
            duck: Glide::at(1.0),
        }
    }

    pub fn is_silent(&self) -> bool {
        self.playing.is_none() && self.left.is_none()
    }

    /// Adds the block that is heard when the clock has run for `start` frames.
    pub fn render(
        &mut self,
        start: u64,
        request: Option<&Request>,
        setting: &Setting,
        output: &mut Stereo,
    ) {
        let Some(request) = request else {
            self.tick = (start + BLOCK as u64 - 1) / BAR as u64;
            return;
        };
        let mut music = [SILENCE; 2];
        let mut done = 0;
        while done < BLOCK {
            let now = start + done as u64;
            let (tick, at) = (now / BAR as u64, (now % BAR as u64) as usize);
            if tick > self.tick {
                self.tick = tick;
                self.cross_bar_line(request);
            }
            let bar = |place: Place| request.score.track(place.piece).bar(place.bar);
            if let Some(place) = self.playing {
                add(&bar(place).sound, at, &mut music, done);
            }
            if let Some(place) = self.left {
                add(&bar(place).ending, at, &mut music, done);
            }
            done += BAR - at;
        }
        self.follow_volumes(request, setting);
        let (duck, fader) = (self.duck.advance(), self.fader.advance());
        for (music, output) in music.iter_mut().zip(output) {
            duck.scale(music);
            fader.mix(music, output);
        }
    }

    fn cross_bar_line(&mut self, request: &Request) {
        let wanted = request.piece.load();
        self.left = self.playing.take_if(|place| Some(place.piece) != wanted);
        self.playing = wanted.map(|piece| Place {
            piece,
            bar: self
                .playing
                .map_or(0, |place| request.score.track(piece).after(place.bar)),
        });
    }

    fn follow_volumes(&mut self, request: &Request, setting: &Setting) {
        let volume = request.volume.load() * setting.volumes[Bus::Music as usize];
        self.fader
            .aim(if setting.paused { 0.0 } else { volume }, FADE_BLOCKS);
        match request.ducked.load() {
            true => self.duck.aim(DUCKED, DUCK_BLOCKS),
            false => self.duck.aim(1.0, RETURN_BLOCKS),
        }
    }
}

/// Adds what there is of `samples` from `at` on, to `block` from `done` on.
fn add(samples: &[Sample], at: usize, [left, right]: &mut Stereo, done: usize) {
    let ears = left[done..].iter_mut().zip(&mut right[done..]);
    for ((left, right), &sample) in ears.zip(samples.get(at..).unwrap_or_default()) {
        let frame = unpack(sample);
        *left += frame[0];
        *right += frame[1];
    }
}
