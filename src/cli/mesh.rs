//! `mesh`: the mesher alone, on anyone's volume.

use std::{path::PathBuf, time::Instant};

use anyhow::Result;
use serde_json::{Value, json};
use underhush_cave::{CELL, files, mesh};

use super::options::{self, Threads, within};

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(value_name = "IN.npy")]
    input: PathBuf,
    #[arg(value_name = "OUT.glb|OUT.ply", value_parser = options::mesh_path)]
    output: PathBuf,
    /// A value at or above this is rock
    #[arg(long, default_value_t = 0.5, value_parser = within(0.0..=1.0), allow_negative_numbers = true)]
    threshold: f32,
    /// Metres between samples
    #[arg(long, default_value_t = CELL, value_parser = within(1e-6..=1e6), allow_negative_numbers = true)]
    cell: f32,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(args: &Args) -> Result<Value> {
    args.threads.start()?;
    let grid = files::read_npy(&args.input)?;
    let start = Instant::now();
    let surface = mesh::grid(&grid, args.threshold, args.cell);
    let seconds = start.elapsed().as_secs_f64();
    files::write_mesh(&args.output, &surface)?;
    Ok(json!({ "triangles": surface.triangles(), "seconds": seconds }))
}
