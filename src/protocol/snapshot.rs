//! Where everything that moves is.
//!
//! Replicated changes wait behind any lost spawn, and digging spawns edits all the time. So motion
//! travels apart, where a loss costs one snapshot and no more.

use bevy::{math::I16Vec4, prelude::*};
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::walk::Body;

use super::{Cage, Checked, Clay, Lamp, Listener, Player, Sane, Seat, Stance, Stone, Trip};

pub(crate) const MOST_POSES: usize = 32;

pub(super) fn plugin(app: &mut App) {
    app.replicate_checked::<Transform>(ReplicationMode::Once)
        .replicate_any::<Tag>()
        .add_observer(name(|tag: &Tag| Mover::Other(*tag)))
        .add_host_message::<Snapshot>(Channel::Unreliable)
        .add_observer(name(|player: &Player| Mover::Player(player.seat)))
        .add_observer(name(|stone: &Stone| Mover::Stone(*stone)))
        .add_observer(name(|_: &Listener| Mover::Listener))
        .add_observer(name(|cage: &Cage| Mover::Cage(*cage)));
}

fn name<C: Component>(
    mover: fn(&C) -> Mover,
) -> impl Fn(On<Add, C>, Query<&C>, Commands) -> Result {
    move |add, things, mut commands| {
        let thing = things.get(add.entity)?;
        commands.entity(add.entity).insert(mover(thing));
        Ok(())
    }
}

/// One tick of the host's, as one guest is told it.
#[derive(Message, Clone, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub trip: Trip,
    pub tick: u32,
    pub poses: Vec<(Mover, Pose)>,
    pub own: Option<Receipt>,
}

impl Sane for Snapshot {
    fn is_sane(&self) -> bool {
        let is_sane = |(_, pose): &(Mover, Pose)| pose.is_sane();
        self.poses.len() <= MOST_POSES && self.poses.iter().all(is_sane) && self.own.is_sane()
    }
}

/// Names a thing that moves, the same on every machine. Each such thing is given its own.
#[derive(Component, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mover {
    Player(Seat),
    Stone(Stone),
    Listener,
    Cage(Cage),
    Other(Tag),
}

/// Tells apart the things that there may be any number of.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Tag(pub u16);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Pose {
    at: Vec3,
    rotation: I16Vec4,
    /// For what walks.
    pub stance: Option<Stance>,
}

impl Pose {
    pub fn new(transform: &Transform, stance: Option<Stance>) -> Self {
        Self {
            at: transform.translation,
            rotation: (Vec4::from(transform.rotation) * f32::from(i16::MAX)).as_i16vec4(),
            stance,
        }
    }

    pub(crate) fn transform(&self) -> Transform {
        let rotation = Quat::from_vec4(self.rotation.as_vec4().normalize_or(Vec4::W));
        Transform::from_translation(self.at).with_rotation(rotation)
    }
}

impl Sane for Pose {
    fn is_sane(&self) -> bool {
        self.at.is_sane() && self.stance.is_sane()
    }
}

/// What came of a guest's own commands, for it to check its prediction against.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Receipt {
    /// How many of them the host has dealt with.
    pub commands: u32,
    /// How many edits the cave has had, those of these commands among them.
    pub edits: u32,
    pub state: Predicted,
}

impl Sane for Receipt {
    fn is_sane(&self) -> bool {
        let state = &self.state;
        state.body.is_sane()
            && (0.0..1000.0).contains(&state.clay)
            && state.deck.map(Vec3::splat).is_sane()
    }
}

/// All of a player that their own machine works out ahead of the host.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Predicted {
    pub body: Body,
    /// The height of the cage, if they are in it. It moves by the host's clock, not by theirs.
    pub deck: Option<f32>,
    pub clay: f32,
    pub lamp_lit: bool,
}

impl Predicted {
    pub fn of(body: &Body, clay: &Clay, lamp: &Lamp, cage: &Transform) -> Self {
        Self {
            body: *body,
            deck: Cage::deck_under(cage, body.feet),
            clay: **clay,
            lamp_lit: lamp.lit,
        }
    }

    /// The body, on the deck of a cage that may have moved since.
    pub(crate) fn body_by(&self, cage: &Transform) -> Body {
        let mut body = self.body;
        body.feet.y += self.deck.map_or(0.0, |deck| cage.translation.y - deck);
        body
    }
}
