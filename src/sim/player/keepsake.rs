//! What someone finds again when they come back, after dropping out or from a save.

use std::collections::VecDeque;

use bevy::{ecs::query::QueryData, prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    Mauled, Overpower, Wound,
    air::Airless,
    health::{Rallied, Shaken},
    lungs::Held,
};
use crate::protocol::{
    Cage, Carrying, Clay, Dead, Health, Helpless, Kit, Lamp, Loot, Motion, Ore, Stone, Token, Trip,
};

const MOST_ABSENT: usize = 256;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Trip, Absent>();
    // A save has only `&World`, which cannot ask for components that nobody has had yet.
    app.world_mut().query::<Belongings>();
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Keepsake {
    /// `None` for the person at the host's machine.
    owner: Option<Token>,
    /// `None` in the cage, which may have moved by then.
    pub(super) body: Option<Motion>,
    health: Health,
    clay: Clay,
    kit: Kit,
    relics: Loot,
    ore: Ore,
    lamp_lit: bool,
    mauled: bool,
    rallied: bool,
    airless: Option<u16>,
    breath_held: f32,
    helpless: Option<Helpless>,
    /// An echo who opened a save before their friends had joined would lose it at once, so a save
    /// brings echoes back.
    #[serde(skip)]
    dead: Option<Dead>,
    /// Only a save fills this in. Someone who drops out lets go of theirs.
    pub(super) stone: Option<Stone>,
}

/// On the [`Trip`] entity, those who have been in it and are not now. The latest to go is last.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Absent(VecDeque<Keepsake>);

impl Absent {
    pub fn put_by(&mut self, keepsake: Keepsake) {
        if self.0.len() == MOST_ABSENT {
            self.0.pop_front();
        }
        self.0.push_back(keepsake);
    }

    pub fn take(&mut self, owner: Option<Token>) -> Option<Keepsake> {
        let index = self.0.iter().position(|kept| kept.owner == owner)?;
        self.0.remove(index)
    }

    /// As it would be if the whole crew left now, with their stones in their hands.
    pub(in crate::sim) fn with_the_present(&self, world: &World) -> Self {
        let mut all = self.clone();
        let (Some(mut crew), Some(mut cages)) = (
            world.try_query::<(Belongings, EntityRef)>(),
            world.try_query_filtered::<&Transform, With<Cage>>(),
        ) else {
            return all;
        };
        for (belongings, player) in crew.iter(world) {
            let feet = belongings.body.feet;
            let is_caged = cages.iter(world).any(|cage| Cage::holds(cage, feet));
            let stone = player.get::<Carrying>();
            all.put_by(Keepsake {
                stone: stone.and_then(|held| world.get(held.stone()).copied()),
                ..belongings.keepsake(is_caged)
            });
        }
        for echo in all.0.iter_mut().filter(|kept| kept.dead.is_some()) {
            echo.body = None;
        }
        all
    }
}

#[derive(QueryData)]
pub(crate) struct Belongings {
    owner: Option<&'static Token>,
    pub body: &'static Motion,
    health: &'static Health,
    clay: &'static Clay,
    kit: &'static Kit,
    relics: &'static Loot,
    ore: &'static Ore,
    lamp: &'static Lamp,
    mauled: Has<Mauled>,
    rallied: Has<Rallied>,
    airless: Option<&'static Airless>,
    held: &'static Held,
    helpless: Option<&'static Helpless>,
    dead: Option<&'static Dead>,
}

impl BelongingsItem<'_, '_> {
    pub fn keepsake(&self, is_caged: bool) -> Keepsake {
        Keepsake {
            owner: self.owner.copied(),
            body: (!is_caged).then_some(*self.body),
            health: *self.health,
            clay: *self.clay,
            kit: *self.kit,
            relics: *self.relics,
            ore: *self.ore,
            lamp_lit: self.lamp.lit,
            mauled: self.mauled,
            rallied: self.rallied,
            airless: self.airless.map(|airless| airless.0),
            breath_held: self.held.seconds,
            helpless: self.helpless.copied(),
            dead: self.dead.copied(),
            stone: None,
        }
    }
}

impl Keepsake {
    pub(super) fn give_back(self, player: Entity, commands: &mut Commands) {
        let lamp = Lamp { lit: self.lamp_lit };
        let mut entity = commands.entity(player);
        entity
            .insert((
                self.health,
                self.clay,
                self.kit,
                self.relics,
                self.ore,
                lamp,
            ))
            .insert(Held {
                seconds: self.breath_held,
                ..default()
            })
            .insert_if(Mauled, || self.mauled);
        match self.dead {
            Some(dead) => entity.insert(dead),
            None => entity.insert(Shaken::default()),
        };
        // Leaving is no way out of a plight.
        match self.helpless {
            Some(Helpless::Down) => commands.trigger(Wound {
                player,
                harm: 1.0,
                cause: Dead::Wounded,
            }),
            Some(how @ Helpless::Bound) => commands.trigger(Overpower { player, how }),
            Some(Helpless::Dragged) | None => {}
        }
        // Only now, so that someone who was getting up when they left still does.
        let mut entity = commands.entity(player);
        entity.insert_if(Rallied, || self.rallied);
        if let Some(seconds) = self.airless {
            entity.insert(Airless(seconds));
        }
    }
}
