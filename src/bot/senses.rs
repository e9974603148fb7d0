//! What a bot is told each tick.

use bevy::{ecs::system::SystemParam, prelude::*};
use underhush_acoustics::Ear;
use underhush_cave::{
    Field,
    generate::Layout,
    navigation::Navigation,
    walk::{Body, Obstacle},
    water::Waters,
};

use super::Style;
use crate::{
    protocol::{
        Audible, Banked, CarriedBy, Carrying, Clay, Dead, Heavy, Helpless, Husk, Lamp, Lift,
        Listener, Mainstay, Mood, Motion, Player, Sealed, Slack, Stone, Strain,
    },
    sim::{Cages, Caption, Cave, Hands, Subject, Target, Terrain, Tide, Tuning},
};

/// An ear is traced again once it has moved this far, and this share of the way to a sound.
const EAR_DRIFT: (f32, f32) = (0.75, 0.25);
/// Tracing for a creature's every sound across the whole cave would only slow a playtest.
const CREATURE_EARSHOT: f32 = 30.0;
/// How far off a lamp shows a thing for what it is.
const SIGHT: f32 = 12.0;

pub(super) struct Senses<'a> {
    pub seat: usize,
    pub now: f32,
    pub seconds: f32,
    pub body: &'a Body,
    pub reach: f32,
    pub carrying: bool,
    /// What it carries takes two.
    pub overladen: bool,
    pub clay: f32,
    pub lamp_lit: bool,
    pub helpless: Option<Helpless>,
    /// How hard it is heaving, if it is bound and can work loose.
    pub strain: Option<f32>,
    pub target: Option<Target>,
    pub captions: &'a [Caption],
    pub field: &'a Field,
    pub waters: &'a Waters,
    pub navigation: &'a Navigation,
    pub layout: &'a Layout,
    pub lift: &'a Lift,
    /// The nearest, the one that it came down in, and all of them.
    pub cage: Transform,
    pub entry: Transform,
    pub cages: Vec<Transform>,
    /// How high the flood will stand by the time that a cage could be wound up.
    pub high_water: f32,
    /// Those that are shut.
    pub doors: &'a [Obstacle],
    /// The stones that nobody holds or has banked.
    pub stones: Vec<StoneAt>,
    pub all_banked: bool,
    /// Which pillars these are is for a bot that plays by ear to find out.
    pub mainstays: Vec<Mainstay>,
    /// The rest of the living.
    pub crew: Vec<Crewmate>,
    /// The feet of a husk that is up, and in sight.
    pub husk: Option<Vec3>,
    /// The Listener's, if it is awake and in sight.
    pub listener: Option<Vec3>,
}

impl Senses<'_> {
    pub fn sees(&self, point: Vec3) -> bool {
        sees(self.body, self.field, self.doors, point)
    }

    pub fn heard(&self, subject: Subject) -> Option<Caption> {
        self.captions
            .iter()
            .copied()
            .find(|caption| caption.subject == subject)
    }
}

fn sees(body: &Body, field: &Field, doors: &[Obstacle], point: Vec3) -> bool {
    point.distance(body.eye()) < SIGHT
        && field.sees(body.eye(), point)
        && !doors.iter().any(|door| door.parts(body.eye(), point))
}

#[derive(Clone, Copy)]
pub(super) struct StoneAt {
    pub pocket: u8,
    pub at: Vec3,
    pub sealed: bool,
}

/// How they are is on every player's screen. Where they are is for a bot to use only close by.
#[derive(Clone, Copy)]
pub(super) struct Crewmate {
    pub eye: Vec3,
    pub helpless: Option<Helpless>,
    pub overladen: bool,
}

/// This tick's captions, and the ear that heard them.
#[derive(Component, Default)]
pub(super) struct Hearing {
    pub captions: Vec<Caption>,
    ear: Option<(Vec3, Ear)>,
    /// The rock has changed since, which matters to a stone behind a thinning wall.
    is_stale: bool,
}

