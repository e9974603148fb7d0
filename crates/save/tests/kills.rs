//! A process that does nothing but save is killed, over and over.
//!
//! This is a binary of its own, since a child that is being started shares the locks that other
//! tests hold.

use std::{
    env,
    io::{BufRead, BufReader, Read},
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use tempfile::TempDir;
use underhush_save::{Contents, Damage, Folder, Opened, Section};

const FOLDER: &str = "SAVES_TO_KILL";

fn open(folder: &Folder) -> Opened<u64> {
    let number = |contents: &Contents| -> Result<u64, Damage> {
        contents.read(*b"NUMB", |bytes| bytes.try_into().map(u64::from_le_bytes))
    };
    folder.open(&"moss".parse().unwrap(), number).unwrap()
}

#[test]
#[ignore = "the other test runs it, as a process to kill"]
fn save_for_ever() {
    let Some(folder) = env::var_os(FOLDER) else {
        return;
    };
    let mut opened = open(&Folder::at(folder));
    let mut bulk = vec![0; 1 << 18];
    blake3::Hasher::new().finalize_xof().fill(&mut bulk);
    let bulk = Section::new(*b"BULK", &bulk);
    for number in opened.save.unwrap_or(0) + 1..=u64::MAX {
        let section = Section::new(*b"NUMB", &number.to_le_bytes());
        opened.slot.write(&[&section, &bulk]).unwrap();
        eprintln!("{number}");
    }
}

#[test]
fn after_each_of_a_hundred_kills_the_last_finished_write_is_there() {
    let saves = TempDir::new().unwrap();
    for kill in 0..100 {
        let mut writer = Command::new(env::current_exe().unwrap())
            .args(["--ignored", "--nocapture", "save_for_ever"])
            .env(FOLDER, saves.path())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut said, mut pipe) = (String::new(), BufReader::new(writer.stderr.take().unwrap()));
        pipe.read_line(&mut said).unwrap();
        thread::sleep(Duration::from_micros(kill * 137));
        writer.kill().unwrap();
        writer.wait().unwrap();
        pipe.read_to_string(&mut said).unwrap();

        let finished: u64 = said.lines().last().unwrap().parse().unwrap();
        let opened = open(&Folder::at(saves.path()));
        assert!(opened.set_aside.is_empty(), "{:?}", opened.set_aside);
        assert!((finished..=finished + 1).contains(&opened.save.unwrap()));
    }
}
