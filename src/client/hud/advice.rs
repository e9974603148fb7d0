//! Each piece of advice is given once in a descent, when it first applies.

use bevy::prelude::*;

use super::Captioned;
use crate::{
    client::input::{Control, Prompts},
    protocol::{Audible, Descent, Difficulty, Flood, Mood, Sound, Tally},
    sim::{OwnSeat, Subject, Tutorial},
};

const ADVICE_SECONDS: f32 = 7.0;

#[derive(Component, Default)]
pub(super) struct Advisor {
    given: Vec<Advice>,
    /// The advice on show, and the game time at which it goes.
    showing: Option<(Advice, f32)>,
}

impl Advisor {
    pub fn advice(&self) -> Option<Advice> {
        self.showing.map(|(advice, _)| advice)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Advice {
    Follow,
    Dig,
    Woken,
    Creep,
    Hunted,
    Freeze,
    Darken,
    Fight,
    Rescue,
    Swim,
    Flood,
    Ore,
    Crystal,
    Thin,
    Lure,
}

impl Advice {
    pub fn words(self, prompts: &Prompts) -> String {
        let key = |control| prompts.key(control);
        let [call, knock] = [Control::Call, Control::Knock].map(key);
        match self {
            Self::Follow => format!(
                "Follow the stone's song. To hear it again, call {call}, or knock {knock} more quietly"
            ),
            Self::Dig => format!(
                "It is close. Face the wall that sings, and hold {} to dig",
                key(Control::Dig)
            ),
            Self::Woken => {
                "Far below, something has woken. It is blind, and it hears everything".into()
            }
            Self::Creep => format!(
                "{} to creep. Standing still makes no sound at all",
                prompts.engage(Control::Creep)
            ),
            Self::Freeze => "The echo of that click shows it whatever moves. Freeze".into(),
            Self::Darken => format!(
                "Light wakes what hangs overhead. Look down, or {} put out the lamp",
                key(Control::Lamp)
            ),
            Self::Fight => "A husk is slow. Three blows of the pick will kill it, loudly".into(),
            Self::Rescue => "Follow the calls. Fresh clay in a wall is where to dig".into(),
            Self::Swim => format!(
                "{} to dive, and hold {} to rise. Water hides you, and deafens you",
                prompts.engage(Control::Creep),
                key(Control::Jump)
            ),
            Self::Flood => {
                "Water is rising from the lowest halls. The ruin's lift will go under first".into()
            }
            Self::Ore => "Ore is the crew's once it rides up. Every stroke for it is heard".into(),
            Self::Crystal => format!(
                "Crystal rings when you brush it. {} to slip past",
                prompts.engage(Control::Creep)
            ),
            Self::Thin => {
                "This one bears the roof. Dig into it at one height, until it groans".into()
            }
            Self::Lure => "It is ready to fall. Make a noise under it, and get well clear".into(),
            Self::Hunted => {
                "It will run to the last sound you made. Be somewhere else, quietly".into()
            }
        }
    }
}

pub(super) fn advise(
    tally: Single<&Tally>,
    descent: Single<&Descent, Without<Tutorial>>,
    own: Res<OwnSeat>,
    flood: Query<(), With<Flood>>,
    mut advisor: Single<&mut Advisor>,
    mut captioned: MessageReader<Captioned>,
    mut audible: MessageReader<Audible>,
) {
    let mut due = Vec::new();
    for noise in audible.read() {
        if noise.sound == Sound::Take && descent.difficulty != Difficulty::Peaceful {
            due.push(Advice::Woken);
        }
        match noise.sound {
            Sound::Stroke if noise.by == Some(**own) => due.push(Advice::Swim),
            Sound::Ore => due.push(Advice::Ore),
            Sound::Crystal => due.push(Advice::Crystal),
            Sound::Pillar { bears: true } => due.push(Advice::Thin),
            Sound::PillarGroan => due.push(Advice::Lure),
            _ => {}
        }
    }
    due.extend(
        flood
            .iter()
            .filter(|_| !descent.recipe.nest)
            .map(|_| Advice::Flood),
    );
    due.extend(
        captioned
            .read()
            .filter_map(|caption| match caption.subject {
                Subject::Stone(_) if caption.strength >= 0.85 => Some(Advice::Dig),
                Subject::Stone(_) => Some(Advice::Follow),
                Subject::Listener(Mood::Hunting) => Some(Advice::Hunted),
                Subject::Ping if caption.strength > 0.45 => Some(Advice::Freeze),
                Subject::Roost => Some(Advice::Darken),
                Subject::Husk if caption.strength > 0.45 => Some(Advice::Fight),
                Subject::Plea => Some(Advice::Rescue),
                Subject::Listener(_) | Subject::Footfalls if caption.strength > 0.45 => {
                    Some(Advice::Creep)
                }
                _ => None,
            }),
    );

    advisor.showing.take_if(|(_, until)| tally.seconds > *until);
    if let Some(advice) = due
        .into_iter()
        .find(|advice| !advisor.given.contains(advice))
    {
        advisor.given.push(advice);
        advisor.showing = Some((advice, tally.seconds + ADVICE_SECONDS));
    }
}
