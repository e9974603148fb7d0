//! Prompts that name the control for whatever can be done next.

use bevy::prelude::*;

use super::{Captioned, MapView, plaque, rewrite, sheet};
use crate::{
    client::{
        input::{Control, Prompts},
        screen::Screen,
        theme::{self, Theme, unit},
    },
    protocol::{
        Audible, Banked, Carrying, Descent, Difficulty, Flood, Free, Lift, LiftPhase, Mainstay,
        Mood, Sound, Stone, Tally,
    },
    sim::{Hands, LocalPlayer, OwnSeat, Subject, Target, Tutorial},
};

const ADVICE_SECONDS: f32 = 7.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn)
        .add_systems(
            Update,
            (advise, prompt).chain().run_if(in_state(Screen::Playing)),
        );
}

#[derive(Component, Default)]
struct Prompt {
    /// Each piece of advice is given once in a descent, when it first applies.
    given: Vec<Advice>,
    /// The advice on show, and the game time at which it goes.
    showing: Option<(Advice, f32)>,
    /// Whether the player has called, or has found a stone without.
    has_called: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Advice {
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

fn spawn(theme: Res<Theme>, mut commands: Commands) {
    let low_middle = Node {
        bottom: unit(14),
        ..default()
    };
    let prompt = (
        Prompt::default(),
        theme.body("", theme::BONE),
        plaque(low_middle),
    );
    commands.spawn((sheet(), children![prompt]));
}

fn advise(
    tally: Single<&Tally>,
    descent: Single<&Descent, Without<Tutorial>>,
    own: Res<OwnSeat>,
    flood: Query<(), With<Flood>>,
    mut prompt: Single<&mut Prompt>,
    mut captioned: MessageReader<Captioned>,
    mut audible: MessageReader<Audible>,
) {
    let mut due = Vec::new();
    for noise in audible.read() {
        prompt.has_called |= matches!(
            noise.sound,
            Sound::Call | Sound::Take | Sound::Lever | Sound::Pillar { .. }
        );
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

    prompt.showing.take_if(|(_, until)| tally.seconds > *until);
    if let Some(advice) = due
        .into_iter()
        .find(|advice| !prompt.given.contains(advice))
    {
        prompt.given.push(advice);
        prompt.showing = Some((advice, tally.seconds + ADVICE_SECONDS));
    }
}

fn prompt(
    prompts: Prompts,
    hands: Hands,
    map: Res<MapView>,
    lift: Single<&Lift>,
    player: Query<(&Transform, Has<Carrying>), (With<LocalPlayer>, Free)>,
    stones: Query<Has<Banked>, With<Stone>>,
    mainstays: Query<&Mainstay>,
    descents: Query<&Descent, Without<Tutorial>>,
    prompt: Single<(&Prompt, &mut Text)>,
) {
    let (prompt, text) = prompt.into_inner();
    let (Ok((eye, carrying)), MapView::Shut) = (player.single(), *map) else {
        return rewrite(text, "");
    };
    let key = |control| prompts.key(control);
    let [call, knock, take, throw] =
        [Control::Call, Control::Knock, Control::Use, Control::Throw].map(key);

    let target = hands
        .target(eye)
        .filter(|target| !carrying || matches!(target, Target::Door { .. }));
    let words = match (target, prompt.showing) {
        (Some(Target::Stone(_)), _) => format!("{take} Take the stone"),
        (Some(Target::HeavyStone), _) => {
            "This one takes two. Keep a friend beside you all the way".into()
        }
        (Some(Target::Relic(_)), _) => format!("{take} Take the relic"),
        (Some(Target::Door { open: false, .. }), _) => format!("{take} Open the door"),
        (Some(Target::Door { open: true, .. }), _) => {
            format!("{take} Shut the door. It dulls every sound")
        }
        (Some(Target::Crewmate(_)), _) => format!("{take} Help them up"),
        (Some(Target::Bell), _) => {
            format!("{take} Ring the bell. It is loud, and it brings back echoes")
        }
        (Some(Target::Stall), _) => format!("{take} See what the stall has"),
        (Some(Target::LiftHead), _) => format!("{take} Go down"),
        (Some(Target::Lever), _) if !mainstays.iter().all(Mainstay::has_fallen) => {
            format!("{take} Start the winch, and leave the roof standing")
        }
        (Some(Target::Lever), _) if stones.iter().all(|banked| banked) => {
            format!("{take} Start the winch")
        }
        (Some(Target::Lever), _) => {
            format!("{take} Start the winch, and give up the stones still below")
        }
        (None, _) if !carrying && hands.is_short_of_a_stone(eye) => {
            "Out of reach. Widen the hole, and get closer".into()
        }
        (None, Some((advice, _))) => match advice {
            Advice::Follow => format!(
                "Follow the stone's song. To hear it again, call {call}, or knock {knock} more quietly"
            ),
            Advice::Dig => format!(
                "It is close. Face the wall that sings, and hold {} to dig",
                key(Control::Dig)
            ),
            Advice::Woken => {
                "Far below, something has woken. It is blind, and it hears everything".into()
            }
            Advice::Creep => format!(
                "{} to creep. Standing still makes no sound at all",
                prompts.engage(Control::Creep)
            ),
            Advice::Freeze => "The echo of that click shows it whatever moves. Freeze".into(),
            Advice::Darken => format!(
                "Light wakes what hangs overhead. Look down, or {} put out the lamp",
                key(Control::Lamp)
            ),
            Advice::Fight => "A husk is slow. Three blows of the pick will kill it, loudly".into(),
            Advice::Rescue => "Follow the calls. Fresh clay in a wall is where to dig".into(),
            Advice::Swim => format!(
                "{} to dive, and hold {} to rise. Water hides you, and deafens you",
                prompts.engage(Control::Creep),
                key(Control::Jump)
            ),
            Advice::Flood => {
                "Water is rising from the lowest halls. The ruin's lift will go under first".into()
            }
            Advice::Ore => {
                "Ore is the crew's once it rides up. Every stroke for it is heard".into()
            }
            Advice::Crystal => format!(
                "Crystal rings when you brush it. {} to slip past",
                prompts.engage(Control::Creep)
            ),
            Advice::Thin => {
                "This one bears the roof. Dig into it at one height, until it groans".into()
            }
            Advice::Lure => "It is ready to fall. Make a noise under it, and get well clear".into(),
            Advice::Hunted => {
                "It will run to the last sound you made. Be somewhere else, quietly".into()
            }
        },
        (None, None) if carrying => format!("{take} Put down    {throw} Throw"),
        (None, None) if descents.is_empty() => String::new(),
        (None, None) if !prompt.has_called && !lift.is_shut() && !mainstays.is_empty() => {
            format!("{knock} Knock on a pillar, and listen to how it rings")
        }
        (None, None) if !prompt.has_called && !lift.is_shut() => {
            format!("{call} Call, and listen for an answer")
        }
        (None, None) if lift.phase == LiftPhase::Lowering => {
            format!("[{}] The menu lists every control", prompts.menu())
        }
        (None, None) => String::new(),
    };
    // A sentence to a line, so that it keeps clear of the corners.
    rewrite(text, &words.replace(". ", ".\n"));
}
