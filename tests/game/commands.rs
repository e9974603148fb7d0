//! The command line, as a script sees it.

use std::{collections::BTreeSet, fs};

use bevy::prelude::*;
use serde_json::{Value, from_value};
use underhush_cave::{CELL, Grid, files, points};

use crate::program::{Program, assert_refusal};

/// Writes `room.npy`: 10 m by 4 m by 8 m of air, from 0.75 m on each axis.
fn with_room() -> Program {
    let program = Program::new();
    let inside = |cell: UVec3| cell.min_element() >= 2 && cell.cmplt(uvec3(22, 10, 18)).all();
    let room = Grid::from_fn(uvec3(24, 12, 20), |cell| f32::from(!inside(cell)));
    files::write_npy(&program.path("room.npy"), &room).unwrap();
    program
}

fn number(value: &Value) -> f32 {
    from_value(value.clone()).unwrap()
}

#[test]
fn generate_gives_one_cave_on_any_number_of_threads() {
    let program = Program::new();
    let generate = |rest: &str| program.report(&format!("generate --size 128x64x128 {rest}"));
    let cave = generate("--seed ünï --threads 1 --field cave.npy --mesh cave.glb --map cave.png");
    assert_eq!(generate("--seed ünï --threads 5")["hash"], cave["hash"]);
    assert_ne!(generate("--seed ünï --cycles 0")["hash"], cave["hash"]);
    assert_ne!(generate("--seed other")["hash"], cave["hash"]);

    assert_eq!(cave["cells"], 128 * 64 * 128);
    assert!(number(&cave["seconds"]["total"]) > 0.0);
    let field = files::read_npy(&program.path("cave.npy")).unwrap();
    let stones: Vec<Vec3> = from_value(cave["stones"].clone()).unwrap();
    assert_eq!(stones.len(), 5);
    for point in stones
        .into_iter()
        .chain([from_value(cave["lift"].clone()).unwrap()])
    {
        assert!(
            field[(point / CELL).round().as_uvec3()] < 0.5,
            "{point} is in the air"
        );
    }
    assert_eq!(
        program.report("mesh cave.npy again.ply")["triangles"],
        cave["triangles"]
    );
    assert!(
        fs::read(program.path("cave.glb"))
            .unwrap()
            .starts_with(b"glTF")
    );
    image::open(program.path("cave.png")).unwrap();
}

#[test]
fn generate_reports_a_ruin_whose_rooms_are_air_and_are_all_linked() {
    let program = Program::new();
    let cave = program.report("generate --seed ruin --field cave.npy");
    let field = files::read_npy(&program.path("cave.npy")).unwrap();
    let ruin = &cave["ruin"];
    let rooms = ruin["rooms"].as_array().unwrap();
    for room in rooms {
        let [min, max] = ["min", "max"]
            .map(|corner| (from_value::<Vec3>(room[corner].clone()).unwrap() / CELL).as_ivec3());
        let air = points(min, max)
            .filter(|cell| field[cell.as_uvec3()] < 0.5)
            .count();
        assert!(2 * air > points(min, max).count(), "{room} is mostly air");
    }

    let links: Vec<[u64; 2]> = from_value(ruin["links"].clone()).unwrap();
    let mut reached = BTreeSet::from([ruin["entrance"].as_u64().unwrap()]);
    for link in links.repeat(rooms.len()) {
        if link.iter().any(|room| reached.contains(room)) {
            reached.extend(link);
        }
    }
    assert!(reached.len() == rooms.len() && reached.contains(&ruin["exit"].as_u64().unwrap()));
    assert!(rooms.len() >= 6 && ruin["staircases"].is_u64());
}

#[test]
fn smooth_takes_the_mean_of_26_neighbours() {
    let program = with_room();
    program.report("smooth room.npy out.npy --cycles 1");
    let smoothed = files::read_npy(&program.path("out.npy")).unwrap();
    for (cell, rock_neighbours) in [
        (uvec3(9, 5, 9), 0.0),
        (uvec3(9, 2, 9), 9.0),
        (uvec3(2, 2, 2), 19.0),
        (UVec3::ZERO, 26.0),
    ] {
        assert!(
            (smoothed[cell] - rock_neighbours / 26.0).abs() < 1e-6,
            "at {cell}"
        );
    }
}

