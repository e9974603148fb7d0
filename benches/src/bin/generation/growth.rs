//! How time and memory grow with the number of cells.

use std::{env, process::Command};

use anyhow::{Context, Result, ensure};
use glam::UVec3;
use underhush_benches::{
    level,
    measure::{peak_megabytes, pool, race, seconds},
};
use underhush_cave::generate::Cave;

use crate::{
    RUNS,
    table::{Table, Target},
};

/// Makes the process build one level and print its peak memory, which only ever rises.
pub const FLAG: &str = "--peak";

const SMALL: UVec3 = UVec3::new(256, 128, 256);
const TENFOLD: UVec3 = UVec3::new(640, 128, 1024);
const THREADS: usize = 2;

pub fn measure(table: &mut Table, cave: &Cave) -> Result<()> {
    let (against, target) = (level::name(SMALL), Target::Within(12.0));
    let threads = pool(THREADS);
    let time = |size| threads.install(|| seconds(|| level::meshed(size)) * 1e3);
    let [small, large] = race(RUNS, [&mut || time(SMALL), &mut || time(TENFOLD)]);
    table
        .work("10 times the cells, time", large, "ms")
        .against(&against, small, target);
    if peak_megabytes().is_some() {
        table
            .work("10 times the cells, memory", peak(TENFOLD)?, "MB")
            .against(&against, peak(SMALL)?, target);
    } else {
        table.note("SKIPPED peak memory: only Linux reports it.");
    }

    let cells = cave.field.size().as_dvec3().element_product();
    table
        .work(
            "a cell, with its material",
            cave.field.bytes() as f64 / cells,
            "B",
        )
        .against("the budget", 1.0, Target::Within(1.0));
    Ok(())
}

fn peak(size: UVec3) -> Result<f64> {
    let mut command = Command::new(env::current_exe()?);
    let output = command.args([FLAG, &level::name(size)]).output()?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

pub fn print_peak(name: &str) -> Result<()> {
    let size = [SMALL, TENFOLD]
        .into_iter()
        .find(|&size| level::name(size) == name);
    let size = size.context("no such size")?;
    pool(THREADS).install(|| level::meshed(size));
    println!("{}", peak_megabytes().context("the system does not say")?);
    Ok(())
}
