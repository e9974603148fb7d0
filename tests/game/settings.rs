//! The settings file, as people really keep it.

use std::{fs, path::PathBuf};

use tempfile::TempDir;
use underhush::{
    client::{Output, Quality, Settings, VoiceMode},
    protocol::Difficulty,
};

const SAMPLE: &str = include_str!("samples/settings.toml");

fn sample() -> Settings {
    let mut settings = Settings::default();
    settings.quality = Some(Quality::Medium);
    settings.fullscreen = true;
    settings.brightness = 130;
    settings.sensitivity = 60;
    settings.invert_y = true;
    settings.volume = 80;
    settings.output = Output::Speakers;
    settings.sofa = Some("Heads/Mine.sofa".into());
    settings.captions = false;
    settings.difficulty = Difficulty::Wary;
    settings.name = "Zoë B".into();
    settings.voice = VoiceMode::Open;
    settings.threshold_db = -35;
    settings.microphone = Some("USB Headset".into());
    settings.voice_volume = 120;
    settings.steam_app_id = 481;
    settings
}

fn file(contents: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("settings.toml");
    fs::write(&path, contents).unwrap();
    (folder, path)
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let shouted = SAMPLE
        .replace("volume", "Volume")
        .replace("\"wary\"", "' WARY '");
    for text in [
        SAMPLE.into(),
        SAMPLE.replace('\n', "\r\n"),
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.replace(" = ", "\t="),
        shouted,
    ] {
        assert_eq!(Settings::read(&file(&text).1), (sample(), vec![]), "{text}");
    }
}

#[test]
fn a_bad_value_is_named_and_falls_back_alone() {
    for bad in [
        "volume = 900",
        "volume = \"loud\"",
        "volume = -1",
        "volumes = 80",
    ] {
        let (settings, faults) = Settings::read(&file(SAMPLE.replace("volume = 80", bad)).1);
        let mut expected = sample();
        expected.volume = Settings::default().volume;
        assert_eq!(settings, expected);
        assert!(
            matches!(&faults[..], [fault] if fault.contains("`volume")),
            "{faults:?}"
        );
    }
}

#[test]
fn saving_keeps_comments_and_unknown_keys() {
    let (_folder, path) = file(format!("{SAMPLE}future = 1\n"));
    let mut changed = sample();
    changed.brightness = 90;
    changed.write(&path, &sample()).unwrap();
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        format!("{SAMPLE}future = 1\n").replace("130", "90")
    );
}

/// What is in force after reading `text`, as the file that would ask for it.
fn rewritten(text: &str) -> (String, Vec<String>) {
    let (settings, faults) = Settings::read(&file(text).1);
    let (_folder, path) = file("");
    settings.write(&path, &Settings::default()).unwrap();
    (fs::read_to_string(path).unwrap(), faults)
}

#[test]
fn keys_and_buttons_are_read_however_they_are_spelled() {
    let clean = "[keys]\ncall = \"Right mouse\"\ncreep = \"Left Alt\"\nlamp = \"5\"\nmap = \"PageUp\"\n\n\
        [buttons]\njournal = \"D-pad up\"\ntalk = \"None\"\n";
    let loose = "Keys = { MAP = 'page up', creep = 'ALT', call = ' right_mouse', lamp = '5' }\r\n\
        [BUTTONS]\r\ntalk = 'none'\r\nJournal = 'dpad UP'";
    for text in [clean, loose] {
        assert_eq!(rewritten(text), (clean.into(), vec![]));
    }
}

#[test]
fn a_bad_binding_is_named_and_falls_back_alone() {
    for (bad, named) in [
        ("call = 'Escape'", "`call` under [keys]"),
        ("call = 'Q W'", "q w"),
        ("call = ''", "`call`"),
        ("call = 7", "`call`"),
        ("dance = 'K'", "`dance`"),
    ] {
        let (kept, faults) = rewritten(&format!("[keys]\n{bad}\nknock = 'K'"));
        assert_eq!(kept, "[keys]\nknock = \"K\"\n");
        assert!(
            matches!(&faults[..], [fault] if fault.contains(named)),
            "{faults:?}"
        );
    }
}

#[test]
fn changing_one_binding_keeps_the_rest_of_its_table() {
    let text = "# Mine\n[Keys]\n# Under my thumb\nCall = 'mouse 4' # for now\ndance = 'K'\n";
    let (_folder, path) = file(text);
    let (before, _) = Settings::read(&path);
    let (mut after, _) = Settings::read(&file("keys.call = 'H'").1);
    after.vsync = false;
    after.write(&path, &before).unwrap();
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        format!("vsync = false\n{}", text.replace("'mouse 4'", "\"H\""))
    );
}

#[test]
fn a_file_that_cannot_be_read_is_explained_and_never_overwritten() {
    let utf16: Vec<u8> = "\u{feff}volume = 5"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (contents, cause) in [
        (b"volume = 5\nvolume 6".to_vec(), "line 2"),
        (utf16, "UTF-8"),
        (vec![b'#'; 70_000], "64 KiB"),
    ] {
        let (_folder, path) = file(&contents);
        let (settings, faults) = Settings::read(&path);
        assert!(faults[0].contains(cause), "{faults:?}");
        assert!(sample().write(&path, &settings).is_err());
        assert_eq!(fs::read(path).unwrap(), contents);
    }
}
