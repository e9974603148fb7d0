//! A server and eight bots on a poor line for half an hour. They join, dig, talk, leave and are killed.

use std::{
    collections::HashMap,
    env,
    io::{BufRead, BufReader},
    process::Child,
    sync::mpsc::{self, Sender},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use underhush_benches::{
    game::{BOT_NICENESS, address, report, row, spawn},
    measure::{percentiles, resident_megabytes_of},
};
use underhush_link::relay::{Line, Relay};

const CREW: usize = 8;
const SECONDS_BETWEEN_KILLS: u32 = 30;
/// A killed guest's seat is held for 15 s.
const SEAT_FREED: Duration = Duration::from_secs(17);

enum Place {
    Taken(Child),
    Empty { until: Instant },
}

/// What the peers' logs have said.
#[derive(Default)]
struct Logs {
    /// By trip and edit.
    caves: HashMap<String, String>,
    compared: u32,
    differing: u32,
    complaints: Vec<String>,
}

fn main() -> Result<()> {
    let minutes: u64 = env::args().nth(1).map_or(Ok(30), |text| text.parse())?;
    ensure!(minutes >= 3, "a soak takes at least 3 minutes");
    let data = tempfile::tempdir()?;
    let (seconds, folder) = (minutes * 60, data.path().display());
    let terms = "--bind 127.0.0.1:0 --seed soak --descend --save soak";
    let mut server = spawn(
        0,
        &format!("server {terms} --seconds {seconds} --data-dir {folder}"),
    )?;
    let mut log = BufReader::new(server.stderr.as_mut().context("no pipe")?);
    let relay = Relay::start(address(&mut log)?, Line::POOR, 1)?;
    let (lines, said) = mpsc::channel();
    follow(&mut server, &lines)?;

    let mut random = Pcg32::seed_from_u64(1);
    let opened = Instant::now();
    let mut crew = [(); CREW].map(|()| Place::Empty { until: opened });
    let (mut visits, mut kills, mut memory) = (0, 0, Vec::new());
    // Nobody calls in the last moments, when there would be no time to answer.
    for second in 1..seconds as u32 - 20 {
        thread::sleep((opened + Duration::from_secs(second.into())) - Instant::now());
        memory.extend(resident_megabytes_of(server.id()));
        let doomed = (second % SECONDS_BETWEEN_KILLS == 0).then(|| random.random_range(0..CREW));
        for (number, place) in crew.iter_mut().enumerate() {
            let now = Instant::now();
            match place {
                Place::Empty { until } if now >= *until => {
                    let style = ["digger", "digger", "noisy"][random.random_range(0..3)];
                    let stay = random.random_range(90..400);
                    let connect = format!("playtest --connect {} --talk", relay.address());
                    let mut bot = spawn(
                        BOT_NICENESS,
                        &format!("{connect} --style {style} --seconds {stay}"),
                    )?;
                    follow(&mut bot, &lines)?;
                    *place = Place::Taken(bot);
                    visits += 1;
                }
                Place::Empty { .. } => {}
                Place::Taken(bot) => {
                    if doomed == Some(number) {
                        bot.kill()?;
                        bot.wait()?;
                        kills += 1;
                        *place = Place::Empty {
                            until: now + SEAT_FREED,
                        };
                    } else if bot.try_wait()?.is_some() {
                        *place = Place::Empty { until: now };
                    }
                }
            }
        }
    }
    let served = report(server);
    for place in &mut crew {
        if let Place::Taken(bot) = place {
            bot.wait()?;
        }
    }
    drop(lines);
    let logs = Logs::of(said);
    logs.complaints.iter().for_each(|line| eprintln!("{line}"));
    let served = served.context("the server failed")?;

    row("Visits", format!("{visits}, of which {kills} were killed"));
    row("Seated", served["players_seen"].to_string());
    row("Descents", logs.descents().to_string());
    row("Strokes", served["digs"].to_string());
    row(
        "Caves that differed",
        format!("{} of {}", logs.differing, logs.compared),
    );
    row("Errors and warnings", logs.complaints.len().to_string());
    let sixths = memory.chunks(memory.len().div_ceil(6).max(1));
    let medians = sixths.map(|part| format!("{:.0}", percentiles(part.to_vec(), [50])[0]));
    let medians: Vec<_> = medians.collect();
    row(
        "Server's memory, by sixths",
        format!("{} MB", medians.join(", ")),
    );
    ensure!(
        logs.differing == 0,
        "a guest's cave differed from the host's"
    );
    ensure!(
        !logs.complaints.iter().any(|line| line.contains("crashed")),
        "a guest crashed"
    );
    Ok(())
}

fn follow(process: &mut Child, lines: &Sender<String>) -> Result<()> {
    let (log, lines) = (process.stderr.take().context("no pipe")?, lines.clone());
    let mut log = BufReader::new(log).lines().map_while(Result::ok);
    thread::spawn(move || log.try_for_each(|line| lines.send(line)));
    Ok(())
}

impl Logs {
    fn of(lines: impl IntoIterator<Item = String>) -> Self {
        let mut logs = Self::default();
        for line in lines {
            let audit = line.split_once("cave ").filter(|_| line.contains("audit"));
            if let Some((edit, digest)) = audit.and_then(|(_, rest)| rest.split_once(" is ")) {
                if let Some(earlier) = logs.caves.insert(edit.into(), digest.into()) {
                    logs.compared += 1;
                    logs.differing += u32::from(earlier != digest);
                }
            } else if !line.ends_with(" joined") && !line.ends_with(" left") {
                logs.complaints.push(line);
            }
        }
        logs
    }

    fn descents(&self) -> usize {
        self.caves
            .keys()
            .filter(|edit| edit.ends_with(".64"))
            .count()
    }
}
