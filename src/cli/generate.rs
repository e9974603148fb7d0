//! `generate`: the cave of a descent, generated and meshed.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use bevy::math::UVec3;
use image::{ExtendedColorType, ImageFormat};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value, json};
use underhush_cave::{
    CELL, files,
    generate::{self, Breach, Cave, Progress, Recipe},
    map, mesh,
    ruins::{Catalogue, Room, Ruin},
    walk::Body,
};

use super::options::{self, Depth, Threads};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Any text. The same seed gives the same cave
    #[arg(long, allow_hyphen_values = true)]
    seed: String,
    #[command(flatten)]
    depth: Depth,
    /// In cells of half a metre [default: the game's own]
    #[arg(long, value_name = "XxYxZ", value_parser = options::size)]
    size: Option<UVec3>,
    /// Cycles of the cellular automaton [default: the game's own]
    #[arg(long, value_name = "N")]
    cycles: Option<u32>,
    #[command(flatten)]
    threads: Threads,
    /// Write the density field
    #[arg(long, value_name = "OUT.npy")]
    field: Option<PathBuf>,
    /// Write the surface
    #[arg(long, value_name = "OUT.glb|OUT.ply", value_parser = options::mesh_path)]
    mesh: Option<PathBuf>,
    /// Draw a plan view
    #[arg(long, value_name = "OUT.png")]
    map: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Value> {
    let usual = args.depth.recipe(&args.seed)?;
    let recipe = options::checked(Recipe {
        size: args.size.unwrap_or(usual.size),
        cycles: args.cycles.unwrap_or(usual.cycles),
        ..usual
    })?;
    args.threads.start()?;

    let start = Instant::now();
    let cave = generate_with_bar(&recipe)?;
    let generated = start.elapsed();
    let chunks = mesh::field(&cave.field);
    let total = start.elapsed();

    if let Some(path) = &args.field {
        files::write_npy(path, &cave.field.to_grid())?;
    }
    if let Some(path) = &args.mesh {
        files::write_cave_mesh(path, &chunks)?;
    }
    if let Some(path) = &args.map {
        write_map(path, &cave)?;
    }

    let mut seconds: Map<_, _> = cave
        .seconds
        .iter()
        .map(|(stage, seconds)| (stage.key().into(), json!(seconds)))
        .collect();
    seconds.insert("mesh".into(), json!((total - generated).as_secs_f64()));
    seconds.insert("total".into(), json!(total.as_secs_f64()));
    Ok(json!({
        "hash": cave.field.hash(),
        "cells": recipe.size.as_u64vec3().element_product(),
        "size": recipe.size,
        "cell_m": CELL,
        "triangles": chunks.iter().map(|(_, chunk)| chunk.mesh.triangles()).sum::<usize>(),
        "lift": Body::at(cave.layout.lift).eye(),
        "stones": cave.layout.pockets.iter().map(|pocket| pocket.centre).collect::<Vec<_>>(),
        "halls": cave.layout.halls.iter().map(|hall| Body::at(hall.floor).eye()).collect::<Vec<_>>(),
        "ruin": cave.layout.ruin.as_ref().map(describe_ruin).transpose()?,
        "seconds": seconds,
    }))
}

fn describe_ruin(breach: &Breach) -> Result<Value> {
    let Ruin { plan, furnishing } = &breach.ruin;
    let catalogue = Catalogue::built_in()?;
    let room = |room: &Room| {
        let air = plan.site.hollow(room.min, room.max);
        json!({
            "min": air.min,
            "max": air.max,
            "kind": catalogue.prototypes[room.prototype].name,
            "wing": room.is_wing,
        })
    };
    Ok(json!({
        "rooms": plan.rooms.iter().map(room).collect::<Vec<_>>(),
        "links": plan.links,
        "entrance": plan.entrance,
        "shrine": plan.shrine,
        "exit": plan.vault,
        "staircases": plan.staircases.len(),
        "doors": furnishing.doors.iter().map(|door| door.at).collect::<Vec<_>>(),
        "lift": Body::at(breach.lift.floor).eye(),
    }))
}

fn generate_with_bar(recipe: &Recipe) -> Result<Cave> {
    const STEPS: u64 = 1000;

    let progress = &Progress::default();
    let bar = ProgressBar::new(STEPS).with_style(ProgressStyle::with_template("{bar:32} {msg}")?);
    let cave = thread::scope(|scope| {
        // Dropping the sender, when the cave is done, ends the bar's thread at once.
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout)
            {
                bar.set_position((progress.fraction() * STEPS as f32) as u64);
                bar.set_message(progress.stage().to_string());
            }
            bar.finish_and_clear();
        });
        generate::cave(recipe, progress)
    });
    Ok(cave?)
}

fn write_map(path: &Path, cave: &Cave) -> Result<()> {
    let map = map::draw(&cave.field, &cave.layout);
    image::save_buffer_with_format(
        path,
        &map.rgba,
        map.width,
        map.height,
        ExtendedColorType::Rgba8,
        ImageFormat::Png,
    )
    .with_context(|| format!("cannot write {}", path.display()))
}
