//! What a save keeps of each thing in the cave, as text. Each feature names its own components.

use std::collections::BTreeMap;

use bevy::prelude::*;
use ron::value::RawValue;
use serde::{Serialize, de::DeserializeOwned};

use crate::protocol::{Motion, Tag};

pub(super) fn plugin(app: &mut App) {
    // First, so that they are there for whatever observes the rest being restored.
    app.init_resource::<Keepers>()
        .keep::<Transform>("pose")
        .keep::<Tag>("tag")
        .keep::<Motion>("motion");
}

pub(super) trait Keep {
    /// `name` is part of the save format, and so are the names within `C`.
    fn keep<C>(&mut self, name: &'static str) -> &mut Self
    where
        C: Component + Clone + Serialize + DeserializeOwned,
    {
        let restore = |kept: C, thing: &mut EntityWorldMut| _ = thing.insert(kept);
        self.keep_as(name, |thing| thing.get::<C>().cloned(), restore)
    }

    /// For what is saved as something other than a component.
    fn keep_as<T: Serialize + DeserializeOwned + Send + Sync + 'static>(
        &mut self,
        name: &'static str,
        copy: fn(EntityRef) -> Option<T>,
        restore: fn(T, &mut EntityWorldMut),
    ) -> &mut Self;
}

impl Keep for App {
    fn keep_as<T: Serialize + DeserializeOwned + Send + Sync + 'static>(
        &mut self,
        name: &'static str,
        copy: fn(EntityRef) -> Option<T>,
        restore: fn(T, &mut EntityWorldMut),
    ) -> &mut Self {
        let keeper = Box::new(KeeperOf { copy, restore });
        let mut keepers = self.world_mut().resource_mut::<Keepers>();
        keepers.0.push((name, keeper));
        self
    }
}

/// In the order that their parts are restored.
#[derive(Resource, Default)]
pub(crate) struct Keepers(Vec<(&'static str, Box<dyn Keeper>)>);

/// A thing's parts by name, as they are stored.
pub(crate) type Written = BTreeMap<String, Box<RawValue>>;

/// A thing's parts, copied out of the world so that another thread can write them.
pub(crate) struct Copied(Vec<(&'static str, Write)>);

/// A thing's parts, read and ready to be put on an entity.
pub struct Restorable(Vec<Restore>);

type Write = Box<dyn FnOnce() -> ron::Result<Box<RawValue>> + Send>;
type Restore = Box<dyn FnOnce(&mut EntityWorldMut) + Send + Sync>;

impl Keepers {
    pub(super) fn copy(&self, thing: EntityRef) -> Copied {
        let parts = self.0.iter();
        Copied(
            parts
                .filter_map(|(name, keeper)| Some((*name, keeper.copy(thing)?)))
                .collect(),
        )
    }

    pub fn read(&self, written: &Written) -> Result<Restorable, String> {
        let is_known = |name: &&String| self.0.iter().any(|(known, _)| known == name);
        if let Some(name) = written.keys().find(|name| !is_known(name)) {
            return Err(format!("nothing is known as {name:?}"));
        }
        let parts = self.0.iter().filter_map(|(name, keeper)| {
            let part = keeper.read(written.get(*name)?);
            Some(part.map_err(|cause| format!("{name}: {cause}")))
        });
        parts.collect::<Result<_, _>>().map(Restorable)
    }
}

impl Copied {
    pub fn write(self) -> ron::Result<Written> {
        let parts = self.0.into_iter();
        parts
            .map(|(name, write)| Ok((name.into(), write()?)))
            .collect()
    }
}

impl EntityCommand for Restorable {
    type Out = ();

    fn apply(self, mut thing: EntityWorldMut) {
        for restore in self.0 {
            restore(&mut thing);
        }
    }
}

trait Keeper: Send + Sync {
    fn copy(&self, thing: EntityRef) -> Option<Write>;
    fn read(&self, text: &RawValue) -> ron::error::SpannedResult<Restore>;
}

struct KeeperOf<T> {
    copy: fn(EntityRef) -> Option<T>,
    restore: fn(T, &mut EntityWorldMut),
}

impl<T: Serialize + DeserializeOwned + Send + Sync + 'static> Keeper for KeeperOf<T> {
    fn copy(&self, thing: EntityRef) -> Option<Write> {
        let part = (self.copy)(thing)?;
        Some(Box::new(move || RawValue::from_rust(&part)))
    }

    fn read(&self, text: &RawValue) -> ron::error::SpannedResult<Restore> {
        let (part, restore) = (text.into_rust()?, self.restore);
        Ok(Box::new(move |thing| restore(part, thing)))
    }
}
