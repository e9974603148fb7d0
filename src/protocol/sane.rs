//! A guest takes nothing from a host on trust: each value is checked as it is decoded.

use bevy::{ecs::error::Result, prelude::*};
use bevy_replicon::{
    bytes::Bytes,
    prelude::*,
    shared::{
        message::{ctx::ClientReceiveCtx, server_message},
        replication::registry::{ctx::WriteCtx, receive_fns::MutWrite, rule_fns},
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

pub(super) trait Checked {
    fn replicate_checked<C>(&mut self, mode: ReplicationMode) -> &mut Self
    where
        C: Component<Mutability: MutWrite<C>> + Sane + Serialize + DeserializeOwned;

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
        let decode = |ctx: &mut WriteCtx, bytes: &mut Bytes| {
            vet(rule_fns::default_deserialize::<C>(ctx, bytes), ctx.storage)
        };
        self.replicate_with((RuleFns::new(rule_fns::default_serialize, decode), mode))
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

fn vet<T: Sane>(decoded: Result<T>, storage: &mut ReplicationStorage) -> Result<T> {
    decoded.ok().filter(T::is_sane).ok_or_else(|| {
        storage.global.insert(Nonsense(ShortName::of::<T>()));
        "no honest host would send it".into()
    })
}
