//! Times the layout of a ruin on the least and the greatest site that a cave gives it.

use underhush_benches::{
    level::{name, ruin_sites},
    measure::{percentiles, race, seconds},
};
use underhush_ruins::{Catalogue, CatalogueError, Plan};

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
    for site in ruin_sites() {
        let times = (0..SEEDS)
            .map(|seed| milliseconds(|| Plan::draw(site, catalogue, seed)))
            .collect();
        let [median, slow, slowest] = percentiles(times, [50, 99, 100]);
        let fallback = milliseconds(|| Plan::fallback(site, catalogue));
        let size = name(site.cells.as_uvec3());
        println!("{size:<12}{median:>9.2} ms{slow:>9.2} ms{slowest:>9.2} ms{fallback:>9.2} ms");
    }
    Ok(())
}

fn milliseconds(draw: impl Fn() -> Plan) -> f64 {
    let [best] = race(RUNS, [&mut || seconds(&draw)]);
    best * 1e3
}
