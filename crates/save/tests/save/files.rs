//! Whatever happens to its files, a save opens whole or says why not.

use std::{
    fs,
    path::PathBuf,
    time::{Duration, UNIX_EPOCH},
};

use tempfile::TempDir;
use underhush_save::{Contents, Damage, Error, Folder, LARGEST, Name, Opened, Section};

struct Saves(TempDir);

fn name() -> Name {
    "moss".parse().unwrap()
}

fn text(contents: &Contents) -> Result<String, Damage> {
    contents.read(*b"TEXT", |bytes| String::from_utf8(bytes.into()))
}

fn section(text: &str) -> Section {
    Section::new(*b"TEXT", text.as_bytes())
}

impl Saves {
    fn after_writing(texts: &[&str]) -> Self {
        let saves = Self(TempDir::new().unwrap());
        let mut slot = saves.open().unwrap().slot;
        for text in texts {
            slot.write(&[&section(text)]).unwrap();
        }
        saves
    }

    fn folder(&self) -> Folder {
        Folder::at(self.0.path())
    }

    fn open(&self) -> Result<Opened<String>, Error> {
        self.folder().open(&name(), text)
    }

    fn file(&self, extension: &str) -> PathBuf {
        self.0.path().join("moss").with_extension(extension)
    }
}

/// Written from the documented layout, without the crate.
fn by_hand(version: u32, claimed_length: u32) -> Vec<u8> {
    let mut file = [&b"UNDRHUSH"[..], &version.to_le_bytes()].concat();
    file.extend(&blake3::hash(&file).as_bytes()[..4]);
    let two_literals = &b"\x20hi"[..];
    for (tag, length, packed) in [(b"TEXT", claimed_length, two_literals), (b"END ", 0, &[0])] {
        let packed_length = (packed.len() as u32).to_le_bytes();
        let framed = [tag, &length.to_le_bytes(), &packed_length, packed].concat();
        file.extend(&framed);
        file.extend(blake3::hash(&framed).as_bytes());
    }
    file
}

#[test]
fn a_file_is_laid_out_as_documented() {
    let saves = Saves::after_writing(&["hi"]);
    assert_eq!(fs::read(saves.file("save")).unwrap(), by_hand(1, 2));
    assert_eq!(saves.open().unwrap().save.unwrap(), "hi");
}

#[test]
fn every_flipped_byte_and_every_cut_is_set_aside_for_the_last_good_copy() {
    let saves = Saves::after_writing(&["older", "newer"]);
    let whole = fs::read(saves.file("save")).unwrap();
    let flipped = (0..whole.len()).map(|at| {
        let mut bytes = whole.clone();
        bytes[at] ^= 1 << (at % 8);
        bytes
    });
    let cut = (0..whole.len()).map(|length| whole[..length].to_vec());

    let mut kept = Vec::new();
    for damaged in flipped.chain(cut) {
        fs::write(saves.file("save"), &damaged).unwrap();
        let mut opened = saves.open().unwrap();
        assert_eq!(opened.save.unwrap(), "older");
        kept.push((opened.set_aside.pop().unwrap().path, damaged));
    }
    let mut slot = saves.open().unwrap().slot;
    slot.write(&[&section("newest")]).unwrap();
    for (path, damaged) in kept {
        assert_eq!(fs::read(path).unwrap(), damaged, "none is overwritten");
    }
}

#[test]
fn contents_that_the_game_refuses_are_damage_too() {
    let saves = Saves::after_writing(&[]);
    let not_text = Section::new(*b"TEXT", &[0xff]);
    saves.open().unwrap().slot.write(&[&not_text]).unwrap();
    let opened = saves.open().unwrap();
    assert!(opened.save.is_none());
    assert!(
        opened.set_aside[0]
            .to_string()
            .contains("TEXT: invalid utf-8")
    );
}

#[test]
fn a_section_that_claims_too_much_is_refused_before_it_is_unpacked() {
    let saves = Saves::after_writing(&[]);
    fs::write(saves.file("save"), by_hand(1, LARGEST as u32 + 1)).unwrap();
    assert_eq!(saves.open().unwrap().set_aside[0].damage, Damage::TooLarge);
}

#[test]
fn a_newer_save_is_refused_and_left_alone() {
    let saves = Saves::after_writing(&["older", "newer"]);
    fs::write(saves.file("save"), by_hand(2, 2)).unwrap();
    assert!(matches!(saves.open(), Err(Error::Newer(2))));
    let listed = saves.folder().list(0..9, text);
    assert!(matches!(listed[0].summary, Err(Error::Newer(2))));
    assert_eq!(fs::read(saves.file("save")).unwrap(), by_hand(2, 2));
}

#[test]
fn a_list_can_start_at_any_save_and_counts_each_once() {
    let saves = Saves::after_writing(&["older", "newer"]);
    let original = saves.file("save");
    for (name, day) in [("b", 1), ("c", 3), ("a", 2)] {
        let path = original.with_file_name(format!("{name}.save"));
        fs::copy(&original, &path).unwrap();
        let copy = fs::File::options().write(true).open(path).unwrap();
        copy.set_modified(UNIX_EPOCH + Duration::from_hours(24 * day))
            .unwrap();
    }
    fs::write(original.with_file_name("notes.txt"), "").unwrap();

    let names = |places| -> Vec<_> {
        let listed = saves.folder().list(places, text).into_iter();
        listed.map(|entry| entry.name.to_string()).collect()
    };
    assert_eq!(saves.folder().count(), 4);
    assert_eq!(names(0..2), [&name().to_string(), "c"]);
    assert_eq!(names(2..9), ["a", "b"]);
    assert!(names(4..9).is_empty());
}

#[test]
fn a_write_that_stopped_between_its_renames_loses_nothing() {
    let saves = Saves::after_writing(&["older", "newer"]);
    fs::write(saves.file("draft"), "half of a").unwrap();
    fs::rename(saves.file("save"), saves.file("previous")).unwrap();
    assert_eq!(saves.folder().list(0..9, text).len(), 1);
    let opened = saves.open().unwrap();
    assert_eq!(opened.save.unwrap(), "newer");
    assert!(opened.set_aside.is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported_and_the_next_write_succeeds() {
    let saves = Saves::after_writing(&["older"]);
    let mut slot = saves.open().unwrap().slot;
    std::os::unix::fs::symlink("/dev/full", saves.file("draft")).unwrap();
    let error = slot.write(&[&section("lost")]).unwrap_err();
    assert!(error.to_string().contains("No space left"), "{error}");
    let newest = || saves.folder().list(0..1, text).remove(0).summary.unwrap();
    assert_eq!(newest(), "older");
    slot.write(&[&section("newer")]).unwrap();
    assert_eq!(newest(), "newer");
}

#[test]
fn a_save_that_is_open_cannot_be_opened_again_or_deleted() {
    let saves = Saves::after_writing(&["older", "newer"]);
    let held = saves.open().unwrap();
    assert!(matches!(saves.open(), Err(Error::InUse)));
    assert!(matches!(saves.folder().delete(&name()), Err(Error::InUse)));
    assert_eq!(saves.folder().unused("moss").to_string(), "moss 2");

    drop(held);
    saves.folder().delete(&name()).unwrap();
    assert_eq!(fs::read_dir(saves.0.path()).unwrap().count(), 0);
}
