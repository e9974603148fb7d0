//! Writing a file so that a failure leaves the old one intact.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::Path,
    process,
    sync::atomic::{AtomicU32, Ordering},
};

use super::Fault;

const BUFFER_BYTES: usize = 1 << 20;

/// Has `write` fill a draft beside `path`, and then renames the draft over it.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    static DRAFTS: AtomicU32 = AtomicU32::new(0);

    let fill = |file: File| {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, file);
        write(&mut out)?;
        Ok(out.flush()?)
    };
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device must be written to, never replaced.
        return fill(File::create(path)?);
    }
    // A link keeps pointing where it did.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
    let draft = target.with_file_name(format!(".underhush-{}-{number}.part", process::id()));
    let written = fill(File::create(&draft)?).and_then(|()| {
        if let Some(old) = old {
            fs::set_permissions(&draft, old.permissions())?;
        }
        Ok(fs::rename(&draft, &target)?)
    });
    if written.is_err() {
        // The first failure is the one to report.
        fs::remove_file(&draft).ok();
    }
    written
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_halfway_leaves_the_old_file_and_no_draft() {
        let folder = std::env::temp_dir().join(format!("underhush-replace-{}", process::id()));
        fs::create_dir_all(&folder).unwrap();
        let path = folder.join("cave.glb");
        fs::write(&path, "old").unwrap();
        let written = replace(&path, |out| {
            out.write_all(&vec![0; 2 * BUFFER_BYTES])?;
            Err(Fault::Io(std::io::ErrorKind::StorageFull.into()))
        });
        assert!(written.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        fs::remove_dir_all(folder).unwrap();
    }
}
