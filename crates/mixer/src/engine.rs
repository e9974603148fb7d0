//! The audio thread's side of the mixer. Once built, nothing here allocates, frees or locks.
//!
//! ```text
//! source → bands → delay lines ┬ arrivals ───────────┬→ directional bus → ears → muffle → limiter
//!    │                         ├ early reflections ──┤                             ↑        ↑
//!    │                         └ late field → reverb ┘                             │        │
//!    ├ in the head ────────────────────────────────────────────────────────────────┘        │
//!    └ menus and music ─────────────────────────────────────────────────────────────────────┘
//! ```

mod bus;
mod conductor;
mod crossover;
mod early;
mod limiter;
mod muffle;
mod night;
mod panner;
mod paths;
mod playback;
mod reverb;
mod taps;
mod voice;
mod voices;

use glam::Quat;

pub(crate) use playback::Playback;
pub use voices::MAX_VOICES;

use self::{
    bus::DirectionalBus, conductor::Conductor, early::Early, limiter::Limiter, muffle::Muffle,
    night::Night, reverb::Reverb, voices::Voices,
};
use crate::{
    Bus,
    dsp::{BLOCK, Banded, Block, Glide, SILENCE, Stereo},
    link::Inbox,
    output::{EAR_LEAD, Ears, POINTS},
};

/// Frames by which the mixer delays a placed sound, beyond its travel time.
pub(crate) const LATENCY: usize = BLOCK + EAR_LEAD;

/// Blocks that a change of volume takes: 43 ms.
const FADE_BLOCKS: u32 = 16;

/// Blocks that the head takes to reach a new rotation, which bridges the game's frames.
const TURN_BLOCKS: u32 = 12;

/// Blocks that each radian of a wider turn takes, so that a flick cannot rush through the filters.
const BLOCKS_PER_RADIAN: f32 = 8.0;

/// Where voices add their sound during one block.
struct Mix<'a> {
    ears: &'a Ears,
    /// Turns a direction in the world into one around the head.
    to_head: Quat,
    directional: &'a mut DirectionalBus,
    /// Early reflections, by the point of the grid that they come from in the world.
    early: [Option<Block>; POINTS],
    late: Banded,
    in_head: Stereo,
    /// Menus and music, which are no part of the world.
    aside: Stereo,
}

struct Engine {
    inbox: Inbox,
    voices: Voices,
    conductor: Conductor,
    early: Early,
    reverb: Reverb,
    directional: DirectionalBus,
    muffle: Muffle,
    night: Night,
    limiter: Limiter,
    head: Glide<Quat>,
    master: Glide<f32>,
}

impl Engine {
    fn new(inbox: Inbox) -> Self {
        Self {
            inbox,
            voices: Voices::new(),
            conductor: Conductor::new(),
            early: Early::NEW,
            reverb: Reverb::new(),
            directional: DirectionalBus::new(),
            muffle: Muffle::new(),
            night: Night::default(),
            limiter: Limiter::new(),
            head: Glide::at(Quat::IDENTITY),
            master: Glide::at(1.0),
        }
    }

    /// The block whose first frame is heard when the bar clock has run for `clock` frames.
    fn next_block(&mut self, clock: u64) -> Stereo {
        let was_silent =
            self.voices.is_empty() && self.reverb.is_silent() && self.conductor.is_silent();
        // Orders first: whatever was set before a voice was started then holds for its first sample.
        self.voices.admit(&mut self.inbox.orders);
        let setting = *self.inbox.setting.read();
        let volume = setting.volumes[Bus::Master as usize];
        if was_silent {
            self.head = Glide::at(setting.head);
            self.master = Glide::at(volume);
            self.muffle.start(setting.under_water);
        }
        self.muffle.aim(setting.under_water);
        if was_silent || self.master.value() == 0.0 {
            self.inbox.ears.update();
        }
        // New ears wait for the level to dip to nothing.
        let dip = self.inbox.ears.updated();
        self.master.aim(if dip { 0.0 } else { volume }, FADE_BLOCKS);
        let turn = self.head.value().angle_between(setting.head);
        self.head.aim(
            setting.head,
            TURN_BLOCKS.max((turn * BLOCKS_PER_RADIAN) as u32),
        );

        let mut mix = Mix {
            ears: self.inbox.ears.output_buffer(),
            to_head: self.head.advance().to.inverse(),
            directional: &mut self.directional,
            early: [None; POINTS],
            late: [SILENCE; 3],
            in_head: [SILENCE; 2],
            aside: [SILENCE; 2],
        };
        self.voices
            .render(&setting, &mut mix, &mut self.inbox.spent);
        self.early.render(&mut mix);
        self.reverb
            .render(&self.muffle.dulled(setting.room), &mut mix);

        let mut output = mix.aside;
        // The limiter holds this block back, so the music is read a block ahead.
        let music = self.inbox.music.read().as_deref();
        self.conductor
            .render(clock + BLOCK as u64, music, &setting, &mut output);
        mix.ears.fold(&mut output);
        let mut world = mix.in_head;
        mix.ears.fold(&mut world);
        mix.directional.drain(mix.ears, &mut world);
        self.muffle.render(&world, &mut output);
        self.night.compress(setting.night, &mut output);
        let master = self.master.advance();
        output.iter_mut().for_each(|ear| master.scale(ear));
        self.limiter.limit(output)
    }
}
