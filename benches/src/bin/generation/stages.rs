//! The time of each stage from a seed to meshes, on one thread and on two.

use underhush_benches::{
    level::{self, SIZE},
    measure::{pool, seconds},
};
use underhush_cave::mesh;

use crate::{
    RUNS,
    table::{Table, Target},
};

/// Named times in seconds, the last of which is the total.
type Column = Vec<(&'static str, f64)>;

/// Prints the stages of the quickest runs, and gives their totals on one thread and on two.
pub fn print() -> [f64; 2] {
    let pools = [1, 2].map(pool);
    let turn = |_| pools.each_ref().map(|pool| pool.install(run));
    let runs: Vec<_> = (0..RUNS).map(turn).collect();
    let total = |column: &Column| column[column.len() - 1].1;
    let [alone, together] = [0, 1].map(|threads| {
        let columns = runs.iter().map(|run| &run[threads]);
        let quickest = columns.min_by(|a, b| total(a).total_cmp(&total(b)));
        quickest.expect("there is a run")
    });
    println!("{:<16}{:>12}{:>12}", "stage", "1 thread", "2 threads");
    for ((name, alone), (_, together)) in alone.iter().zip(together) {
        println!(
            "{name:<16}{:>9.1} ms{:>9.1} ms",
            alone * 1e3,
            together * 1e3
        );
    }
    [alone, together].map(total)
}

/// Sets the totals on one thread and on two against each other, and against Flying Edges if it ran.
pub fn compare(table: &mut Table, [alone, together]: [f64; 2], flying_edges: Option<f64>) {
    let work = table
        .work("seed to meshes, 2 threads", together * 1e3, "ms")
        .against("ours on 1 thread", alone * 1e3, Target::Faster(1.7));
    if let Some(seconds) = flying_edges {
        work.against(
            "Flying Edges, mesh alone",
            seconds * 1e3,
            Target::Within(3.0),
        );
    }
}

fn run() -> Column {
    let mut cave = None;
    let generating = seconds(|| cave = Some(level::cave(SIZE)));
    let cave = cave.expect("it has just been made");
    let meshing = seconds(|| mesh::field(&cave.field));
    let stages = cave
        .seconds
        .iter()
        .map(|&(stage, time)| (stage.key(), time));
    let rest = [
        ("meshes", meshing),
        ("seed to meshes", generating + meshing),
    ];
    stages.chain(rest).collect()
}
