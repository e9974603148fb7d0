//! Finds stones as a person must: call, walk toward the answer, and dig where it meets a wall.

use bevy::prelude::*;

use super::{
    Orders,
    lead::{AT_HAND, Lead},
    legs::Legs,
    senses::Senses,
    survey::Survey,
};
use crate::{
    protocol::Act,
    sim::{Caption, Subject},
};

const METRES_BETWEEN_CALLS: f32 = 22.0;
/// Long enough for a stone that has just sung to answer again.
const LONGEST_WAIT: f32 = 5.0;
/// However a walk or a dig is going, it asks again after this long.
const LONGEST_STEP: f32 = 12.0;
/// An answer steeper than this comes through the floor or the roof, where no tunnel can follow.
const TOO_STEEP: f32 = 0.7;
/// How many answers may fail to grow louder before it tries another way.
const DISAPPOINTMENTS: u8 = 6;
const DETOUR_SECONDS: f32 = 20.0;

#[derive(Default)]
pub(super) struct Search {
    survey: Survey,
    step: Step,
    called_from: Vec3,
    trail: Option<Trail>,
    /// It pays no heed to answers before this time.
    detours_until: f32,
    /// Where it is looking for a way home, and when it gives that place up.
    homeward: Option<(Vec3, f32)>,
}

#[derive(Clone, Copy, Default)]
enum Step {
    #[default]
    Ask,
    Listen {
        until: f32,
    },
    Follow {
        to: Vec3,
        until: f32,
    },
    Dig {
        to: Vec3,
        until: f32,
    },
    Explore {
        to: Vec3,
        until: f32,
    },
}

/// How following one stone is going.
#[derive(Clone, Copy)]
struct Trail {
    subject: Subject,
    loudest: f32,
    disappointments: u8,
    last_heard_at: Vec3,
}

impl Search {
    pub fn knows(&self, place: Vec3) -> bool {
        self.survey.knows(place)
    }

    pub fn look_around(&mut self, senses: &Senses) {
        if senses.lamp_lit {
            self.survey.look_if_moved(senses);
        }
        if senses.carrying || senses.helpless.is_some() {
            self.step = Step::Ask;
            self.trail = None;
        }
    }

    pub fn go_on(&mut self, legs: &mut Legs, senses: &Senses, orders: &mut Orders) {
        let feet = senses.body.feet;
        if matches!(self.step, Step::Listen { .. } | Step::Explore { .. })
            && senses.now >= self.detours_until
            && let Some(answer) = self.answer(senses)
        {
            self.step = self.heed(answer, senses);
        }

        let known = |place| self.survey.knows(place);
        self.step = match self.step {
            Step::Ask => Step::Listen {
                until: senses.now + LONGEST_WAIT,
            },
            Step::Listen { until } if senses.now >= until => {
                self.trail = None;
                self.explore(senses)
            }
            Step::Listen { .. } => {
                self.call(senses, orders);
                self.step
            }
            Step::Follow { until, .. } if senses.now >= until => Step::Ask,
            Step::Follow { to, .. } if legs.walk(to, known, senses, orders) => Step::Ask,
            Step::Dig { to, until } if senses.now >= until || to.xz().distance(feet.xz()) < 0.4 => {
                self.survey.look(senses);
                Step::Ask
            }
            Step::Dig { to, .. } => {
                legs.tunnel(to, senses, orders);
                self.step
            }
            Step::Explore { to, until }
                if senses.now >= until || legs.walk(to, known, senses, orders) =>
            {
                self.survey.rule_out(to);
                self.survey.look(senses);
                self.explore(senses)
            }
            Step::Explore { .. } if feet.distance(self.called_from) > METRES_BETWEEN_CALLS => {
                self.call(senses, orders);
                self.step
            }
            Step::Follow { .. } | Step::Explore { .. } => self.step,
        };
    }

    /// It came down a drop that it cannot climb, and has to find the long way round.
    pub fn lose_way_home(&mut self, senses: &Senses) {
        match self.survey.frontier(senses) {
            Some(to) => {
                self.homeward = Some((
                    to,
                    senses.now + LONGEST_STEP + to.distance(senses.body.feet),
                ));
            }
            None => self.survey.reconsider(),
        }
    }

    /// Whether it is still walking to where it hopes to see a way home from.
    pub fn seek_way_home(&mut self, legs: &mut Legs, senses: &Senses, orders: &mut Orders) -> bool {
        let Some((to, until)) = self.homeward else {
            return false;
        };
        if senses.now >= until || legs.walk(to, |place| self.survey.knows(place), senses, orders) {
            self.survey.rule_out(to);
            self.survey.look(senses);
            self.homeward = None;
        }
        true
    }

    /// Walks to wherever there is more to be seen, without a sound.
    pub fn roam(&mut self, legs: &mut Legs, senses: &Senses, orders: &mut Orders) {
        if !self.seek_way_home(legs, senses, orders) {
            self.lose_way_home(senses);
        }
    }

    fn call(&mut self, senses: &Senses, orders: &mut Orders) {
        self.called_from = senses.body.feet;
        orders.act = Some(Act::Call);
    }

    /// Once it is following one stone, it is deaf to the others.
    fn answer(&self, senses: &Senses) -> Option<Caption> {
        senses
            .captions
            .iter()
            .copied()
            .find(|caption| match self.trail {
                Some(trail) => caption.subject == trail.subject,
                None => matches!(caption.subject, Subject::Stone(_)),
            })
    }

    fn heed(&mut self, answer: Caption, senses: &Senses) -> Step {
        let feet = senses.body.feet;
        let went_nowhere = self
            .trail
            .is_some_and(|trail| trail.last_heard_at.distance(feet) < 0.7);
        let trail = self.trail.get_or_insert(Trail {
            subject: answer.subject,
            loudest: 0.0,
            disappointments: 0,
            last_heard_at: feet,
        });
        trail.disappointments = if answer.strength > trail.loudest {
            0
        } else {
            trail.disappointments + 1
        };
        trail.loudest = trail.loudest.max(answer.strength);
        trail.last_heard_at = feet;

        let at_hand = answer.strength >= AT_HAND;
        let out_of_line = answer.direction.y.abs() > TOO_STEEP && !at_hand;
        if trail.disappointments > DISAPPOINTMENTS || out_of_line {
            self.trail = None;
            self.detours_until = senses.now + DETOUR_SECONDS;
            return self.explore(senses);
        }

        let until = senses.now + LONGEST_STEP;
        match Lead::of(answer, went_nowhere, senses) {
            Lead::Walk(to) => Step::Follow { to, until },
            Lead::Dig(to) => Step::Dig { to, until },
        }
    }

    fn explore(&mut self, senses: &Senses) -> Step {
        let frontier = self.survey.frontier(senses).or_else(|| {
            // It has been everywhere and missed something, so it starts afresh.
            self.survey = default();
            self.survey.look(senses);
            self.survey.frontier(senses)
        });
        let Some(to) = frontier else {
            return ramp(senses);
        };
        let until = senses.now + LONGEST_STEP + to.distance(senses.body.feet);
        Step::Explore { to, until }
    }
}

/// Out of a pit that it cannot climb, toward the lift.
fn ramp(senses: &Senses) -> Step {
    const RUN: f32 = 3.0;

    let feet = senses.body.feet;
    let level = (senses.entry.translation - feet).with_y(0.0);
    Step::Dig {
        to: feet + (level.normalize_or(Vec3::X) + Vec3::Y * 0.5) * RUN,
        until: senses.now + LONGEST_STEP,
    }
}