#[test]
fn listen_writes_what_is_heard() {
    let program = with_room();
    let heard = program
        .report("listen room.npy --source 8,2,4 --listener 2,2,4 --absorption 0.2 --wav heard.wav");
    assert!((number(&heard["volume_m3"]) / 320.0 - 1.0).abs() < 0.1);
    assert!((number(&heard["path_m"]) - 6.0).abs() < 0.1);
    assert!(from_value::<Vec3>(heard["arrival"].clone()).unwrap().x > 0.99);
    let eyring = 0.161 * 320.0 / (304.0 * -(0.8_f32).ln());
    assert!(
        (number(&heard["rt60"]["1000"]) / eyring - 1.0).abs() < 0.1,
        "{heard}"
    );

    let wav = hound::WavReader::open(program.path("heard.wav")).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().sample_rate), (2, 48_000));
    let samples: Vec<f32> = wav.into_samples().map(Result::unwrap).collect();
    let peak = (0..samples.len())
        .max_by(|a, b| samples[*a].abs().total_cmp(&samples[*b].abs()))
        .unwrap();
    assert_eq!(
        peak % 2,
        1,
        "a source on the right is loudest in the second channel"
    );
    assert!(((peak / 2) as f32 / 48_000.0 - 6.0 / 337.0).abs() < 0.005);
}

#[test]
fn playtest_reports_every_key() {
    let report = Program::new().report("playtest --style idle --seconds 2");
    assert_eq!(report["outcome"], "timeout");
    assert!((number(&report["game_seconds"]) - 2.0).abs() < 0.1);
    for key in [
        "stones_banked",
        "hunts",
        "catches",
        "digs",
        "stuck",
        "fell_through",
    ] {
        assert_eq!(report[key], 0, "{key}");
    }
    assert!(number(&report["tick_ms_p99"]) > 0.0);
}

#[test]
fn wrong_arguments_get_one_line_and_exit_2() {
    let program = with_room();
    for (arguments, cause) in [
        ("dance", "dance"),
        ("generate", "--seed"),
        ("generate --seed a --size 9x9", "3 numbers"),
        ("generate --seed a --size 8x8x8", "too small"),
        ("generate --seed a --size 9999x9999x9999", "too large"),
        ("generate --seed a --threads 0", "--threads"),
        ("play --depth 6", "--depth"),
        ("play --difficulty easy", "peaceful"),
        ("playtest --seconds nan", "--seconds"),
        ("mesh room.npy room.obj", "glb"),
        ("photo --seed a --out shots --view moon", "moon"),
        ("listen room.npy --source 1,2 --listener 2,2,2", "3 numbers"),
    ] {
        program.assert_refuses(arguments, 2, cause);
    }
}

#[test]
fn bad_files_get_one_line_and_exit_1() {
    let program = with_room();
    fs::write(program.path("notes.npy"), "not an array").unwrap();
    for (arguments, cause) in [
        ("mesh missing.npy out.ply", "missing.npy"),
        ("mesh room.npy nowhere/out.ply", "out.ply"),
        ("smooth notes.npy room.npy --cycles 1", "notes.npy"),
        (
            "listen room.npy --source 8,2,4 --listener 2,2,4 --input notes.npy",
            "notes.npy",
        ),
    ] {
        program.assert_refuses(arguments, 1, cause);
    }
    assert!(
        files::read_npy(&program.path("room.npy")).is_ok(),
        "a failure leaves the output as it was"
    );
}

#[cfg_attr(
    not(target_os = "linux"),
    ignore = "only Linux can be left without a display"
)]
#[test]
fn a_missing_display_or_driver_gets_one_line() {
    let program = Program::new();
    let mut play = program.command("play");
    play.env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET");
    assert_refusal(&mut play, 1, "no display");

    let mut photo = program.command("photo --seed a --out shots");
    photo
        .env("VK_ICD_FILENAMES", "none.json")
        .env("VK_DRIVER_FILES", "none.json");
    assert_refusal(&mut photo, 1, "no renderer");
}

#[test]
fn a_sound_that_would_unpack_to_too_much_is_refused_before_it_is_decoded() {
    let program = with_room();
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 48_000,
        bits_per_sample: 8,
        sample_format: hound::SampleFormat::Int,
    };
    let mut silence = hound::WavWriter::create(program.path("long.wav"), spec).unwrap();
    (0..48_000 * 601).for_each(|_| silence.write_sample(0i8).unwrap());
    silence.finalize().unwrap();
    program.assert_refuses(
        "listen room.npy --source 8,2,4 --listener 2,2,4 --input long.wav",
        1,
        "ten minutes",
    );
}
