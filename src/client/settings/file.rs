//! Reads and writes the settings file, keeping whatever a person has put in it.

use std::path::Path;

use anyhow::{Result, anyhow};
use toml_edit::{Item, TableLike, de, ser};

use super::Settings;
use crate::client::document::{open, save};

/// Their values are names, and keep their letter case.
const VERBATIM: [&str; 4] = ["sofa", "name", "microphone", "speaker"];
const TABLES: [&str; 2] = ["keys", "buttons"];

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
        let mut take =
            |table: Option<&str>, key: &str, item| match with_value(&settings, table, key, item) {
                Ok(changed) => settings = changed,
                Err(fault) => {
                    let place = table.map_or_else(String::new, |table| format!(" under [{table}]"));
                    faults.push(format!("`{key}`{place} is ignored: {fault}"));
                }
            };
        for (key, item) in document.iter() {
            let known = TABLES
                .into_iter()
                .find(|table| table.eq_ignore_ascii_case(key));
            match item.as_table_like().filter(|_| known.is_some()) {
                Some(table) => table.iter().for_each(|(key, item)| take(known, key, item)),
                None => take(None, key, item),
            }
        }
        (settings, faults)
    }

    /// Writes the values that differ from `before`. A file that cannot be read is left alone.
    pub fn write(&self, path: &Path, before: &Self) -> Result<()> {
        let (before, after) = (ser::to_document(before)?, ser::to_document(self)?);
        let mut document = open(path)?;
        amend(document.as_table_mut(), before.as_table(), after.as_table());
        save(path, &document)
    }
}

fn amend(file: &mut dyn TableLike, before: &dyn TableLike, after: &dyn TableLike) {
    let spelled = |file: &dyn TableLike, key: &str| {
        let mut keys = file.iter().map(|(key, _)| key);
        keys.find(|other| other.eq_ignore_ascii_case(key))
            .unwrap_or(key)
            .to_owned()
    };
    for (key, _) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
        file.remove(&spelled(file, key));
    }
    for (key, new) in after.iter() {
        let old = before.get(key);
        if old.is_some_and(|old| old.to_string() == new.to_string()) {
            continue;
        }
        let kept = file.entry(&spelled(file, key)).or_insert(Item::None);
        if let Some((old, new)) = old.and_then(Item::as_table_like).zip(new.as_table_like()) {
            if !kept.is_table_like() {
                *kept = toml_edit::table();
            }
            if let Some(table) = kept.as_table_like_mut() {
                amend(table, old, new);
            }
        } else {
            let mut new = new.clone();
            if let Some((new, old)) = new.as_value_mut().zip(kept.as_value()) {
                *new.decor_mut() = old.decor().clone();
            }
            *kept = new;
        }
    }
}

fn with_value(
    settings: &Settings,
    table: Option<&str>,
    key: &str,
    item: &Item,
) -> Result<Settings> {
    let key = key.to_lowercase();
    let mut document = ser::to_document(settings)?;
    let value = match table {
        Some(table) => &mut document[table][&key],
        None => &mut document[&key],
    };
    *value = match item.as_str() {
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
