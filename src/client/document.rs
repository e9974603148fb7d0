//! Small TOML files in the data folder.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    path::Path,
};

use anyhow::{Result, anyhow, ensure};
use tempfile::NamedTempFile;
use toml_edit::DocumentMut;

const LARGEST: u64 = 64 << 10;

/// A file that does not exist reads as empty.
pub(super) fn open(path: &Path) -> Result<DocumentMut> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(DocumentMut::new()),
        file => file?,
    };
    let text = io::read_to_string(file.take(LARGEST + 1))?;
    ensure!(
        text.len() as u64 <= LARGEST,
        "it is larger than {} KiB",
        LARGEST >> 10
    );
    text.parse().map_err(|error: toml_edit::TomlError| {
        let before = error
            .span()
            .and_then(|span| text.get(..span.start))
            .unwrap_or_default();
        anyhow!(
            "line {}: {}",
            before.matches('\n').count() + 1,
            error.message()
        )
    })
}

/// Replaces the file whole, or not at all.
pub(super) fn save(path: &Path, document: &DocumentMut) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(document.to_string().as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
