//! The peers that run in Python, each in a process of its own.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result};
use serde::Deserialize;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/peers.py");

/// The script times the peer itself, so starting Python and loading the field do not count.
#[derive(Deserialize)]
pub struct Run {
    /// With the version that ran.
    pub name: String,
    pub seconds: f64,
    pub triangles: u64,
}

pub struct Peer {
    process: Result<Child>,
    last: Option<Run>,
}

impl Peer {
    pub fn start(python: Option<&Path>, name: &str, field: &Path) -> Self {
        let spawn = |python: &Path| {
            Command::new(python)
                .args([SCRIPT, name])
                .arg(field)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .with_context(|| format!("cannot run {}", python.display()))
        };
        Self {
            process: python
                .context("`scripts/bench --yes` installs it")
                .and_then(spawn),
            last: None,
        }
    }

    /// The seconds of one more run, which are infinite if it cannot be made.
    pub fn run(&mut self) -> f64 {
        self.last = self.process.as_mut().ok().and_then(ask);
        self.last.as_ref().map_or(f64::INFINITY, |run| run.seconds)
    }

    /// Its last run, or why there was none.
    pub fn finish(self) -> Result<Run> {
        // This closes its input, at which it stops.
        let status = self.process?.wait()?;
        self.last
            .with_context(|| format!("Python failed, as it says above ({status})"))
    }
}

fn ask(process: &mut Child) -> Option<Run> {
    writeln!(process.stdin.as_mut()?).ok()?;
    let mut line = String::new();
    BufReader::new(process.stdout.as_mut()?)
        .read_line(&mut line)
        .ok()?;
    serde_json::from_str(&line).ok()
}
