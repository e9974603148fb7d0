//! Reads and writes the settings file, keeping whatever a person has put in it.

use std::path::Path;

use anyhow::{Result, anyhow};
use toml_edit::{Item, de, ser};

use super::Settings;
use crate::client::document::{open, save};

/// Their values are names, and keep their letter case.
const VERBATIM: [&str; 3] = ["sofa", "name", "microphone"];

impl Settings {
    /// Takes every good value from the file, and returns what was wrong with the others.
    pub fn read(path: &Path) -> (Self, Vec<String>) {
        let mut settings = Self::default();
        let document = match open(path) {
            Ok(document) => document,
            Err(fault) => {
                return (
                    settings,
                    vec![format!("{fault}; using the default settings")],
                );
            }
        };
        let mut faults = Vec::new();
        for (key, item) in document.iter() {
            match with_value(&settings, key, item) {
                Ok(changed) => settings = changed,
                Err(fault) => faults.push(format!("`{key}` is ignored: {fault}")),
            }
        }
        (settings, faults)
    }

    /// Writes the values that differ from `before`. A file that cannot be read is left alone.
    pub fn write(&self, path: &Path, before: &Self) -> Result<()> {
        let (before, after) = (ser::to_document(before)?, ser::to_document(self)?);
        let mut document = open(path)?;
        document.retain(|key, _| {
            !before.contains_key(&key.to_lowercase()) || after.contains_key(&key.to_lowercase())
        });
        for (key, item) in after.iter() {
            if before
                .get(key)
                .is_none_or(|old| old.to_string() != item.to_string())
            {
                let spelled = document
                    .iter()
                    .map(|(key, _)| key)
                    .find(|other| other.eq_ignore_ascii_case(key));
                let key = spelled.unwrap_or(key).to_owned();
                let mut item = item.clone();
                if let (Some(new), Some(old)) = (
                    item.as_value_mut(),
                    document.get(&key).and_then(Item::as_value),
                ) {
                    *new.decor_mut() = old.decor().clone();
                }
                document[&key] = item;
            }
        }

        save(path, &document)
    }
}

fn with_value(settings: &Settings, key: &str, item: &Item) -> Result<Settings> {
    let key = key.to_lowercase();
    let mut document = ser::to_document(settings)?;
    document[&key] = match item.as_str() {
        Some(word) if !VERBATIM.contains(&key.as_str()) => {
            toml_edit::value(word.trim().to_lowercase())
        }
        _ => item.clone(),
    };
    let changed: Settings =
        de::from_document(document).map_err(|error| anyhow!("{}", error.message()))?;
    changed.check().map_err(anyhow::Error::msg)?;
    Ok(changed)
}
