//! The folder of saves, and the files that each name has in it.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{ErrorKind, Read},
    ops::Range,
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::{Contents, Damage, Error, LARGEST, Name};

pub(crate) const CURRENT: &str = "save";
pub(crate) const PREVIOUS: &str = "previous";
/// The newest first. Only the second exists for a moment in each write.
pub(crate) const COPIES: [&str; 2] = [CURRENT, PREVIOUS];

#[derive(Clone, Debug)]
pub struct Folder(pub(crate) PathBuf);

/// A save, as a list shows it.
pub struct Entry<T> {
    pub name: Name,
    pub written: SystemTime,
    pub summary: Result<T, Error>,
}

impl Folder {
    /// It is made when a save is first claimed.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// How many saves it holds.
    pub fn count(&self) -> usize {
        self.saves().count()
    }

    /// The saves at these `places`, where the newest is at 0. No file is changed.
    pub fn list<T>(
        &self,
        places: Range<usize>,
        summarise: impl Fn(&Contents) -> Result<T, Damage>,
    ) -> Vec<Entry<T>> {
        let mut saves: Vec<_> = self.saves().collect();
        saves.sort_by(|a, b| b.cmp(a));
        let entry = |((written, path), name): ((_, PathBuf), _)| Entry {
            name,
            written,
            summary: read(&path, &summarise),
        };
        let wanted = saves.into_iter().take(places.end).skip(places.start);
        wanted.map(entry).collect()
    }

    /// A name that is like `hint`, and that no save has.
    pub fn unused(&self, hint: &str) -> Name {
        let mut names = (1..).map(|number| Name::like(hint, number));
        let unused = names.find(|name| self.newest_copy(name).is_none());
        unused.expect("no folder holds a save for every number")
    }

    pub(crate) fn file(&self, name: &Name, extension: &str) -> PathBuf {
        self.0.join(format!("{name}.{extension}"))
    }

    fn saves(&self) -> impl Iterator<Item = ((SystemTime, PathBuf), Name)> {
        let names = self.names().into_iter();
        names.filter_map(|name| Some((self.newest_copy(&name)?, name)))
    }

    fn names(&self) -> BTreeSet<Name> {
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let name = |path: PathBuf| path.file_stem()?.to_str()?.parse().ok();
        files.filter_map(|file| name(file.path())).collect()
    }

    fn newest_copy(&self, name: &Name) -> Option<(SystemTime, PathBuf)> {
        COPIES.into_iter().find_map(|copy| {
            let path = self.file(name, copy);
            Some((path.metadata().ok()?.modified().ok()?, path))
        })
    }
}

pub(crate) fn read<T>(
    path: &Path,
    decode: impl Fn(&Contents) -> Result<T, Damage>,
) -> Result<T, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST as u64 + 1).read_to_end(&mut bytes))
        .map_err(Error::at(path))?;
    Ok(decode(&Contents::of(&bytes)?)?)
}

/// Makes nothing of a file that is not there.
pub(crate) fn unless_absent<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
