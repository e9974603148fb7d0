//! What a player keeps between launches.

use std::fs;

use tempfile::TempDir;
use underhush::client::Profile;

const VERSION_1: &str = include_str!("samples/profile-1.toml");

fn read(text: &str) -> anyhow::Result<Profile> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("profile.toml");
    fs::write(&path, text).unwrap();
    Profile::read(&path)
}

#[test]
fn the_first_format_opens_however_it_was_saved() {
    for text in [
        VERSION_1.into(),
        format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n")),
    ] {
        let profile = read(&text).unwrap();
        assert_eq!(profile.secret, "5f0c1e7a9b3d4c2e8a6f1b0d7c9e3a41");
        assert_eq!(profile.stones_banked, 7);
    }
}

#[test]
fn each_new_player_has_a_secret_of_their_own_and_keeps_it() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new/profile.toml");
    let first = Profile::read(&path).unwrap();
    assert_ne!(Profile::read(&path).unwrap().secret, first.secret);
    first.write(&path).unwrap();
    assert_eq!(Profile::read(&path).unwrap(), first);
}

#[test]
fn a_newer_or_damaged_file_is_refused_with_its_cause() {
    for (text, cause) in [
        (
            VERSION_1.replace("version = 1", "version = 2"),
            "newer version",
        ),
        (
            VERSION_1.replace("stones_banked", "stones"),
            "stones_banked",
        ),
        (VERSION_1.replace("= 7", "7"), "line 3"),
    ] {
        let fault = read(&text).unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}
