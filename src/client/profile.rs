//! What a player keeps from one launch to the next, apart from settings: `profile.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use toml_edit::{de, ser};

use super::{Options, document, notice::Notice};
use crate::protocol::{Audible, Sound};

const VERSION: i64 = 1;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreStartup, load)
        .add_systems(Update, count_stones)
        .add_systems(Last, save.run_if(resource_changed::<Profile>));
}

#[derive(Resource, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Profile {
    version: i64,
    /// By this a host knows the player when they come back.
    pub secret: String,
    /// By any crew, while the player was in it.
    pub stones_banked: u64,
    /// They have been through the first run's checks, and been offered the tutorial.
    #[serde(default)]
    pub is_welcomed: bool,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            version: VERSION,
            secret: format!("{:032x}", rand::random::<u128>()),
            stones_banked: 0,
            is_welcomed: false,
        }
    }
}

impl Profile {
    /// With no file, a new player's.
    pub fn read(path: &Path) -> Result<Self> {
        let document = document::open(path)?;
        if document.is_empty() {
            return Ok(default());
        }
        let version = document
            .get("version")
            .and_then(|version| version.as_integer());
        ensure!(
            version <= Some(VERSION),
            "it is from a newer version of the game"
        );
        de::from_document(document).map_err(|error| anyhow!("{}", error.message()))
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        document::save(path, &ser::to_document(self)?)
    }
}

/// Absent if the file could not be read, so that it is never written over.
#[derive(Resource)]
struct KeptAt(PathBuf);

fn load(options: Res<Options>, mut notices: MessageWriter<Notice>, mut commands: Commands) {
    let path = options.data_dir.join("profile.toml");
    match Profile::read(&path) {
        Ok(profile) => {
            commands.insert_resource(profile);
            commands.insert_resource(KeptAt(path));
        }
        Err(fault) => {
            commands.init_resource::<Profile>();
            notices.write(Notice::new(format!(
                "{}: {fault}; it is left as it is, and banked stones are not being kept",
                path.display()
            )));
        }
    }
}

// By the sound, since a joiner is also told of stones that were banked before they came.
fn count_stones(mut audible: MessageReader<Audible>, mut profile: ResMut<Profile>) {
    for _ in audible.read().filter(|noise| noise.sound == Sound::Bank) {
        profile.stones_banked += 1;
    }
}

fn save(profile: Res<Profile>, path: If<Res<KeptAt>>, mut notices: MessageWriter<Notice>) {
    let KeptAt(path) = &**path;
    if let Err(fault) = profile.write(path) {
        notices.write(Notice::new(format!(
            "{} was not saved: {fault}",
            path.display()
        )));
    }
}
