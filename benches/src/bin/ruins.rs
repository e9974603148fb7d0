//! Times the layout of a ruin on the least and the greatest site that a cave gives it.

use std::{hint::black_box, time::Instant};

use glam::{IVec3, Vec3};
use underhush_ruins::{Catalogue, CatalogueError, Plan, Side, Site};

const SEEDS: u64 = 1000;
/// Each seed's time is the least of these, so that the slowest is the layout's doing.
const RUNS: usize = 3;

fn main() -> Result<(), CatalogueError> {
    let catalogue = Catalogue::built_in()?;
    println!("{SEEDS} seeds on one thread, each the best of {RUNS} runs.\n");
    println!(
        "{:<12}{:>12}{:>12}{:>12}{:>12}",
        "cells", "median", "99th", "slowest", "fallback"
    );
    for cells in [Site::LEAST, IVec3::new(16, 4, 16)] {
        let site = Site {
            origin: Vec3::ZERO,
            cells,
            gate: (IVec3::new(cells.x / 2, cells.y - 1, 0), Side::North),
        };
        let mut times: Vec<_> = (0..SEEDS)
            .map(|seed| milliseconds(|| Plan::draw(site, catalogue, seed)))
            .collect();
        times.sort_by(f64::total_cmp);
        let [median, slow, slowest] = [50, 99, 100].map(|it| times[(times.len() - 1) * it / 100]);
        let fallback = milliseconds(|| Plan::fallback(site, catalogue));
        let size = format!("{}x{}x{}", cells.x, cells.y, cells.z);
        println!("{size:<12}{median:>9.2} ms{slow:>9.2} ms{slowest:>9.2} ms{fallback:>9.2} ms");
    }
    Ok(())
}

fn milliseconds(draw: impl Fn() -> Plan) -> f64 {
    let time = |_| {
        let start = Instant::now();
        black_box(draw());
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..RUNS).map(time).fold(f64::INFINITY, f64::min)
}
