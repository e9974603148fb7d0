//! What a bot is told each tick.

use bevy::{ecs::system::SystemParam, prelude::*};

use underhush_acoustics::Ear;
use underhush_cave::{Field, generate::Layout, navigation::Navigation, walk::Body};

use crate::{
    protocol::{Audible, Banked, CarriedBy, Carrying, Clay, Dead, Lift, Motion, Sealed, Stone},
    sim::{Caption, Cave, Hands, Subject, Target, Terrain, Tuning},
};

/// An ear is traced again once it has moved this far, or the rock has changed.
const EAR_DRIFT: f32 = 0.75;
/// Tracing for the Listener's every footfall across the whole cave would only slow a playtest.
const LISTENER_EARSHOT: f32 = 30.0;

pub(super) struct Senses<'a> {
    pub now: f32,
    pub seconds: f32,
    pub body: &'a Body,
    pub reach: f32,
    pub carrying: bool,
    pub clay: f32,
    pub target: Option<Target>,
    pub captions: &'a [Caption],
    pub field: &'a Field,
    pub navigation: &'a Navigation,
    pub layout: &'a Layout,
    pub lift: &'a Lift,
    pub cage: &'a Transform,
    /// The stones that nobody holds or has banked.
    pub stones: Vec<StoneAt>,
    pub all_banked: bool,
}

#[derive(Clone, Copy)]
pub(super) struct StoneAt {
    pub pocket: u8,
    pub at: Vec3,
    pub sealed: bool,
}

/// This tick's captions, and the ear that heard them.
#[derive(Component, Default)]
pub(super) struct Hearing {
    captions: Vec<Caption>,
    ear: Option<(Vec3, Ear)>,
}

pub(super) fn listen(
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    mut bots: Query<(&Transform, &mut Hearing)>,
    mut audible: MessageReader<Audible>,
) {
    let noises: Vec<_> = audible.read().collect();
    for (eye, mut hearing) in &mut bots {
        let Hearing { captions, ear } = &mut *hearing;
        let here = eye.translation;
        captions.clear();
        ear.take_if(|(at, _)| terrain.is_changed() || at.distance(here) > EAR_DRIFT);

        for noise in &noises {
            let heeded = match Subject::of(noise.sound) {
                Some(Subject::Stone(_)) => true,
                Some(Subject::Footfalls | Subject::Listener(_)) => {
                    noise.at.distance(here) < LISTENER_EARSHOT
                }
                Some(Subject::Bell) | None => false,
            };
            if heeded {
                let (_, ear) =
                    ear.get_or_insert_with(|| (here, Ear::trace(&terrain.acoustics, here)));
                captions.extend(Caption::of(noise, ear, &tuning));
            }
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Surroundings<'w, 's> {
    time: Res<'w, Time>,
    tuning: Res<'w, Tuning>,
    terrain: Res<'w, Terrain>,
    cave: Res<'w, Cave>,
    hands: Hands<'w, 's>,
    lifts: Query<'w, 's, (&'static Lift, &'static Transform)>,
    players: Query<
        'w,
        's,
        (
            &'static Motion,
            &'static Transform,
            &'static Clay,
            Has<Carrying>,
        ),
        Without<Dead>,
    >,
    stones: Query<
        'w,
        's,
        (
            &'static Stone,
            &'static Transform,
            Has<Sealed>,
            Has<CarriedBy>,
        ),
        Without<Banked>,
    >,
}

impl Surroundings<'_, '_> {
    /// `None` if the player is dead.
    pub fn senses<'a>(&'a self, player: Entity, hearing: &'a Hearing) -> Option<Senses<'a>> {
        let (body, eye, clay, carrying) = self.players.get(player).ok()?;
        let (lift, cage) = self.lifts.single().ok()?;
        let mut stones: Vec<_> = self
            .stones
            .iter()
            .filter(|&(.., carried)| !carried)
            .map(|(stone, transform, sealed, _)| StoneAt {
                pocket: stone.pocket,
                at: transform.translation,
                sealed,
            })
            .collect();
        stones.sort_by_key(|stone| stone.pocket);

        Some(Senses {
            now: self.time.elapsed_secs(),
            seconds: self.time.delta_secs(),
            body,
            reach: self.tuning.player.reach,
            carrying,
            clay: **clay,
            target: self.hands.target(eye),
            captions: &hearing.captions,
            field: &self.terrain.field,
            navigation: &self.terrain.navigation,
            layout: &self.cave,
            lift,
            cage,
            stones,
            all_banked: self.stones.is_empty(),
        })
    }
}
