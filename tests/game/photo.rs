//! The real renderer draws real pictures. `photo` itself fails on a shader error.

use std::fs;

use image::GrayImage;
use serde_json::{Value, json};

use crate::program::{Program, report};

/// With what was drawn in each view of the ruin.
fn shoot(quality: &str, views: &[&str]) -> (Vec<GrayImage>, Value) {
    let program = Program::new();
    let arguments = format!(
        "photo --seed photo --out shots --quality {quality} --view {}",
        views.join(",")
    );
    let output = program.command(&arguments).output().unwrap();
    let report = report(&output);
    let frame_ms = &report["frame_ms"];
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(!log.contains("ERROR"), "{log}");

    let open = |view: &&str| {
        assert!(frame_ms[view].as_f64().unwrap() > 0.0);
        image::open(program.path(format!("shots/{view}.png")))
            .unwrap()
            .into_luma8()
    };
    (views.iter().map(open).collect(), report["drawn"].clone())
}

fn share(picture: &GrayImage, test: impl Fn(&[u8]) -> bool) -> f32 {
    let runs = picture.as_raw().chunks(8);
    runs.clone().filter(|run| test(run)).count() as f32 / runs.len() as f32
}

fn assert_shows_something(picture: &GrayImage) {
    let lit = share(picture, |run| run[0] > 25);
    let burnt = share(picture, |run| run[0] > 245);
    let detailed = share(picture, |run| run[0].abs_diff(run[7]) > 4);
    assert!(
        lit > 0.15 && burnt < 0.05 && detailed > 0.1,
        "lit {lit}, burnt out {burnt}, detailed {detailed}"
    );
}

#[test]
fn the_low_preset_draws_every_view_and_not_what_is_behind_shut_doors() {
    let (pictures, drawn) = shoot(
        "low",
        &[
            "lift",
            "hall",
            "shoulder",
            "tunnel",
            "dig",
            "stone",
            "crew",
            "gate",
            "ruin",
            "stairs",
            "shrine",
            "vault",
            "roost",
            "husk",
            "listener",
            "hunt",
            "larder",
            "ore",
            "limestone",
            "clay",
            "flooded",
            "water",
            "dive",
            "crystal",
            "basalt",
            "debrief",
            "flood",
            "nest",
            "collapse",
            "camp",
            "vista",
            "stall",
            "journal",
            "ending",
        ],
    );
    pictures.iter().for_each(assert_shows_something);
    assert!(pictures.windows(2).all(|pair| pair[0] != pair[1]));

    for things in ["meshes", "lights"] {
        let [culled, unculled] = ["culled", "unculled"].map(|how| {
            let views = drawn.as_object().unwrap().values();
            views
                .map(|view| view[how][things].as_u64().unwrap())
                .sum::<u64>()
        });
        assert!(culled > 0 && 2 * culled <= unculled, "{things}: {drawn}");
    }
}

const SCREENS: &str = "title,brightness,headphones,welcome,taught,single,tools,saves,host,join,\
    keypad,joining,trouble,lobby,settings,picture,sound,voice,controls,keys,gamepad,accessibility,\
    pause,loading,hud,chat,map,debrief,tutorial,stall,shaft,journal,ending,credits";

/// With the widest seed that can be typed, and so many `saves` with the widest names.
fn proofread(views: &str, size: &str, settings: &str, saves: usize) -> Value {
    let program = Program::new();
    fs::create_dir_all(program.path("data/saves")).unwrap();
    for number in 0..saves {
        let path = program.path(format!("data/saves/{number:W>48}.save"));
        fs::write(path, include_bytes!("samples/format-1.save")).unwrap();
    }
    fs::write(program.path("data/settings.toml"), settings).unwrap();
    let seed = "W".repeat(40);
    let arguments =
        format!("photo --seed {seed} --out shots --quality low --size {size} --view {views}");
    let report = report(&program.command(&arguments).output().unwrap());
    assert_eq!(
        report["frame_ms"].as_object().unwrap().len(),
        views.split(',').count()
    );
    report["misprints"].clone()
}

#[test]
fn no_screen_has_text_that_is_cut_off_or_overlaps() {
    for size in ["1280x720", "1024x768", "2560x1080"] {
        assert_eq!(proofread(SCREENS, size, "", 8), json!({}), "at {size}");
        assert_eq!(
            proofread("title,saves", size, "", 0),
            json!({}),
            "at {size}"
        );
    }
}

#[test]
fn the_largest_text_still_fits() {
    let misprints = proofread(
        "accessibility,hud,chat,map,tutorial",
        "1280x720",
        "text_size = 150",
        0,
    );
    assert_eq!(misprints, json!({}));
}

#[test]
fn the_high_preset_draws_with_every_effect() {
    shoot("high", &["listener", "water", "camp"])
        .0
        .iter()
        .for_each(assert_shows_something);
}
