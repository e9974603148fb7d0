//! The player's choices, applied at once and kept in `settings.toml`.

mod file;

use std::{fmt::Display, ops::RangeInclusive, path::PathBuf, time::Duration};

use bevy::{
    prelude::*, render::renderer::RenderAdapterInfo, time::common_conditions::on_real_timer,
};
use serde::{Deserialize, Serialize};

use super::{
    Options,
    input::{Control, Key, Keymap, Pad},
    notice::Notice,
};
use crate::protocol::{Difficulty, Pack, Tool};

/// A name that is being typed is not written to disk at every letter.
const SAVE_PERIOD: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreStartup, load)
        .add_systems(
            PreUpdate,
            (choose_quality, pack).run_if(resource_changed::<Settings>),
        )
        .add_systems(
            Last,
            save.run_if(on_real_timer(SAVE_PERIOD).or_else(on_message::<AppExit>)),
        )
        .init_resource::<Settings>()
        .insert_resource(Quality::Low)
        .add_message::<Notice>();
}

/// What `settings.toml` holds.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// `None` suits the preset to the graphics device.
    pub quality: Option<Quality>,
    pub fullscreen: bool,
    pub vsync: bool,
    /// In frames a second. 0 is none.
    pub frame_cap: u16,
    pub render_scale: u16,
    /// In degrees across a 16:9 window. A wider one shows more.
    pub field_of_view: u16,
    pub brightness: u16,
    pub sensitivity: u16,
    pub invert_y: bool,
    pub toggle_creep: bool,
    pub toggle_run: bool,
    pub volume: u16,
    pub effects_volume: u16,
    pub music_volume: u16,
    pub output: Output,
    /// `None` is the system's own choice.
    pub speaker: Option<String>,
    pub night_mode: bool,
    /// A measured head to use on headphones, in place of the built-in model.
    pub sofa: Option<PathBuf>,
    pub captions: bool,
    pub sound_ring: bool,
    /// Of what is written over the cave in play.
    pub text_size: u16,
    pub head_bob: bool,
    pub shake: bool,
    pub flicker: bool,
    pub difficulty: Difficulty,
    pub first_tool: Tool,
    pub second_tool: Tool,
    /// What the crew calls the player. If it is empty, their Steam name is used.
    pub name: String,
    pub voice: VoiceMode,
    /// How loud the player must be for an open microphone to send, in dBFS.
    pub threshold_db: i16,
    /// `None` is the system's own choice.
    pub microphone: Option<String>,
    pub voice_volume: u16,
    pub steam_app_id: u32,
    pub(super) keys: Keymap<Key>,
    pub(super) buttons: Keymap<Pad>,
}

impl Settings {
    /// In percent.
    pub(super) const BRIGHTNESS: RangeInclusive<u16> = 50..=200;
    pub(super) const SENSITIVITY: RangeInclusive<u16> = 10..=300;
    pub(super) const VOLUME: RangeInclusive<u16> = 0..=100;
    pub(super) const VOICE_VOLUME: RangeInclusive<u16> = 0..=200;
    pub(super) const RENDER_SCALE: RangeInclusive<u16> = 30..=200;
    pub(super) const TEXT_SIZE: RangeInclusive<u16> = 80..=150;

    pub(super) const THRESHOLD_DB: RangeInclusive<i16> = -70..=-10;
    pub(super) const FIELD_OF_VIEW: RangeInclusive<u16> = 70..=120;
    const FRAME_CAP: RangeInclusive<u16> = 20..=1000;

    /// Whether one press keeps it on.
    pub(super) fn toggles(&self, control: Control) -> bool {
        control == Control::Creep && self.toggle_creep || control == Control::Run && self.toggle_run
    }

