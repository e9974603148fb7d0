//! `server --save`, as a real process.

use std::fs;

use crate::program::{Program, report};

const SERVER: &str = "server --bind 127.0.0.1:0 --seconds 0 --save moss";

#[test]
fn a_server_resumes_its_save_and_goes_on_from_the_last_good_copy_of_a_damaged_one() {
    let program = Program::new();
    let file = |extension: &str| program.path("data/saves/moss").with_extension(extension);
    let made = program.report(&format!("{SERVER} --seed moss --descend --predig 200"));
    let resumed = program.report(&format!("{SERVER} --seed another"));
    assert_eq!(resumed["hash"], made["hash"]);

    let mut damaged = fs::read(file("save")).unwrap();
    damaged[5000] ^= 1;
    fs::write(file("save"), &damaged).unwrap();
    let output = program.command(SERVER).output().unwrap();
    assert_eq!(report(&output)["hash"], made["hash"]);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        said.contains("checksum") && said.contains("moss.damaged-1"),
        "{said}"
    );
    assert!(fs::read(file("damaged-1")).unwrap() == damaged);
}

#[test]
fn a_save_that_cannot_be_played_is_refused_with_the_cause_and_kept() {
    let program = Program::new();
    program.assert_refuses("server --save ../moss", 2, "'/'");

    let saves = program.path("data/saves");
    fs::create_dir_all(&saves).unwrap();
    let mut newer = [&b"UNDRHUSH"[..], &99u32.to_le_bytes()].concat();
    newer.extend(&blake3::hash(&newer).as_bytes()[..4]);
    fs::write(saves.join("moss.save"), &newer).unwrap();
    program.assert_refuses(SERVER, 1, "newer version");
    assert_eq!(fs::read(saves.join("moss.save")).unwrap(), newer);

    fs::write(saves.join("moss.save"), "a shopping list").unwrap();
    program.assert_refuses(SERVER, 1, "no whole copy");
    assert_eq!(
        fs::read(saves.join("moss.damaged-1")).unwrap(),
        b"a shopping list"
    );
}
