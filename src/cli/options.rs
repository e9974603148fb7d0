//! Arguments that several commands share, and the values that they take.

use std::{fmt::Display, ops::RangeInclusive, path::PathBuf, str::FromStr};

use anyhow::{Context, Result};
use bevy::{
    app::{App, Plugin},
    math::{UVec2, UVec3, Vec3},
};
use clap::{error::ErrorKind, value_parser};
use directories::ProjectDirs;
use underhush_cave::{
    files,
    generate::{Recipe, RecipeError},
};

use crate::{
    bot::Style,
    client::{Options, Quality},
    crash,
};

/// What may stand between the sides of a size.
const BY: &[char] = &['x', 'X', '×'];

/// For the commands that draw a picture.
#[derive(clap::Args)]
pub(super) struct ClientOptions {
    /// Keep settings, saves, sounds and logs here, in place of the platform's usual folder
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Draw with this preset, whatever the settings say
    #[arg(long, global = true, ignore_case = true)]
    quality: Option<Quality>,
    /// Turn on the inspection keys. I lists them
    #[arg(long, global = true)]
    debug: bool,
}

impl ClientOptions {
    pub fn resolve(&self) -> Result<Options> {
        let usual =
            || ProjectDirs::from("", "", "Underhush").map(|dirs| dirs.data_dir().to_owned());
        let data_dir = self
            .data_dir
            .clone()
            .or_else(usual)
            .context("there is no home folder: give --data-dir")?;
        Ok(Options {
            data_dir: std::path::absolute(data_dir).context("cannot use the data folder")?,
            quality: self.quality,
            debug: self.debug,
        })
    }
}

#[derive(clap::Args, Clone, Copy, Default)]
pub(super) struct Autopilot {
    /// Let a bot of this style play, while you look and listen through it
    #[arg(long, value_name = "STYLE", ignore_case = true)]
    bot: Option<Style>,
}

impl Plugin for Autopilot {
    fn build(&self, app: &mut App) {
        if let Some(style) = self.bot {
            app.add_plugins(style);
        }
    }
}

#[derive(clap::Args)]
pub(super) struct Depth {
    /// Which of the five descents
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u8).range(1..=5))]
    depth: u8,
    /// The nest, in which the fifth descent ends
    #[arg(long, conflicts_with = "depth")]
    nest: bool,
}

impl Depth {
    pub fn recipe(&self, seed: &str) -> Result<Recipe> {
        checked(if self.nest {
            Recipe::nest(seed)
        } else {
            Recipe::new(seed, self.depth)
        })
    }
}

/// A recipe that cannot be made is a matter of wrong arguments.
pub(super) fn checked(recipe: Recipe) -> Result<Recipe> {
    crash::set_place(format!("{recipe:?}"));
    recipe
        .check()
        .map_err(|cause: RecipeError| clap::Error::raw(ErrorKind::ValueValidation, cause))?;
    Ok(recipe)
}

#[derive(clap::Args)]
pub(super) struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Threads {
    pub fn start(&self) -> Result<()> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build_global()
            .context("cannot start the worker threads")
    }
}

/// Parses a number, and refuses one outside `range`, or NaN.
pub(super) fn within(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let value = text
            .trim()
            .parse()
            .ok()
            .filter(|value| range.contains(value));
        value.ok_or_else(|| {
            format!(
                "expected a number from {} to {}",
                range.start(),
                range.end()
            )
        })
    }
}

pub(super) fn point(text: &str) -> Result<Vec3, String> {
    let point = Vec3::from_array(numbers(text, &[','], "x,y,z")?);
    point
        .is_finite()
        .then_some(point)
        .ok_or_else(|| "expected finite numbers".into())
}

pub(super) fn size(text: &str) -> Result<UVec3, String> {
    numbers(text, BY, "XxYxZ").map(UVec3::from_array)
}

pub(super) fn picture_size(text: &str) -> Result<UVec2, String> {
    const SIDES: RangeInclusive<u32> = 160..=7680;

    let sides = numbers(text, BY, "WxH")?;
    let fits = sides.iter().all(|side| SIDES.contains(side));
    fits.then_some(sides.into()).ok_or_else(|| {
        format!(
            "expected sides of {} to {} pixels",
            SIDES.start(),
            SIDES.end()
        )
    })
}

/// Checked before the work starts, so that none is lost to a mistyped name.
pub(super) fn mesh_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    files::check_mesh_path(&path).map_err(|error| error.to_string())?;
    Ok(path)
}

fn numbers<T: FromStr<Err: Display>, const N: usize>(
    text: &str,
    separators: &[char],
    form: &str,
) -> Result<[T; N], String> {
    let parts: Vec<T> = text
        .split(separators)
        .map(|part| {
            part.trim()
                .parse()
                .map_err(|error| format!("expected {form}: {error}"))
        })
        .collect::<Result<_, _>>()?;
    parts
        .try_into()
        .map_err(|_| format!("expected {N} numbers, as {form}"))
}