pub(super) fn listen(
    style: Res<Style>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    mut bots: Query<(&Player, &Transform, &mut Hearing), Without<Dead>>,
    mut audible: MessageReader<Audible>,
) {
    let noises: Vec<_> = audible.read().collect();
    for (player, eye, mut hearing) in &mut bots {
        let Hearing {
            captions,
            ear,
            is_stale,
        } = &mut *hearing;
        let here = eye.translation;
        captions.clear();
        *is_stale |= terrain.is_changed();

        for noise in noises.iter().filter(|noise| noise.by != Some(player.seat)) {
            let gap = noise.at.distance(here);
            let is_sought = match Subject::of(noise.sound) {
                Some(Subject::Stone(_) | Subject::Pillar { .. }) if *style == Style::ByEar => true,
                Some(Subject::Plea) => true,
                Some(Subject::Listener(Mood::Dormant)) => continue,
                Some(Subject::Footfalls) if gap > CREATURE_EARSHOT / 2.0 => continue,
                Some(subject)
                    if gap < CREATURE_EARSHOT
                        && (subject.is_the_listener() || subject == Subject::Roost) =>
                {
                    false
                }
                _ => continue,
            };
            let drift = if is_sought {
                EAR_DRIFT.0
            } else {
                EAR_DRIFT.0 + EAR_DRIFT.1 * gap
            };
            ear.take_if(|(at, _)| at.distance(here) > drift || *is_stale && is_sought);
            let (_, ear) = ear.get_or_insert_with(|| {
                *is_stale = false;
                (here, Ear::trace(&terrain.acoustics, here))
            });
            captions.extend(Caption::of(noise, ear, &tuning));
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Surroundings<'w, 's> {
    time: Res<'w, Time>,
    tuning: Res<'w, Tuning>,
    terrain: Res<'w, Terrain>,
    cave: Res<'w, Cave>,
    tide: Tide<'w, 's>,
    hands: Hands<'w, 's>,
    lift: Single<'w, 's, &'static Lift>,
    cages: Cages<'w, 's>,
    own: Query<
        'w,
        's,
        (
            &'static Player,
            &'static Motion,
            &'static Clay,
            &'static Lamp,
            &'static Strain,
            Has<Slack>,
        ),
    >,
    living: Query<
        'w,
        's,
        (
            Entity,
            &'static Transform,
            Option<&'static Helpless>,
            Option<&'static Carrying>,
        ),
        (With<Player>, Without<Dead>),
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
    heavy: Query<'w, 's, (), With<Heavy>>,
    mainstays: Query<'w, 's, &'static Mainstay>,
    listeners: Query<'w, 's, (&'static Listener, &'static Transform)>,
    husks: Query<'w, 's, (&'static Husk, &'static Transform)>,
}

impl Surroundings<'_, '_> {
    /// `None` if the player is dead.
    pub fn senses<'a>(&'a self, player: Entity, hearing: &'a Hearing) -> Option<Senses<'a>> {
        let (own, body, clay, lamp, strain, has_slack) = self.own.get(player).ok()?;
        let (_, eye, helpless, carrying) = self.living.get(player).ok()?;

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
        let is_heavy = |carrying: Option<&Carrying>| {
            carrying.is_some_and(|carrying| self.heavy.contains(carrying.stone()))
        };
        let crew = self
            .living
            .iter()
            .filter(|(other, ..)| *other != player)
            .map(|(_, eye, helpless, carrying)| Crewmate {
                eye: eye.translation,
                helpless: helpless.copied(),
                overladen: is_heavy(carrying),
            });
        let risen = self
            .husks
            .iter()
            .filter(|(husk, _)| !matches!(husk, Husk::Slumped | Husk::Dead));

        let awake = self
            .listeners
            .iter()
            .filter(|(listener, _)| listener.mood != Mood::Dormant);
        let is_in_sight = |feet: &Vec3| {
            lamp.lit
                && sees(
                    body,
                    &self.terrain.field,
                    &self.terrain.doors,
                    feet + Vec3::Y,
                )
        };

        Some(Senses {
            seat: own.seat.index(),
            now: self.time.elapsed_secs(),
            seconds: self.time.delta_secs(),
            body,
            reach: self.tuning.player.reach,
            carrying: carrying.is_some(),
            overladen: is_heavy(carrying),
            clay: **clay,
            lamp_lit: lamp.lit,
            helpless: helpless.copied(),
            strain: has_slack.then_some(**strain),
            target: self.hands.target(eye),
            captions: &hearing.captions,
            field: &self.terrain.field,
            waters: &self.terrain.waters,
            navigation: &self.terrain.navigation,
            layout: &self.cave,
            lift: *self.lift,
            cage: self.cages.nearest(body.feet),
            cages: self.cages.all().map(|(_, cage)| cage).collect(),
            entry: self.cages.first(),
            high_water: self.tide.level_in(self.tuning.lift.winding),
            doors: &self.terrain.doors,
            stones,
            all_banked: self.stones.is_empty(),
            mainstays: self.mainstays.iter().copied().collect(),
            crew: crew.collect(),
            listener: awake.map(|(_, pose)| pose.translation).find(is_in_sight),
            husk: risen.map(|(_, pose)| pose.translation).find(is_in_sight),
        })
    }
}
