//! Saves: a campaign, and the descent that it is in the middle of.

mod autosave;
mod copy;
mod scribe;
mod sections;

use std::ops::Range;

use bevy::prelude::*;
use underhush_save::{Entry, Error, Folder, Name, Opened, SetAside};

pub(crate) use self::autosave::SaveFault;
use self::{autosave::Autosave, scribe::Scribe};
pub use self::{
    autosave::{close, plugin},
    sections::Summary,
};
use crate::{protocol::Campaign, sim::Suspended};

/// Where saves are kept.
#[derive(Resource, Clone, Deref)]
pub struct Saves(Folder);

/// Why a save cannot be played.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the save \"{0}\" cannot be opened: {1}")]
    Unreadable(Name, Error),
    #[error("the save \"{0}\" has no whole copy: {all}", all = list(.1))]
    Ruined(Name, Vec<SetAside>),
}

fn list(set_aside: &[SetAside]) -> String {
    let each: Vec<_> = set_aside.iter().map(ToString::to_string).collect();
    each.join("; ")
}

impl Saves {
    pub fn within(data_dir: &std::path::Path) -> Self {
        Self(Folder::at(data_dir.join("saves")))
    }

    /// The `most` newest, newest first.
    pub fn newest(&self, most: usize) -> Vec<Entry<Summary>> {
        self.at_places(0..most)
    }

    pub(crate) fn at_places(&self, places: Range<usize>) -> Vec<Entry<Summary>> {
        self.list(places, Summary::read)
    }
}

/// Opens a save or makes it, and keeps it up to date until [`close`].
///
/// Its descent, if it has one, is left [`Suspended`].
pub fn open(world: &mut World, name: &Name) -> Result<(), Refusal> {
    let Opened {
        slot,
        save,
        set_aside,
    } = (world.resource::<Saves>().0)
        .open(name, |contents| sections::read(contents, world.resource()))
        .map_err(|cause| Refusal::Unreadable(name.clone(), cause))?;
    match save {
        None if !set_aside.is_empty() => return Err(Refusal::Ruined(name.clone(), set_aside)),
        None => {}
        Some((campaign, diggings, still)) => {
            world.insert_resource(Campaign {
                is_copy: false,
                ..campaign
            });
            world.insert_resource(diggings);
            if let Some(still) = still {
                world.insert_resource(Suspended(still));
            }
        }
    }
    if !set_aside.is_empty() {
        let all = list(&set_aside);
        world.write_message(SaveFault(format!(
            "The save \"{name}\" goes on from its last good copy: {all}"
        )));
    }
    world.insert_resource(Autosave::new(name.clone(), Scribe::start(slot)));
    Ok(())
}

/// The name of the save that is being kept.
pub(crate) fn kept(world: &World) -> Option<&Name> {
    world.get_resource().map(Autosave::name)
}
