//! Times making, meshing, digging and sounding a cave beside the fastest peers, in one run.
//!
//! Usage: `generation PLOT.svg [PYTHON]`, where `PYTHON` has the packages in `peers.txt`.

mod contests;
mod growth;
mod plot;
mod python;
mod stages;
mod table;

use std::{env, path::Path};

use anyhow::{Context, Result, bail};
use underhush_benches::{
    level::{self, SEED, SIZE},
    measure::pool,
};

use table::Table;

/// Each time is the least of this many runs.
const RUNS: usize = 7;

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let (plot, python) = match &arguments[..] {
        [flag, size] if flag == growth::FLAG => return growth::print_peak(size),
        [plot] => (plot, None),
        [plot, python] => (plot, Some(Path::new(python))),
        _ => bail!("usage: generation PLOT.svg [PYTHON]"),
    };
    let cave = level::cave(SIZE);
    let title = format!("Seed \"{SEED}\", {} cells", level::name(SIZE));
    println!("{title}. Each time is the least of {RUNS} runs.\n");
    let whole = stages::print();

    let mut table = Table::default();
    let one_thread = pool(1);
    one_thread.install(|| contests::automaton(&mut table))?;
    let flying_edges = one_thread.install(|| contests::meshing(&mut table, &cave, python))?;
    stages::compare(&mut table, whole, flying_edges);
    contests::rays(&mut table, &cave);
    contests::strokes(&mut table, &cave);
    growth::measure(&mut table, &cave)?;
    println!("\n{table}");

    plot::draw(&table, &title, Path::new(plot)).with_context(|| format!("cannot write {plot}"))?;
    println!("Plot: {plot}");
    Ok(())
}
