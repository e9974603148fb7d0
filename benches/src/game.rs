//! Runs the game's binary, which `UNDERHUSH` names, for the benches that need real processes.

use std::{
    env,
    io::{BufRead, BufReader},
    net::SocketAddr,
    process::{Child, ChildStderr, Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Bots stand for other people's machines, so they must not hold up the host.
pub const BOT_NICENESS: u8 = 19;

/// `arguments` are split at spaces.
pub fn spawn(niceness: u8, arguments: &str) -> Result<Child> {
    Ok(Command::new("nice")
        .args(["-n", &niceness.to_string()])
        .arg(env::var_os("UNDERHUSH").context("UNDERHUSH is not set")?)
        .arg("--json")
        .args(arguments.split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?)
}

/// The rest of the next line, which must begin with `prefix`.
pub fn said(log: &mut BufReader<&mut ChildStderr>, prefix: &str) -> Result<String> {
    let mut line = String::new();
    log.read_line(&mut line)?;
    Ok(line
        .trim()
        .strip_prefix(prefix)
        .context(line.clone())?
        .into())
}

pub fn address(log: &mut BufReader<&mut ChildStderr>) -> Result<SocketAddr> {
    Ok(said(log, "listening on ")?.parse()?)
}

pub fn report(process: Child) -> Result<Value> {
    let output = process.wait_with_output()?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(serde_json::from_slice(&output.stdout)?)
}

pub fn row(name: &str, figure: String) {
    println!("{name:<34}{figure}");
}
