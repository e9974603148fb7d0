//! One save, held by one process: opened with its damaged copies set aside, and replaced whole.

use std::{
    fmt,
    fs::{self, File, TryLockError},
    path::PathBuf,
};

use crate::{
    Contents, Damage, Error, Folder, Name, Section,
    folder::{self, COPIES, CURRENT, PREVIOUS, unless_absent},
    format,
};

const DRAFT: &str = "draft";
const LOCK: &str = "lock";

/// The right to write a save. Only opening it gives that, so no unread file is ever replaced.
pub struct Slot {
    folder: Folder,
    name: Name,
    /// The system lets go of it however the process ends.
    _lock: File,
}

pub struct Opened<T> {
    pub slot: Slot,
    /// From the newest whole copy, if there is one.
    pub save: Option<T>,
    pub set_aside: Vec<SetAside>,
}

/// A damaged copy, and where it now is. Nothing writes there again.
#[derive(Debug)]
pub struct SetAside {
    pub path: PathBuf,
    pub damage: Damage,
}

impl fmt::Display for SetAside {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (damage, path) = (&self.damage, self.path.display());
        write!(out, "a damaged copy ({damage}) is set aside as {path}")
    }
}

impl Folder {
    /// Takes the save of this name, which need not exist, and reads it with `decode`.
    ///
    /// # Errors
    /// If it is in use, from a newer version, or cannot be read.
    pub fn open<T>(
        &self,
        name: &Name,
        decode: impl Fn(&Contents) -> Result<T, Damage>,
    ) -> Result<Opened<T>, Error> {
        let slot = self.claim(name)?;
        let (mut save, mut set_aside) = (None, Vec::new());
        for copy in COPIES {
            match unless_absent(folder::read(&slot.file(copy), &decode)) {
                Ok(None) => {}
                Ok(whole) => {
                    save = whole;
                    break;
                }
                Err(Error::Damaged(damage)) => set_aside.push(slot.set_aside(copy, damage)?),
                Err(error) => return Err(error),
            }
        }
        Ok(Opened {
            slot,
            save,
            set_aside,
        })
    }

    /// Removes a save and its last good copy. What was set aside stays.
    ///
    /// # Errors
    /// If it is in use, or a file cannot be removed.
    pub fn delete(&self, name: &Name) -> Result<(), Error> {
        let slot = self.claim(name)?;
        for path in [DRAFT, PREVIOUS, CURRENT, LOCK].map(|part| slot.file(part)) {
            unless_absent(fs::remove_file(&path).map_err(Error::at(&path)))?;
        }
        Ok(())
    }

    fn claim(&self, name: &Name) -> Result<Slot, Error> {
        fs::create_dir_all(&self.0).map_err(Error::at(&self.0))?;
        let path = self.file(name, LOCK);
        let lock = File::create(&path).map_err(Error::at(&path))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::InUse,
            TryLockError::Error(cause) => Error::Io { path, cause },
        })?;
        Ok(Slot {
            folder: self.clone(),
            name: name.clone(),
            _lock: lock,
        })
    }
}

impl Slot {
    /// Replaces the save, and keeps the copy before it.
    ///
    /// # Errors
    /// If the disk is full, or refuses. The newest copy is then as it was.
    pub fn write(&mut self, sections: &[&Section]) -> Result<(), Error> {
        let (draft, current) = (self.file(DRAFT), self.file(CURRENT));
        let drafted = File::create(&draft).and_then(|mut file| {
            format::write(&mut file, sections)?;
            file.sync_all()
        });
        if let Err(cause) = drafted {
            // It gives its room back, and the first failure is the one to report.
            fs::remove_file(&draft).ok();
            return Err(Error::at(current)(cause));
        }
        unless_absent(fs::rename(&current, self.file(PREVIOUS)).map_err(Error::at(&current)))?;
        fs::rename(draft, &current).map_err(Error::at(current))
    }

    fn file(&self, extension: &str) -> PathBuf {
        self.folder.file(&self.name, extension)
    }

    fn set_aside(&self, copy: &str, damage: Damage) -> Result<SetAside, Error> {
        let mut paths = (1u32..).map(|number| self.file(&format!("damaged-{number}")));
        let path = paths.find(|path| !path.exists());
        let path = path.expect("no folder holds a file for every number");
        fs::rename(self.file(copy), &path).map_err(Error::at(&path))?;
        Ok(SetAside { path, damage })
    }
}
