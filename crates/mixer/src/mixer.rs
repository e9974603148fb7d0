//! The game's side of the mixer: starts, moves and stops sounds, and never waits.

use std::{
    collections::HashMap,
    convert::Infallible,
    sync::{Arc, Mutex, PoisonError},
};

use glam::Quat;
use kira::{
    AudioManager, AudioManagerSettings, backend::Backend, clock::ClockSpeed,
    sound::static_sound::StaticSoundData,
};
use triple_buffer::{Input, triple_buffer};
use underhush_acoustics::{Room, Sounding};

use crate::{
    Bus, Output, Play, Score, Voice,
    device::{Device, Socket},
    dsp::{amplitude, bounded},
    engine::Playback,
    link::{Controls, Cue, MAX_ORDERS, Order, Setting, link},
    music::Request,
    source::{Clip, Feed, Live, Source},
};

/// The most that a voice or a bus can be turned up: 120 dB.
const MAX_GAIN: f32 = 1e6;

/// Plays clips in a room, around a head.
pub struct Mixer {
    // Both mutexes only make the mixer `Sync`. Neither is ever locked.
    controls: Mutex<Controls>,
    _device: Option<Mutex<AudioManager<Device>>>,
    socket: Socket,
    setting: Setting,
    playing: HashMap<Voice, (Cue, Input<Cue>)>,
    started: u64,
}

impl Mixer {
    /// Starts mixing for the default device, and returns without waiting for it.
    ///
    /// While there is no device, sounds run their course unheard. The mixer keeps looking for one.
    pub fn open(output: Output) -> Self {
        let socket = Socket::default();
        let (mixer, manager) = Self::with_backend::<Device>(&output, socket.clone());
        Self {
            _device: Some(Mutex::new(manager)),
            socket,
            ..mixer
        }
    }

    /// A mixer, and the kira manager that must live for as long as it is to be heard.
    pub(crate) fn with_backend<B: Backend<Error = Infallible>>(
        output: &Output,
        backend_settings: B::Settings,
    ) -> (Self, AudioManager<B>) {
        let Ok(mut manager) = AudioManager::new(AudioManagerSettings {
            capacities: Default::default(),
            main_track_builder: Default::default(),
            internal_buffer_size: crate::dsp::BLOCK,
            backend_settings,
        });
        let (controls, inbox) = link(&output.ears());
        let mut bars = manager
            .add_clock(ClockSpeed::SecondsPerTick(Score::BAR_SECONDS))
            .expect("a new manager has room for one clock");
        bars.start();
        manager
            .play(Playback::new(inbox, bars))
            .expect("a new manager has room for one sound");
        let mixer = Self {
            controls: Mutex::new(controls),
            _device: None,
            socket: Socket::default(),
            setting: Setting::default(),
            playing: HashMap::new(),
            started: 0,
        };
        (mixer, manager)
    }

    /// Why nothing can be heard just now, if the device is the reason.
    pub fn fault(&self) -> Option<String> {
        self.socket.fault().clone()
    }

    /// Plays on one of the [`Speakers`](crate::devices::Devices::Speakers) whenever that is there,
    /// and otherwise on the default.
    pub fn set_device(&mut self, name: Option<String>) {
        *self.socket.wanted() = name;
    }

    /// Frees the voices that have finished. Call it once a frame.
    pub fn poll(&mut self) {
        while let Ok(order) = self.controls().spent.pop() {
            self.playing.remove(&order.voice);
        }
    }

    /// Plays `clip`, at any sample rate. Its kira settings are ignored, apart from a slice.
    ///
    /// Beyond [`MAX_VOICES`](crate::MAX_VOICES), the quietest voice gives way.
    pub fn play(&mut self, clip: &StaticSoundData, play: Play) -> Voice {
        let clip = Clip::new(clip, play.pitch, play.looping);
        self.start(Source::Clip(clip), play)
    }

    /// Plays `feed` until it is stopped. [`Play::pitch`] and [`Play::looping`] are ignored.
    ///
    /// It holds one of the [`MAX_VOICES`](crate::MAX_VOICES) and never gives way, but costs next
    /// to nothing while it is silent. What it gives during a pause is lost.
    pub fn play_feed(&mut self, feed: Feed, play: Play) -> Voice {
        self.start(Source::Live(Live::new(feed)), play)
    }

