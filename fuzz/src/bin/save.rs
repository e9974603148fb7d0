//! Opens a save in which one section, or the whole file, is anything at all.
//!
//! An input is the number of a section and then its bytes, which are given a good checksum.

#![no_main]

use std::{cell::RefCell, convert::Infallible, fs, path::PathBuf};

use bevy::prelude::*;
use libfuzzer_sys::fuzz_target;
use tempfile::TempDir;
use underhush::{
    bot::Style,
    save::{self, Saves},
    sim::{self, Descend, Encamp, OwnSeat, Reshape},
};
use underhush_cave::Edit;
use underhush_fuzz::{descent, seed};
use underhush_save::{Name, Section, Tag};

const TAGS: [&Tag; 7] = [
    b"CAMP", b"LAND", b"DESC", b"PLAN", b"ROCK", b"DUG ", b"LIFE",
];
/// Between descents a save has only these many, and is far quicker to open.
const OF_THE_CAMP: usize = 2;

thread_local! {
    static GAME: RefCell<Game> = RefCell::new(Game::played());
}

fuzz_target!(init: GAME.with(|_| {}), |input: &[u8]| {
    if let Some((&which, bytes)) = input.split_first() {
        GAME.with_borrow_mut(|game| game.open(usize::from(which) % (TAGS.len() + 1), bytes));
    }
});

struct Game {
    app: App,
    data: TempDir,
    name: Name,
    honest: Vec<Section>,
}

impl Game {
    /// Digs at the camp and in a cave, and takes the save apart.
    fn played() -> Self {
        let data = TempDir::new().expect("there is a temporary folder");
        let name: Name = "fuzz".parse().expect("it is a plain name");
        let mut app = sim::headless((save::plugin, Style::Digger));
        app.init_resource::<OwnSeat>()
            .insert_resource(Saves::within(data.path()));
        save::open(app.world_mut(), &name).expect("a new save opens");
        app.world_mut().trigger(Encamp("fuzz".into()));
        sim::await_cave(&mut app);
        let camp = app.world().resource::<sim::Cave>().lift;
        let hole = Edit::hollow(camp + vec3(30.0, -3.0, 0.0), 1.5);
        app.world_mut().write_message(Reshape(hole));
        (0..300).for_each(|_| app.update());
        app.world_mut().trigger(Descend::alone(descent()));
        sim::await_cave(&mut app);
        (0..1800).for_each(|_| app.update());
        save::close(app.world_mut()).expect("the save is written");

        let mut saves = app.world().resource::<Saves>().list(0..1, |contents| {
            let unpack =
                |tag: &&Tag| contents.read(**tag, |bytes| Ok::<_, Infallible>(bytes.to_vec()));
            TAGS.iter().map(unpack).collect::<Result<Vec<_>, _>>()
        });
        let sections = saves.remove(0).summary.expect("the save is whole");
        let mut honest = Vec::new();
        for (number, (tag, bytes)) in (0u8..).zip(TAGS.into_iter().zip(sections)) {
            seed(&[&[number], &bytes[..]].concat());
            honest.push(Section::new(*tag, &bytes));
        }
        let game = Self {
            app: sim::headless(save::plugin),
            data,
            name,
            honest,
        };
        game.write(&game.honest[..OF_THE_CAMP]);
        let file = fs::read(game.file()).expect("it has just been written");
        seed(&[&[TAGS.len() as u8], &file[..]].concat());
        game
    }

    fn file(&self) -> PathBuf {
        self.data.path().join("saves/fuzz.save")
    }

    fn write(&self, sections: &[Section]) {
        fs::remove_dir_all(self.data.path().join("saves")).expect("the folder is ours");
        let opened = Saves::within(self.data.path()).open(&self.name, |_| Ok(()));
        let mut slot = opened.expect("a new save opens").slot;
        let sections: Vec<_> = sections.iter().collect();
        slot.write(&sections).expect("the save is written");
    }

    fn open(&mut self, which: usize, bytes: &[u8]) {
        if let Some(tag) = TAGS.get(which) {
            let mut sections = self.honest.clone();
            sections[which] = Section::new(**tag, bytes);
            if which < OF_THE_CAMP {
                sections.truncate(OF_THE_CAMP);
            }
            self.write(&sections);
        } else {
            self.write(&[]);
            fs::write(self.file(), bytes).expect("the folder is ours");
        }
        let world = self.app.world_mut();
        world.insert_resource(Saves::within(self.data.path()));
        if save::open(world, &self.name).is_ok() {
            save::close(world).expect("what opens can be written again");
        }
        self.app.update();
    }
}
