//! `smooth`: the automaton alone.

use std::{path::PathBuf, time::Instant};

use anyhow::Result;
use clap::value_parser;
use serde_json::{Value, json};
use underhush_cave::{automaton, files};

use super::options::Threads;

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(value_name = "IN.npy")]
    input: PathBuf,
    #[arg(value_name = "OUT.npy")]
    output: PathBuf,
    /// How many times every cell becomes the mean of its 26 neighbours
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=10_000))]
    cycles: u32,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(args: &Args) -> Result<Value> {
    args.threads.start()?;
    let mut grid = files::read_npy(&args.input)?;
    let start = Instant::now();
    automaton::smooth(&mut grid, args.cycles);
    let seconds = start.elapsed().as_secs_f64();
    files::write_npy(&args.output, &grid)?;
    Ok(json!({ "seconds": seconds }))
}
