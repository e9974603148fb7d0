//! Which files hold the story, and what each must look like to fit its place on screen.

use crate::{
    Story, Whisper,
    parse::{Fault, File, Form, Titles},
};

macro_rules! files {
    ($($name:literal),*) => {
        [$(File {
            name: concat!("assets/story/", $name),
            text: include_str!(concat!("../../../assets/story/", $name)),
        }),*]
    };
}

const RELIC: Form = Form {
    titles: Titles::Any,
    longest_title: 32,
    longest_text: 330,
    line_break: " ",
};
const TOOL: Form = Form {
    titles: Titles::Named(&[
        "Pick", "Clay", "Headlamp", "Flare", "Pebble", "Chalk", "Bolt gun", "Charge", "Decoy",
        "Geophone", "Rope",
    ]),
    longest_text: 240,
    ..RELIC
};
const DEPTH: Form = Form {
    titles: Titles::Counted(6),
    longest_text: 200,
    ..RELIC
};
const WHISPER: Form = Form {
    longest_title: 48,
    ..RELIC
};
const CARD: Form = RELIC;
const CREDIT: Form = Form {
    longest_text: 600,
    line_break: "\n",
    ..RELIC
};

pub fn read() -> Result<Story, Fault> {
    let relics = files![
        "relics/surface.txt",
        "relics/limestone.txt",
        "relics/clay.txt",
        "relics/flooded.txt",
        "relics/crystal.txt",
        "relics/basalt.txt"
    ];
    let whispers = files![
        "whispers/limestone.txt",
        "whispers/clay.txt",
        "whispers/flooded.txt",
        "whispers/crystal.txt",
        "whispers/basalt.txt",
        "whispers/nest.txt"
    ];
    let [tools, depths, ending, credits] =
        files!["tools.txt", "depths.txt", "ending.txt", "credits.txt"];
    Ok(Story {
        relics: (relics.iter().map(|file| file.entries(&RELIC))).collect::<Result<_, _>>()?,
        tools: tools.entries(&TOOL)?,
        depths: depths.entries(&DEPTH)?,
        whispers: (whispers.iter().map(read_whispers)).collect::<Result<_, _>>()?,
        ending: ending.entries(&CARD)?,
        credits: credits.entries(&CREDIT)?,
    })
}

fn read_whispers(file: &File) -> Result<Vec<Whisper>, Fault> {
    let whispers = file.entries(&WHISPER)?.into_iter().map(|entry| Whisper {
        words: entry.title,
        sounds: entry.text,
    });
    Ok(whispers.collect())
}
