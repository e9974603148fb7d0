//! Hands a field to the peers that run in Python.

use std::{path::Path, process::Command};

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use tempfile::TempDir;
use underhush_cave::{Grid, files};

use crate::RUNS;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/peers.py");
const FIELD: &str = "field.npy";

#[derive(Deserialize)]
pub struct Timing {
    /// With the version that ran.
    pub name: String,
    pub seconds: f64,
    pub triangles: u64,
}

pub struct Python<'a> {
    program: Option<&'a Path>,
    folder: TempDir,
}

impl<'a> Python<'a> {
    pub fn new(program: Option<&'a Path>, grid: &Grid<f32>) -> Result<Self> {
        let folder = TempDir::new()?;
        if program.is_some() {
            files::write_npy(&folder.path().join(FIELD), grid)?;
        }
        Ok(Self { program, folder })
    }

    /// The script times the peer itself, so starting Python and loading the field do not count.
    pub fn time(&self, peer: &str) -> Result<Timing> {
        let program = self.program.context("`scripts/bench --yes` installs it")?;
        let output = Command::new(program)
            .args([SCRIPT, peer, &RUNS.to_string()])
            .arg(self.folder.path().join(FIELD))
            .output()
            .with_context(|| format!("cannot run {}", program.display()))?;
        if !output.status.success() {
            let errors = String::from_utf8_lossy(&output.stderr);
            bail!(
                "{} ({})",
                errors.lines().last().unwrap_or("it failed"),
                output.status
            );
        }
        Ok(serde_json::from_slice(&output.stdout)?)
    }
}
