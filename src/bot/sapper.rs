//! The work of the nest: sound each pillar, dig those that bear thin, and call the Listener under.

use bevy::{math::FloatOrd, prelude::*};
use underhush_cave::generate::Pillar;

use super::{Orders, legs::Legs, search::Search, senses::Senses};
use crate::{
    protocol::{Act, Soundness},
    sim::Subject,
};

/// It works from this far off a pillar's face, and digs at this height.
const ARMS_LENGTH: f32 = 1.1;
const WAIST: f32 = 1.5;
/// After a call it waits this far from the pillar, for this long.
const CLEAR: f32 = Pillar::REACH + 5.0;
const WAITING_SECONDS: f32 = 14.0;
/// It asks for a call for this long. One that caution holds back is not worth more.
const CALLING_SECONDS: f32 = 0.2;

#[derive(Default)]
pub(super) struct Sapper {
    /// The pillars that it has sounded, and whether each bears.
    sounded: Vec<(usize, bool)>,
    /// The pillar that it is at work on, and where it stands to do so.
    work: Option<(usize, Vec3)>,
    /// Where it waits after a call, and when it made that.
    ambush: Option<(Vec3, f32)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Dig,
    Sound,
    Lure,
}

impl Sapper {
    /// Whether there is any such work left. With a `search`, it knows only what it has found out.
    pub fn go_on(
        &mut self,
        legs: &mut Legs,
        search: Option<&mut Search>,
        senses: &Senses,
        orders: &mut Orders,
    ) -> bool {
        if senses.mainstays.iter().all(|stay| stay.has_fallen()) {
            return false;
        }
        let by_ear = search.is_some();
        self.listen(senses);
        let sounded = &self.sounded;
        self.work
            .take_if(|(number, _)| task(*number, sounded, by_ear, senses).is_none());
        let known = |place| search.as_ref().is_none_or(|search| search.knows(place));
        if self.work.is_none() {
            (self.work, self.ambush) = (self.choose(by_ear, known, senses), None);
        }
        let Some((number, stand)) = self.work else {
            if let Some(search) = search {
                search.roam(legs, senses, orders);
            }
            return true;
        };

        let (pillar, feet) = (&senses.layout.pillars[number], senses.body.feet);
        if let Some((spot, called)) = self.ambush {
            if senses.now < called + CALLING_SECONDS {
                orders.act = Some(Act::Call);
            } else if senses.now < called + WAITING_SECONDS {
                legs.walk(spot, known, senses, orders);
            } else {
                self.work = None;
            }
            return true;
        }
        let is_at_hand = feet.xz().distance(pillar.foot.xz()) < pillar.radius + ARMS_LENGTH + 0.3;
        if !is_at_hand {
            if legs.walk(stand, known, senses, orders) {
                legs.tunnel(pillar.foot, senses, orders);
            }
            return true;
        }
        match task(number, &self.sounded, by_ear, senses) {
            Some(Task::Sound) => {
                orders.look_at(senses, pillar.foot + Vec3::Y * WAIST);
                orders.act = Some(Act::Knock);
            }
            Some(Task::Dig) => dig(pillar, senses, orders),
            Some(Task::Lure) | None => {
                let away = (feet - pillar.foot).with_y(0.0).normalize_or(Vec3::X);
                self.ambush = Some((pillar.foot + away * CLEAR, senses.now));
            }
        }
        true
    }

    fn listen(&mut self, senses: &Senses) {
        /// Any fainter, and it is someone else's knock.
        const ITS_OWN: f32 = 0.75;

        let Some((number, _)) = self.work else {
            return;
        };
        for bears in [true, false] {
            let answer = senses.heard(Subject::Pillar { bears });
            let gap = senses.layout.pillars[number]
                .foot
                .distance(senses.body.feet);
            if answer.is_some_and(|answer| answer.strength > ITS_OWN) && gap < Pillar::REACH {
                self.sounded.push((number, bears));
            }
        }
    }

    /// The nearest of the most pressing. A crew fans out, each seat leaning its own way.
    fn choose(
        &self,
        by_ear: bool,
        known: impl Fn(Vec3) -> bool,
        senses: &Senses,
    ) -> Option<(usize, Vec3)> {
        const LEANING: f32 = 9.0;

        let feet = senses.body.feet;
        let lean = Quat::from_rotation_y(2.4 * senses.seat as f32) * Vec3::X * LEANING;
        let pillars = senses.layout.pillars.iter().enumerate();
        let options = pillars.filter_map(|(number, pillar)| {
            let task = task(number, &self.sounded, by_ear, senses)?;
            let toward = (feet - pillar.foot).with_y(0.0).normalize_or(Vec3::X);
            let wanted = pillar.foot + toward * (pillar.radius + ARMS_LENGTH);
            let stand = senses.navigation.nearest(wanted).filter(|&at| known(at))?;
            Some((
                (task, FloatOrd(stand.distance(feet + lean))),
                (number, stand),
            ))
        });
        options.min_by_key(|(rank, _)| *rank).map(|(_, work)| work)
    }
}

/// What is to be done at a pillar. Anyone can see that one is thin, or has fallen.
fn task(number: usize, sounded: &[(usize, bool)], by_ear: bool, senses: &Senses) -> Option<Task> {
    let mut mainstays = senses.mainstays.iter();
    let mainstay = mainstays.find(|stay| usize::from(stay.pillar) == number);
    let is_sounded = sounded.iter().any(|(other, _)| *other == number);
    let is_found = |pillar: u8| sounded.contains(&(pillar.into(), true));
    let any_is_hidden = (senses.mainstays.iter())
        .any(|stay| stay.state == Soundness::Whole && !is_found(stay.pillar));
    match mainstay.map(|stay| stay.state) {
        Some(Soundness::Fallen) => None,
        Some(Soundness::Thin) => Some(Task::Lure),
        _ if by_ear && !is_sounded => any_is_hidden.then_some(Task::Sound),
        Some(Soundness::Whole) => Some(Task::Dig),
        None => None,
    }
}

/// At the nearest rock that is left of one slice of it.
fn dig(pillar: &Pillar, senses: &Senses, orders: &mut Orders) {
    const STEP: f32 = 0.25;

    let (eye, steps) = (senses.body.eye(), (pillar.radius / STEP) as i32);
    let slice = (-steps..=steps).flat_map(|x| (-steps..=steps).map(move |z| ivec2(x, z)));
    let nearest = slice
        .map(|at| pillar.foot + vec3(at.x as f32 * STEP, WAIST, at.y as f32 * STEP))
        .filter(|&point| senses.field.is_rock(point))
        .min_by_key(|point| FloatOrd(point.distance(eye)));
    let Some(rock) = nearest else {
        return;
    };
    orders.look_at(senses, rock);
    orders.intent.dig = true;
    if rock.distance(eye) > 0.9 * senses.reach {
        orders.intent.steer.direction = (rock - eye).xz().normalize_or_zero();
    }
}
