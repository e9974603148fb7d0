//! Reads a file of entries: each is a `# Title` line, and then paragraphs.

#[cfg(test)]
mod tests;

use crate::Entry;

/// Some Windows editors start a file with this.
const BYTE_ORDER_MARK: char = '\u{feff}';

pub struct File<'a> {
    pub name: &'static str,
    pub text: &'a str,
}

/// What a file's entries must be like. Lengths are in characters.
pub struct Form {
    pub titles: Titles,
    pub longest_title: usize,
    pub longest_text: usize,
    /// What joins the lines of a paragraph.
    pub line_break: &'static str,
}

pub enum Titles {
    /// At least one.
    Any,
    /// Exactly so many, because the game picks them by number.
    Counted(usize),
    /// Exactly these, in any order, because the game picks them by name.
    Named(&'static [&'static str]),
}

#[derive(Debug, thiserror::Error)]
#[error("{file}:{line}: {cause}")]
pub struct Fault {
    file: &'static str,
    line: usize,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("there is no entry: start one with `# Title`")]
    Empty,
    #[error("this text comes before any `# Title`")]
    Untitled,
    #[error("there is no title after the `#`")]
    BlankTitle,
    #[error("`{0}` has no text")]
    BlankText(String),
    #[error("`{0}` is already the title of an entry")]
    Repeated(String),
    #[error("the {part} has {length} characters, and only {most} fit")]
    TooLong {
        part: &'static str,
        length: usize,
        most: usize,
    },
    #[error("there must be {wanted} entries, not {found}")]
    Miscounted { wanted: usize, found: usize },
    #[error("`{title}` is not one of: {}", .known.join(", "))]
    Unknown {
        title: String,
        known: &'static [&'static str],
    },
    #[error("there is no entry for `{0}`")]
    Missing(&'static str),
}

impl File<'_> {
    /// A fault in an entry is reported at its title, and one in the whole file at the last line.
    pub fn entries(&self, form: &Form) -> Result<Vec<Entry>, Fault> {
        let mut entries = Vec::new();
        for (line, entry) in self.split(form.line_break)? {
            form.check_entry(&entry, &entries)
                .map_err(|cause| self.fault(line, cause))?;
            entries.push(entry);
        }
        form.check_complete(&entries)
            .map_err(|cause| self.fault(self.text.lines().count().max(1), cause))?;
        Ok(entries)
    }

    /// Each entry, with the number of its title's line.
    fn split(&self, line_break: &str) -> Result<Vec<(usize, Entry)>, Fault> {
        let lines = self.text.trim_start_matches(BYTE_ORDER_MARK).lines();
        let mut entries = Vec::new();
        let mut joint = line_break;
        for (number, line) in (1..).zip(lines.map(str::trim)) {
            if let Some(title) = line.strip_prefix('#') {
                let entry = Entry {
                    title: title.trim_start_matches('#').trim().to_owned(),
                    text: String::new(),
                };
                entries.push((number, entry));
            } else if line.is_empty() {
                joint = "\n\n";
            } else {
                let Some((_, Entry { text, .. })) = entries.last_mut() else {
                    return Err(self.fault(number, Cause::Untitled));
                };
                if !text.is_empty() {
                    text.push_str(joint);
                }
                text.push_str(line);
                joint = line_break;
            }
        }
        Ok(entries)
    }

    fn fault(&self, line: usize, cause: Cause) -> Fault {
        Fault {
            file: self.name,
            line,
            cause,
        }
    }
}

impl Form {
    fn check_entry(&self, Entry { title, text }: &Entry, earlier: &[Entry]) -> Result<(), Cause> {
        if title.is_empty() {
            return Err(Cause::BlankTitle);
        }
        if text.is_empty() {
            return Err(Cause::BlankText(title.clone()));
        }
        if earlier.iter().any(|other| other.title == *title) {
            return Err(Cause::Repeated(title.clone()));
        }
        if let Titles::Named(known) = self.titles
            && !known.contains(&title.as_str())
        {
            let title = title.clone();
            return Err(Cause::Unknown { title, known });
        }
        check_length("title", title, self.longest_title)?;
        check_length("text", text, self.longest_text)
    }

    fn check_complete(&self, entries: &[Entry]) -> Result<(), Cause> {
        let found = entries.len();
        match self.titles {
            _ if found == 0 => Err(Cause::Empty),
            Titles::Counted(wanted) if found != wanted => Err(Cause::Miscounted { wanted, found }),
            Titles::Named(known) => known
                .iter()
                .find(|&&name| entries.iter().all(|entry| entry.title != name))
                .map_or(Ok(()), |name| Err(Cause::Missing(name))),
            _ => Ok(()),
        }
    }
}

fn check_length(part: &'static str, words: &str, most: usize) -> Result<(), Cause> {
    let length = words.chars().count();
    if length > most {
        return Err(Cause::TooLong { part, length, most });
    }
    Ok(())
}
