//! Runs the real binary, in a folder of its own.

use std::{
    path::{Path, PathBuf},
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;

pub struct Program(TempDir);

impl Program {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    /// `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_underhush"));
        command
            .current_dir(&self.0)
            .args(["--data-dir", "data", "--json"])
            .args(arguments.split(' '));
        command
    }

    /// The report of a command that must succeed.
    pub fn report(&self, arguments: &str) -> Value {
        report(&self.command(arguments).output().unwrap())
    }

    pub fn assert_refuses(&self, arguments: &str, code: i32, cause: &str) {
        assert_refusal(&mut self.command(arguments), code, cause);
    }
}

pub fn report(output: &Output) -> Value {
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).expect("standard output holds only the JSON")
}

pub fn assert_refusal(command: &mut Command, code: i32, cause: &str) {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "{command:?}: {said}");
    assert_eq!(said.lines().count(), 1, "{command:?}: {said}");
    assert!(said.contains(cause), "{command:?}: {said}");
    assert!(output.stdout.is_empty());
}
