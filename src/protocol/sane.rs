//! A guest takes nothing from a host on trust: each value is checked as it is decoded.

use bevy::{ecs::error::Result, platform::collections::HashMap, prelude::*};
use bevy_replicon::{
    bytes::Bytes,
    postcard_utils,
    prelude::*,
    shared::{
        message::{ctx::ClientReceiveCtx, server_message},
        replication::{
            registry::{FnsId, receive_fns::MutWrite},
            rules::ReplicationRules,
        },
    },
};
use serde::{Serialize, de::DeserializeOwned};

/// Farther from the origin than any part of any cave, or of the land.
const FARTHEST: f32 = 2.0 * underhush_land::Land::REACH;

pub(super) trait Sane {
    /// Whether an honest host could have sent it.
    fn is_sane(&self) -> bool;
}

impl Sane for Vec3 {
    fn is_sane(&self) -> bool {
        self.length() < FARTHEST
    }
}

impl Sane for Transform {
    fn is_sane(&self) -> bool {
        self.translation.is_sane() && self.rotation.is_normalized() && self.scale == Vec3::ONE
    }
}

impl<T: Sane> Sane for Option<T> {
    fn is_sane(&self) -> bool {
        self.as_ref().is_none_or(T::is_sane)
    }
}

/// Left in the global [`ReplicationStorage`] once a value has been refused, with that value's name.
pub(crate) struct Nonsense(pub ShortName<'static>);

/// For each replicated component, by its number on the wire: reads one, and refuses a bad one.
#[derive(Resource, Default, Deref)]
pub(crate) struct Inspectors(HashMap<FnsId, Inspector>);

type Inspector = fn(&mut Bytes) -> Result<(), Nonsense>;

pub(super) trait Checked {
    fn replicate_checked<C>(&mut self, mode: ReplicationMode) -> &mut Self
    where
        C: Component<Mutability: MutWrite<C>> + Sane + Serialize + DeserializeOwned;

    /// For a component of which every value that decodes is harmless.
    fn replicate_any<C>(&mut self) -> &mut Self
    where
        C: Component<Mutability: MutWrite<C>> + Serialize + DeserializeOwned;

    /// The message names no entity, so it need not wait for replication. For that same reason it
    /// reaches strangers too, if it is sent to all.
    fn add_host_message<M>(&mut self, channel: Channel) -> &mut Self
    where
        M: Message + Sane + Serialize + DeserializeOwned;
}

impl Checked for App {
    fn replicate_checked<C>(&mut self, mode: ReplicationMode) -> &mut Self
    where
        C: Component<Mutability: MutWrite<C>> + Sane + Serialize + DeserializeOwned,
    {
        replicate::<C>(self, mode, |bytes| inspect(bytes, C::is_sane))
    }

    fn replicate_any<C>(&mut self) -> &mut Self
    where
        C: Component<Mutability: MutWrite<C>> + Serialize + DeserializeOwned,
    {
        replicate::<C>(self, ReplicationMode::OnChange, |bytes| {
            inspect(bytes, |_: &C| true)
        })
    }

    fn add_host_message<M>(&mut self, channel: Channel) -> &mut Self
    where
        M: Message + Sane + Serialize + DeserializeOwned,
    {
        let decode = |ctx: &mut ClientReceiveCtx, bytes: &mut Bytes| {
            let decoded = server_message::default_deserialize::<M>(ctx, bytes);
            vet(decoded, ctx.storage)
        };
        self.add_server_message_with(channel, server_message::default_serialize, decode)
            .make_message_independent::<M>()
    }
}

fn replicate<C>(app: &mut App, mode: ReplicationMode, inspector: Inspector) -> &mut App
where
    C: Component<Mutability: MutWrite<C>> + Serialize + DeserializeOwned,
{
    let world = app
        .replicate_with((RuleFns::<C>::default(), mode))
        .world_mut();
    let id = world.register_component::<C>();
    let rules = world.resource::<ReplicationRules>().iter();
    let number = rules
        .flat_map(|rule| &rule.components)
        .find_map(|component| (component.id == id).then_some(component.fns_id))
        .expect("its rule has just been added");
    let mut inspectors = world.get_resource_or_init::<Inspectors>();
    inspectors.0.insert(number, inspector);
    app
}

fn inspect<C: DeserializeOwned>(
    bytes: &mut Bytes,
    is_sane: fn(&C) -> bool,
) -> Result<(), Nonsense> {
    match postcard_utils::from_buf(bytes) {
        Ok(value) if is_sane(&value) => Ok(()),
        _ => Err(Nonsense(ShortName::of::<C>())),
    }
}

fn vet<T: Sane>(decoded: Result<T>, storage: &mut ReplicationStorage) -> Result<T> {
    decoded.ok().filter(T::is_sane).ok_or_else(|| {
        storage.global.insert(Nonsense(ShortName::of::<T>()));
        "no honest host would send it".into()
    })
}
