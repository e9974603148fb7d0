//! Every clip as an `AudioSource`: synthesised, unless the player has put a file in its place.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use bevy::{
    asset::{AssetPath, LoadState},
    platform::collections::HashMap,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use bevy_kira_audio::prelude::{AudioSource, FlacLoader, OggLoader, WavLoader};
use kira::sound::streaming::StreamingSoundData;
use rand::RngExt;
use rayon::prelude::*;
use underhush_mixer::synth::{self, Clip};

use crate::{
    client::{Options, notice::Notice, renderer::DATA},
    protocol::{Descent, Line},
};

const LARGEST_FILE_BYTES: u64 = 32 << 20;
/// Ten minutes at 48 kHz.
const MOST_FRAMES: usize = 28_800_000;
const FOLDER: &str = "sounds";

pub(super) fn plugin(app: &mut App) {
    app.init_asset::<AudioSource>()
        .init_asset_loader::<OggLoader>()
        .init_asset_loader::<WavLoader>()
        .init_asset_loader::<FlacLoader>()
        .add_systems(Startup, start)
        .add_systems(Update, finish.run_if(resource_exists::<Making>));
}

#[derive(Resource)]
pub(in crate::client) struct Clips {
    takes: HashMap<Clip, Takes>,
    whispers: HashMap<Line, Handle<AudioSource>>,
}

struct Takes {
    all: Vec<Handle<AudioSource>>,
    last: usize,
}

impl Clips {
    pub(super) fn whisper(&self, line: Line) -> Option<Handle<AudioSource>> {
        self.whispers.get(&line).cloned()
    }

    /// Any take but the one that was played last.
    pub(super) fn next_take(&mut self, clip: Clip) -> Option<&Handle<AudioSource>> {
        let takes = self.takes.get_mut(&clip)?;
        let count = takes.all.len();
        takes.last = (takes.last + rand::rng().random_range(1..count.max(2))) % count;
        takes.all.get(takes.last)
    }
}

#[derive(Resource)]
struct Making {
    synthesis: Task<(Vec<Vec<AudioSource>>, Vec<(Line, AudioSource)>)>,
    replacements: Vec<(Clip, Handle<AudioSource>)>,
}

fn start(
    options: Res<Options>,
    assets: Res<AssetServer>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    let mut replacements = Vec::new();
    for entry in fs::read_dir(options.data_dir.join(FOLDER))
        .into_iter()
        .flatten()
        .flatten()
    {
        match replaced_clip(&entry.path()) {
            Ok(clip) => {
                let path = AssetPath::from_path_buf(Path::new(FOLDER).join(entry.file_name()));
                replacements.push((clip, assets.load(path.with_source(DATA))));
            }
            Err(error) => {
                notices.write(Notice::new(format!(
                    "{} is ignored: {error}",
                    entry.path().display()
                )));
            }
        }
    }
    let synthesis = AsyncComputeTaskPool::get().spawn(async {
        let takes = |clip: &Clip| {
            (0..clip.takes())
                .map(|take| AudioSource {
                    sound: clip.synthesize(take),
                })
                .collect()
        };
        (Clip::ALL.par_iter().map(takes).collect(), whispers())
    });
    commands.insert_resource(Making {
        synthesis,
        replacements,
    });
}

/// The mixer's tests hold every line of the story to sounds that it can make.
fn whispers() -> Vec<(Line, AudioSource)> {
    let lines: Vec<_> = (1..=Descent::NEST).flat_map(Line::all_at).collect();
    let spoken = |line: Line| {
        let sound = synth::whisper(&line.whisper()?.sounds, line.number.into()).ok()?;
        Some((line, AudioSource { sound }))
    };
    lines.into_par_iter().filter_map(spoken).collect()
}

/// Before it is decoded, since a small file of silence can fill any memory.
pub(crate) fn check_sound_file(path: &Path) -> Result<()> {
    ensure!(
        fs::metadata(path)?.len() <= LARGEST_FILE_BYTES,
        "it is larger than {} MiB",
        LARGEST_FILE_BYTES >> 20
    );
    ensure!(
        StreamingSoundData::from_file(path)?.num_frames() <= MOST_FRAMES,
        "it is longer than {MOST_FRAMES} samples, which is ten minutes at 48 kHz"
    );
    Ok(())
}

fn replaced_clip(path: &Path) -> Result<Clip> {
    let extension = path.extension().unwrap_or_default();
    ensure!(
        ["ogg", "wav", "flac"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known)),
        "it is not an Ogg, WAV or FLAC file"
    );
    check_sound_file(path)?;
    let name = path.file_stem().unwrap_or_default();
    let clip = Clip::ALL
        .iter()
        .find(|clip| name.eq_ignore_ascii_case(clip.name()));
    clip.copied().context("no clip has that name")
}

fn finish(
    assets: Res<AssetServer>,
    mut making: ResMut<Making>,
    mut sources: ResMut<Assets<AudioSource>>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    let settled = |(_, file): &(Clip, Handle<AudioSource>)| {
        matches!(
            assets.load_state(file),
            LoadState::Loaded | LoadState::Failed(_)
        )
    };
    if !making.replacements.iter().all(settled) {
        return;
    }
    let Some((synthesised, whispers)) = check_ready(&mut making.synthesis) else {
        return;
    };

    let mut clips = HashMap::new();
    for (&clip, takes) in Clip::ALL.iter().zip(synthesised) {
        let mut all = Vec::new();
        for (_, file) in making
            .replacements
            .iter()
            .filter(|(replaced, _)| *replaced == clip)
        {
            match assets.load_state(file) {
                LoadState::Failed(error) => {
                    notices.write(Notice::new(format!(
                        "Keeping the built-in `{}`: {error}",
                        clip.name()
                    )));
                }
                _ => all.push(file.clone()),
            }
        }
        if all.is_empty() {
            all.extend(takes.into_iter().map(|take| sources.add(take)));
        }
        clips.insert(clip, Takes { all, last: 0 });
    }
    commands.remove_resource::<Making>();
    commands.insert_resource(Clips {
        takes: clips,
        whispers: whispers
            .into_iter()
            .map(|(line, source)| (line, sources.add(source)))
            .collect(),
    });
}
