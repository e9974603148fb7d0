//! Clocks, memory and statistics.

use std::{
    fs,
    hint::black_box,
    time::{Duration, Instant},
};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The seconds that `work` takes, without those that it takes to drop the result.
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _result = black_box(work());
    start.elapsed().as_secs_f64()
}

/// The same by [this thread's clock](thread_time), for work that uses no other thread.
pub fn thread_seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = thread_time();
    let _result = black_box(work());
    (thread_time() - start).as_secs_f64()
}

/// The least seconds that each contestant reports in `rounds` rounds. They take turns, so that a
/// busy spell does not fall on one alone.
pub fn race<const N: usize>(
    rounds: usize,
    mut contestants: [&mut dyn FnMut() -> f64; N],
) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (best, contestant) in best.iter_mut().zip(&mut contestants) {
            *best = best.min(contestant());
        }
    }
    best
}

/// The least of `values` that each percentage of them do not exceed.
pub fn percentiles<const N: usize>(mut values: Vec<f64>, percents: [usize; N]) -> [f64; N] {
    values.sort_by(f64::total_cmp);
    percents.map(|percent| values[(values.len() * percent).div_ceil(100).max(1) - 1])
}

pub fn pool(threads: usize) -> ThreadPool {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.expect("the system starts a few threads")
}

/// This thread's own clock, which stops while others have the processor.
#[cfg(unix)]
pub fn thread_time() -> Duration {
    use rustix::time::{ClockId, clock_gettime};
    let time = clock_gettime(ClockId::ThreadCPUTime);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// The wall clock stands in for the thread's own.
#[cfg(not(unix))]
pub fn thread_time() -> Duration {
    static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
    START.elapsed()
}

/// The memory that the process holds now. Only Linux says.
pub fn resident_megabytes() -> Option<f64> {
    megabytes("self", "VmRSS:")
}

/// The same, of another process.
pub fn resident_megabytes_of(process: u32) -> Option<f64> {
    megabytes(&process.to_string(), "VmRSS:")
}

/// The most memory that the process has held. Only Linux says.
pub fn peak_megabytes() -> Option<f64> {
    megabytes("self", "VmHWM:")
}

fn megabytes(process: &str, key: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(key))?;
    let kibibytes: f64 = line.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}
