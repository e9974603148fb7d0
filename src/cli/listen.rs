//! `listen`: what a listener hears, through the game's tracer and mixer.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bevy::math::Vec3;
use hound::{SampleFormat, WavSpec, WavWriter};
use kira::sound::static_sound::StaticSoundData;
use serde_json::{Map, Value, json};
use underhush_acoustics::BAND_HZ;
use underhush_cave::{CELL, files};
use underhush_mixer::listen::{Scene, listen};

use super::options::{point, within};
use crate::client::check_sound_file;

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(value_name = "FIELD.npy")]
    field: PathBuf,
    /// Where the sound is made, as x,y,z in metres
    #[arg(long, value_name = "POINT", value_parser = point, allow_hyphen_values = true)]
    source: Vec3,
    /// Where it is heard
    #[arg(long, value_name = "POINT", value_parser = point, allow_hyphen_values = true)]
    listener: Vec3,
    /// The way that the listener looks
    #[arg(long, default_value = "0,0,-1", value_parser = point, allow_hyphen_values = true)]
    facing: Vec3,
    /// Metres between samples
    #[arg(long, default_value_t = CELL, value_parser = within(0.01..=100.0), allow_negative_numbers = true)]
    cell: f32,
    /// One absorption coefficient for all rock, in every band [default: limestone's]
    #[arg(long, value_name = "A", value_parser = within(0.0..=1.0), allow_negative_numbers = true)]
    absorption: Option<f32>,
    /// One scattering coefficient for all rock [default: limestone's]
    #[arg(long, value_name = "S", value_parser = within(0.0..=1.0), allow_negative_numbers = true)]
    scattering: Option<f32>,
    /// The sound [default: a click, which gives an impulse response]
    #[arg(long, value_name = "IN.wav")]
    input: Option<PathBuf>,
    /// Write what is heard: stereo, 48 kHz, 32-bit float
    #[arg(long, value_name = "OUT.wav")]
    wav: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Value> {
    let read = |path: &PathBuf| {
        read_sound(path).with_context(|| format!("cannot read {}", path.display()))
    };
    let input = args.input.as_ref().map(read).transpose()?;
    let scene = Scene {
        source: args.source,
        listener: args.listener,
        facing: args.facing,
        cell: args.cell,
        absorption: args.absorption,
        scattering: args.scattering,
    };
    let heard = listen(&files::read_npy(&args.field)?, &scene, input.as_ref())?;
    if let Some(path) = &args.wav {
        write_wav(path, &heard.frames)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }

    let bands = BAND_HZ.iter().zip(heard.room.rt60);
    Ok(json!({
        "rt60": bands.map(|(hz, seconds)| (hz.to_string(), json!(seconds))).collect::<Map<_, _>>(),
        "volume_m3": heard.room.volume,
        "mean_free_path_m": heard.room.mean_free_path,
        "ceiling_m": heard.room.ceiling,
        "openness": heard.room.openness,
        "path_m": heard.path,
        "arrival": heard.arrival,
    }))
}

fn read_sound(path: &Path) -> Result<StaticSoundData> {
    check_sound_file(path)?;
    Ok(StaticSoundData::from_file(path)?)
}

fn write_wav(path: &Path, frames: &[[f32; 2]]) -> hound::Result<()> {
    let spec = WavSpec {
        channels: 2,
        sample_rate: 48_000,
        bits_per_sample: 32,
        sample_format: SampleFormat::Float,
    };
    let mut file = WavWriter::create(path, spec)?;
    for &sample in frames.as_flattened() {
        file.write_sample(sample)?;
    }
    file.finalize()
}
