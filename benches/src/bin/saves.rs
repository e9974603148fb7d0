//! Kills a server at random moments while a bot digs in it, and sees how much its save has lost.

use std::{fs, io::BufReader, thread, time::Duration};

use anyhow::{Context, Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tempfile::TempDir;
use underhush_benches::game::{address, report, row, said, spawn};

const KILLS: usize = 100;
/// A little over two autosaves.
const LONGEST_PLAY: f32 = 9.0;
const TERMS: &str = "server --bind 127.0.0.1:0 --seed bench --difficulty peaceful --descend";

fn main() -> Result<()> {
    let data = TempDir::new()?;
    let server = format!("--data-dir {} {TERMS} --save kills", data.path().display());
    report(spawn(0, &format!("{server} --predig 10000 --seconds 0"))?)?;
    let bytes = fs::metadata(data.path().join("saves/kills.save"))?.len();
    row(
        "A save after 10,000 edits",
        format!("{:.2} MB", bytes as f64 / 1e6),
    );

    // The clock stands still until the cage has a crew, so the first round is not judged.
    let mut random = Pcg32::seed_from_u64(0);
    play_and_kill(&server, 15.0)?;
    let (mut clock_at_kill, mut behind) = (None, Vec::new());
    while behind.len() < KILLS {
        let seconds = random.random_range(0.0..LONGEST_PLAY);
        let resumed_at = play_and_kill(&server, seconds)?;
        behind.extend(clock_at_kill.map(|clock: f32| clock - resumed_at));
        clock_at_kill = Some(resumed_at + seconds);
    }
    behind.sort_by(f32::total_cmp);
    row(
        "Opened whole after a kill",
        format!("{} of {KILLS}", behind.len()),
    );
    let (median, worst) = (behind[KILLS / 2], behind[KILLS - 1]);
    row(
        "Play lost",
        format!("median {median:.1} s, at most {worst:.1} s"),
    );
    Ok(())
}

/// Gives the time on the descent's clock as the save opened. Any word of damage is an error.
fn play_and_kill(arguments: &str, seconds: f32) -> Result<f32> {
    let mut server = spawn(0, arguments)?;
    let mut log = BufReader::new(server.stderr.as_mut().context("no pipe")?);
    let connect = format!("playtest --connect {} --style digger", address(&mut log)?);
    let resumed_at = said(&mut log, "resumed at ")?;
    let mut bot = spawn(10, &connect)?;
    let joined = said(&mut log, "")?;
    thread::sleep(Duration::from_secs_f32(seconds));
    for process in [&mut server, &mut bot] {
        process.kill()?;
        process.wait()?;
    }
    ensure!(joined.ends_with("joined"), "{joined}");
    Ok(resumed_at.trim_end_matches(" s").parse()?)
}
