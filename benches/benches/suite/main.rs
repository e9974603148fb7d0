//! The criterion suite: each kind of work, by its size and, where it is parallel, by thread count.

mod cave;
mod world;

use std::{thread, time::Duration};

use criterion::{Criterion, criterion_group, criterion_main};

/// One, two, and all that the machine has.
fn thread_counts() -> Vec<usize> {
    let all = thread::available_parallelism().map_or(1, usize::from);
    let mut counts = vec![1, 2, all.max(2)];
    counts.dedup();
    counts
}

criterion_group! {
    name = suite;
    // Much of the work takes a good part of a second, so the usual hundred samples are too many.
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(3));
    targets = cave::automaton, cave::generation, cave::meshing, cave::digging, cave::rays,
        world::tracing, world::mixing, world::ruins, world::streaming
}
criterion_main!(suite);
