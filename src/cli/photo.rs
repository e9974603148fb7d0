//! `photo`: named views through the real renderer.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use bevy::math::UVec2;
use clap::ValueEnum;
use serde_json::{Map, Value, json};

use super::options::{ClientOptions, Depth, picture_size};
use crate::{
    bot::{Playtest, Style},
    client::{Studio, View},
    protocol::{Descent, Difficulty},
};

/// In game time. The bots have always been caught, or got out, well before.
const LONGEST_DESCENT: f32 = 3600.0;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Any text. The same seed gives the same cave
    #[arg(long, allow_hyphen_values = true)]
    seed: String,
    /// The folder for the pictures, each saved as NAME.png
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    depth: Depth,
    /// Take only these views [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',', ignore_case = true)]
    view: Vec<View>,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = picture_size)]
    size: UVec2,
}

pub(super) fn run(args: &Args, options: &ClientOptions) -> Result<Value> {
    let recipe = args.depth.recipe(&args.seed)?;
    fs::create_dir_all(&args.out).with_context(|| format!("cannot make {}", args.out.display()))?;
    let mut studio = Studio::open(options.resolve()?, recipe.clone(), args.size)?;

    let [mut frame_ms, mut drawn, mut misprints] = [(); 3].map(|()| Map::new());
    let wanted = |view: &&View| args.view.is_empty() || args.view.contains(view);
    for &view in View::value_variants().iter().filter(wanted) {
        let name = format!("{view:?}").to_lowercase();
        let path = args.out.join(&name).with_extension("png");
        studio.go_to(view)?;
        if view == View::Debrief {
            let descent = Descent {
                recipe: recipe.clone(),
                difficulty: Difficulty::Normal,
            };
            let mut playtest = Playtest::start(descent, 2, Style::Baiter);
            playtest.play(LONGEST_DESCENT);
            let (debrief, tally) = playtest
                .debrief()
                .context("the bots' descent did not end")?;
            studio.pin_up(debrief, tally)?;
        }
        let photo = studio.shoot(view)?;
        photo
            .picture
            .save(&path)
            .with_context(|| format!("cannot write {}", path.display()))?;
        if let Some([culled, unculled]) = photo.drawn {
            drawn.insert(
                name.clone(),
                json!({ "culled": culled, "unculled": unculled }),
            );
        }
        if !photo.misprints.is_empty() {
            misprints.insert(name.clone(), json!(photo.misprints));
        }
        frame_ms.insert(name, json!(photo.frame.as_secs_f64() * 1e3));
    }
    Ok(json!({ "frame_ms": frame_ms, "drawn": drawn, "misprints": misprints }))
}
