//! A panic leaves a report with the seed, and the save whole.

use std::{env, fs, path::Path, process::Command};

use bevy::prelude::*;
use tempfile::TempDir;
use underhush::{
    crash,
    protocol::Difficulty,
    save::Saves,
    sim::{Reshape, Terrain},
};
use underhush_cave::Edit;

use crate::{
    saves::{begin, reopen},
    solo::small,
};

/// Tells the test that it is the process which is to crash, and where its data goes.
const DOOMED: &str = "UNDERHUSH_TEST_CRASH_IN";

fn dig_and_crash(data: &Path) {
    crash::report_to(data.join("logs"));
    let mut solo = begin(small("brittle", Difficulty::Peaceful), data);
    let rock = Edit::hollow(Vec3::splat(4.0), 1.0);
    solo.app.world_mut().write_message(Reshape(rock));
    let has_two_copies = || data.join("saves/test.previous").exists();
    while !has_two_copies() {
        solo.app.update();
    }
    solo.app
        .add_systems(Update, || -> () { panic!("the roof came in") })
        .update();
}

#[test]
fn a_panic_leaves_a_report_with_the_seed_and_the_save_whole() {
    if let Some(data) = env::var_os(DOOMED) {
        return dig_and_crash(data.as_ref());
    }
    let data = TempDir::new().unwrap();
    let doomed = Command::new(env::current_exe().unwrap())
        .args(["crash::a_panic_leaves_a_report", "--nocapture"])
        .env(DOOMED, data.path())
        .output()
        .unwrap();
    assert!(!doomed.status.success());

    let mut reports = fs::read_dir(data.path().join("logs")).unwrap();
    let path = reports.next().unwrap().unwrap().path();
    let (said, report) = (
        String::from_utf8_lossy(&doomed.stderr),
        fs::read_to_string(&path).unwrap(),
    );
    assert!(said.contains(path.to_str().unwrap()), "{said}");
    for fact in ["\"brittle\"", "the roof came in", "crash.rs"] {
        assert!(report.contains(fact), "{report}");
    }

    assert!(Saves::within(data.path()).newest(1)[0].summary.is_ok());
    let resumed = reopen(data.path());
    assert_eq!(resumed.app.world().resource::<Terrain>().edits, 1);
}
