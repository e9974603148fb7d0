//! The story's text, which is built in from `assets/story/`.

mod files;
mod parse;

use std::sync::LazyLock;

/// A titled piece of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub title: String,
    /// Paragraphs, parted by a blank line. Only the credits break lines within one.
    pub text: String,
}

/// A phrase that the Listener took from the earlier crew.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Whisper {
    pub words: String,
    /// The words in ARPAbet, as the mixer's `synth::whisper` takes them.
    pub sounds: String,
}

/// All of the text. Depth 0 is the surface, 1 to 5 are the strata, and 6 is the nest.
#[derive(Debug)]
pub struct Story {
    /// From depth 0.
    relics: Vec<Vec<Entry>>,
    tools: Vec<Entry>,
    /// From depth 1.
    depths: Vec<Entry>,
    /// From depth 1.
    whispers: Vec<Vec<Whisper>>,
    ending: Vec<Entry>,
    credits: Vec<Entry>,
}

/// The story that was built in.
///
/// # Panics
///
/// If a file was faulty, with its name, the line and the cause. This crate's tests find that first.
pub fn story() -> &'static Story {
    static STORY: LazyLock<Story> =
        LazyLock::new(|| files::read().unwrap_or_else(|fault| panic!("{fault}")));
    &STORY
}

impl Story {
    /// In the order that they are found. There are none below depth 5.
    pub fn relics(&self, depth: u8) -> &[Entry] {
        self.relics
            .get(usize::from(depth))
            .map_or(&[], Vec::as_slice)
    }

    /// The tool of this title, in any letter case.
    pub fn tool(&self, name: &str) -> Option<&Entry> {
        self.tools
            .iter()
            .find(|tool| tool.title.eq_ignore_ascii_case(name))
    }

    /// Each says what the tool does, and then what it was to the earlier crew.
    pub fn tools(&self) -> &[Entry] {
        &self.tools
    }

    /// A place's name, and what is new there. A depth outside 1 to 6 gives the nearest.
    pub fn depth(&self, depth: u8) -> &Entry {
        &self.depths[usize::from(depth).clamp(1, self.depths.len()) - 1]
    }

    /// There are none outside depths 1 to 6.
    pub fn whispers(&self, depth: u8) -> &[Whisper] {
        usize::from(depth)
            .checked_sub(1)
            .and_then(|index| self.whispers.get(index))
            .map_or(&[], Vec::as_slice)
    }

    /// Cards to show in turn.
    pub fn ending(&self) -> &[Entry] {
        &self.ending
    }

    /// Headings, each with its lines.
    pub fn credits(&self) -> &[Entry] {
        &self.credits
    }
}
