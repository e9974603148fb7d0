//! Plays together with real processes, through a relay that adds delay, jitter and loss.

use std::{io::BufReader, process::Child, thread, time::Duration};

use anyhow::{Context, Result, ensure};
use underhush_benches::game::{BOT_NICENESS, address, report, row, spawn};
use underhush_link::relay::{Line, Relay};

const CREW: usize = 8;
/// Time for a crew to load and to ride the lift down.
const LANDING: Duration = Duration::from_secs(25);
const MEASURED: Duration = Duration::from_secs(20);

fn main() -> Result<()> {
    println!("150 ms round trip, ±15 ms each way, 5% loss\n");
    dig()?;
    walk()?;
    join()
}

/// Seven dig, an eighth joins them late, and all stay until the server stops.
fn dig() -> Result<()> {
    let server = Server::start("--seconds 70")?;
    let digger = || server.bot("--style digger --seconds 600");
    let mut crew = (1..CREW).map(|_| digger()).collect::<Result<Vec<_>>>()?;
    thread::sleep(LANDING);
    crew.push(digger()?);
    thread::sleep(Duration::from_secs(15));
    let before = server.relay.bytes_to_clients();
    thread::sleep(MEASURED);
    let bytes = server.relay.bytes_to_clients() - before;

    let crew = crew.into_iter().map(report).collect::<Result<Vec<_>>>()?;
    let served = report(server.process)?;
    let equal = crew
        .iter()
        .filter(|bot| bot["hash"] == served["hash"])
        .count();
    let rate = bytes as f64 / MEASURED.as_secs_f64() / CREW as f64 / 1e3;
    row(
        "Caves equal to the host's",
        format!("{equal} of {CREW}, after {} strokes", served["digs"]),
    );
    row("Sent to each digger", format!("{rate:.1} kB/s"));
    row(
        "Host's tick, 99th percentile",
        format!("{} ms", served["tick_ms_p99"]),
    );
    Ok(())
}

/// They ride the lift down, and then walk, run and creep from hall to hall. They leave before the
/// server stops, since it obeys nobody in its last moments.
fn walk() -> Result<()> {
    let server = Server::start("--seconds 80")?;
    let crew = (0..CREW)
        .map(|_| server.bot("--style walker --seconds 50"))
        .collect::<Result<Vec<_>>>()?;
    let crew = crew.into_iter().map(report).collect::<Result<Vec<_>>>()?;
    report(server.process)?;
    let worst = crew
        .iter()
        .filter_map(|bot| bot["worst_correction_m"].as_f64())
        .fold(0.0, f64::max);
    row(
        "Worst correction, eight walking",
        format!("{:.1} cm", worst * 100.0),
    );
    Ok(())
}

fn join() -> Result<()> {
    let server = Server::start("--predig 10000 --seconds 15")?;
    let joiner = report(server.bot("--style idle --seconds 0 --linger 0")?)?;
    let bytes = server.relay.bytes_to_clients();
    ensure!(
        joiner["hash"] == report(server.process)?["hash"],
        "the joiner's cave differs"
    );
    let seconds = joiner["join_seconds"]
        .as_f64()
        .context("it never boarded")?;
    row(
        "Joining after 10,000 edits",
        format!("{seconds:.1} s, {} kB", bytes / 1000),
    );
    Ok(())
}

struct Server {
    process: Child,
    relay: Relay,
}

impl Server {
    fn start(arguments: &str) -> Result<Self> {
        let terms = "--bind 127.0.0.1:0 --seed bench --difficulty peaceful --descend";
        let mut process = spawn(0, &format!("server {terms} {arguments}"))?;
        let mut log = BufReader::new(process.stderr.as_mut().context("no pipe")?);
        let relay = Relay::start(address(&mut log)?, Line::POOR, 1)?;
        Ok(Self { process, relay })
    }

    fn bot(&self, arguments: &str) -> Result<Child> {
        spawn(
            BOT_NICENESS,
            &format!("playtest --connect {} {arguments}", self.relay.address()),
        )
    }
}