    fn check(&self) -> Result<(), String> {
        within(self.brightness, Self::BRIGHTNESS)?;
        within(self.sensitivity, Self::SENSITIVITY)?;
        within(self.render_scale, Self::RENDER_SCALE)?;
        within(self.field_of_view, Self::FIELD_OF_VIEW)?;
        within(self.text_size, Self::TEXT_SIZE)?;
        if self.frame_cap != 0 {
            within(self.frame_cap, Self::FRAME_CAP).map_err(|range| range + ", or 0 for none")?;
        }
        within(self.volume, Self::VOLUME)?;
        within(self.effects_volume, Self::VOLUME)?;
        within(self.music_volume, Self::VOLUME)?;
        if [self.first_tool, self.second_tool]
            .iter()
            .any(|tool| Tool::ALWAYS.contains(tool))
        {
            return Err("that one is always carried".into());
        }
        within(self.voice_volume, Self::VOICE_VOLUME)?;
        within(self.threshold_db, Self::THRESHOLD_DB)
    }
}

fn within<T: PartialOrd + Display>(value: T, range: RangeInclusive<T>) -> Result<(), String> {
    let outside = || format!("expected {} to {}", range.start(), range.end());
    range.contains(&value).then_some(()).ok_or_else(outside)
}

impl Default for Settings {
    fn default() -> Self {
        let Pack([first_tool, second_tool]) = default();
        Self {
            quality: None,
            fullscreen: false,
            vsync: true,
            frame_cap: 0,
            render_scale: 100,
            field_of_view: 100,
            brightness: 100,
            sensitivity: 100,
            invert_y: false,
            toggle_creep: false,
            toggle_run: false,
            volume: 100,
            effects_volume: 100,
            music_volume: 80,
            output: Output::Headphones,
            speaker: None,
            night_mode: false,
            sofa: None,
            captions: true,
            sound_ring: true,
            text_size: 100,
            head_bob: true,
            shake: true,
            flicker: true,
            difficulty: default(),
            first_tool,
            second_tool,
            name: String::new(),
            voice: VoiceMode::Push,
            threshold_db: -45,
            microphone: None,
            voice_volume: 100,
            steam_app_id: 480,
            keys: default(),
            buttons: default(),
        }
    }
}

/// A graphics preset. As a resource, the one in use.
#[derive(
    Resource,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// A small picture with no shadows, for software renderers.
    Low,
    /// Full size, with shadows and bloom.
    Medium,
    /// Adds haze in the beam, and ambient occlusion.
    High,
}

/// What the player listens on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Output {
    Headphones,
    Speakers,
    Mono,
}

/// When the microphone is heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum VoiceMode {
    /// While a key is held.
    Push,
    /// Whenever it is louder than the threshold.
    Open,
    Off,
}

/// The settings as the file last had them, so that only a change is written back.
#[derive(Resource)]
struct Stored(Settings);

pub(super) fn path(options: &Options) -> PathBuf {
    options.data_dir.join("settings.toml")
}

fn load(
    options: Res<Options>,
    mut settings: ResMut<Settings>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    let path = path(&options);
    let faults;
    (*settings, faults) = Settings::read(&path);
    for fault in faults {
        notices.write(Notice::new(format!("{}: {fault}", path.display())));
    }
    commands.insert_resource(Stored(settings.clone()));
}

fn save(
    options: Res<Options>,
    settings: Res<Settings>,
    mut stored: ResMut<Stored>,
    mut notices: MessageWriter<Notice>,
) {
    if !settings.is_changed() || *settings == stored.0 {
        return;
    }
    let path = path(&options);
    match settings.write(&path, &stored.0) {
        Ok(()) => stored.0 = settings.clone(),
        Err(fault) => {
            notices.write(Notice::new(format!(
                "{} was not saved: {fault}",
                path.display()
            )));
        }
    }
}

fn pack(settings: Res<Settings>, mut pack: ResMut<Pack>) {
    *pack = Pack([settings.first_tool, settings.second_tool]);
}

fn choose_quality(
    options: Res<Options>,
    settings: Res<Settings>,
    adapter: If<Res<RenderAdapterInfo>>,
    mut quality: ResMut<Quality>,
) {
    let suited = match adapter.device_type {
        wgpu_types::DeviceType::Cpu => Quality::Low,
        wgpu_types::DeviceType::DiscreteGpu => Quality::High,
        _ => Quality::Medium,
    };
    quality.set_if_neq(options.quality.or(settings.quality).unwrap_or(suited));
}