    fn start(&mut self, source: Source, play: Play) -> Voice {
        self.started += 1;
        let voice = Voice(self.started);
        self.poll();
        if self.playing.len() == MAX_ORDERS {
            return voice;
        }
        let cue = Cue {
            gain: gain(amplitude(play.gain_db)),
            sounding: play.sounding,
            stopped: false,
        };
        let (sender, receiver) = triple_buffer(&cue);
        let order = Order {
            voice,
            bus: play.bus,
            source,
            cue: receiver,
        };
        if self.controls().orders.push(order).is_ok() {
            self.playing.insert(voice, (cue, sender));
        }
        voice
    }

    /// Glides a voice to a newer trace. A voice that was started in the head stays there.
    pub fn retrace(&mut self, voice: Voice, sounding: &Sounding) {
        self.cue(voice, |cue| {
            cue.sounding = cue.sounding.and(Some(*sounding))
        });
    }

    /// Glides a voice to a new [`Play::gain_db`].
    pub fn set_gain(&mut self, voice: Voice, db: f32) {
        self.cue(voice, |cue| cue.gain = gain(amplitude(db)));
    }

    /// Fades a voice's source out. Its echoes die away by themselves.
    pub fn stop(&mut self, voice: Voice) {
        self.cue(voice, |cue| cue.stopped = true);
    }

    /// False once a voice is stopped, or once [`Self::poll`] finds that it ended or gave way.
    pub fn is_playing(&self, voice: Voice) -> bool {
        self.playing
            .get(&voice)
            .is_some_and(|(cue, _)| !cue.stopped)
    }

    /// Turns the head. Unturned, it faces -z with its right ear toward +x.
    pub fn set_head(&mut self, rotation: Quat) {
        if let Some(unit) = glam::Vec4::from(rotation).try_normalize() {
            self.set(|setting| setting.head = Quat::from_vec4(unit));
        }
    }

    /// Glides the late field to the size and decay of `room`.
    pub fn set_room(&mut self, room: &Room) {
        self.set(|setting| setting.room = *room);
    }

    /// Glides the world to how it sounds with the head under water, or back. The score is spared,
    /// and so is whatever plays in the head on [`Bus::Interface`] or [`Bus::Music`].
    pub fn set_under_water(&mut self, under_water: bool) {
        self.set(|setting| setting.under_water = under_water);
    }

    /// Narrows the range between the faintest sounds and the loudest, or stops doing so.
    pub fn set_night_mode(&mut self, night: bool) {
        self.set(|setting| setting.night = night);
    }

    /// Changes what the player listens on, behind a brief dip in level.
    pub fn set_output(&mut self, output: Output) {
        self.controls().ears.write(output.ears());
    }

    /// Glides a bus to `amplitude`. All start at 1.
    pub fn set_volume(&mut self, bus: Bus, amplitude: f32) {
        self.set(|setting| setting.volumes[bus as usize] = gain(amplitude));
    }

    /// Holds or resumes every voice that is not on [`Bus::Interface`].
    ///
    /// [`Music`](crate::Music) is silent meanwhile, but keeps time.
    pub fn set_paused(&mut self, paused: bool) {
        self.set(|setting| setting.paused = paused);
    }

    pub(crate) fn set_music(&mut self, request: Arc<Request>) {
        self.controls().music.write(Some(request));
    }

    fn set(&mut self, change: impl FnOnce(&mut Setting)) {
        change(&mut self.setting);
        let setting = self.setting;
        self.controls().setting.write(setting);
    }

    fn cue(&mut self, voice: Voice, change: impl FnOnce(&mut Cue)) {
        if let Some((cue, sender)) = self.playing.get_mut(&voice) {
            change(cue);
            sender.write(*cue);
        }
    }

    fn controls(&mut self) -> &mut Controls {
        self.controls
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

fn gain(amplitude: f32) -> f32 {
    bounded(amplitude, 0.0, MAX_GAIN)
}
