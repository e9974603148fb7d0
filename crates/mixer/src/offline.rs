//! The mixer with no device: the same kira renderer, run by hand to give samples.

use std::{
    convert::Infallible,
    ops::{Deref, DerefMut},
};

use kira::{
    AudioManager,
    backend::{Backend, Renderer},
};

use crate::{Mixer, Output, SAMPLE_RATE, engine};

/// A [`Mixer`] whose time passes only as it is rendered.
pub struct Recording {
    mixer: Mixer,
    manager: AudioManager<Tape>,
    sample_rate: u32,
}

impl Recording {
    /// Frames at [`SAMPLE_RATE`] by which a placed sound comes later than its travel time.
    pub const LATENCY: usize = engine::LATENCY;

    /// Records at [`SAMPLE_RATE`].
    pub fn new(output: Output) -> Self {
        Self::at_rate(output, SAMPLE_RATE)
    }

    /// Records what a device that runs at `sample_rate` would play.
    ///
    /// # Panics
    /// If `sample_rate` is zero.
    pub fn at_rate(output: Output, sample_rate: u32) -> Self {
        assert!(sample_rate > 0, "a sample rate is above zero");
        let (mixer, manager) = Mixer::with_backend(&output, sample_rate);
        Self {
            mixer,
            manager,
            sample_rate,
        }
    }

    /// The next `seconds` of the mix, left ear first. Polls the mixer afterwards.
    pub fn render(&mut self, seconds: f32) -> Vec<[f32; 2]> {
        let length = f64::from(seconds) * f64::from(self.sample_rate);
        let mut frames = vec![[0.0; 2]; length.round() as usize];
        self.fill(&mut frames);
        self.mixer.poll();
        frames
    }

    /// Does the audio thread's work for `frames`, and nothing else.
    pub fn fill(&mut self, frames: &mut [[f32; 2]]) {
        if let Tape(Some(renderer)) = self.manager.backend_mut() {
            renderer.on_start_processing();
            renderer.process(frames.as_flattened_mut(), 2);
        }
    }
}

impl Deref for Recording {
    type Target = Mixer;

    fn deref(&self) -> &Mixer {
        &self.mixer
    }
}

impl DerefMut for Recording {
    fn deref_mut(&mut self) -> &mut Mixer {
        &mut self.mixer
    }
}

/// A backend that only keeps the renderer.
struct Tape(Option<Renderer>);

impl Backend for Tape {
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
