//! Prompts that name the control for whatever can be done next.

use bevy::prelude::*;

use super::{
    MapView,
    advice::{self, Advisor},
    plaque, rewrite, sheet,
};
use crate::{
    client::{
        input::{Control, Prompts},
        screen::Screen,
        theme::{self, Theme, unit},
    },
    protocol::{
        Audible, Banked, Carrying, Descent, Free, Ground, Lift, LiftPhase, Mainstay, Sound, Stone,
    },
    sim::{Hands, LocalPlayer, OwnSeat, Target, Tutorial},
};

/// After a stroke that lands.
const DIGGING_SECONDS: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn)
        .add_systems(
            Update,
            (advice::advise, listen, prompt)
                .chain()
                .run_if(in_state(Screen::Playing)),
        );
}

#[derive(Component, Default)]
struct Prompt {
    /// Whether the player has called, or has found a stone without.
    has_called: bool,
    /// The time until which they count as digging.
    digs_until: f32,
}

fn spawn(theme: Res<Theme>, mut commands: Commands) {
    // Clear of the belt, at the largest text.
    let low_middle = Node {
        bottom: unit(16.5),
        ..default()
    };
    let prompt = (
        Prompt::default(),
        Advisor::default(),
        theme.body("", theme::BONE),
        plaque(low_middle),
    );
    commands.spawn((sheet(), children![prompt]));
}

fn listen(
    time: Res<Time>,
    own: Res<OwnSeat>,
    mut prompt: Single<&mut Prompt>,
    mut audible: MessageReader<Audible>,
) {
    for noise in audible.read() {
        match noise.sound {
            Sound::Call | Sound::Take | Sound::Lever | Sound::Pillar { .. } => {
                prompt.has_called = true
            }
            Sound::Pick(Ground::Rock(_)) if noise.by == Some(**own) => {
                prompt.digs_until = time.elapsed_secs() + DIGGING_SECONDS;
            }
            _ => {}
        }
    }
}

fn prompt(
    time: Res<Time>,
    prompts: Prompts,
    hands: Hands,
    map: Res<MapView>,
    lift: Single<&Lift>,
    player: Query<(&Transform, Has<Carrying>), (With<LocalPlayer>, Free)>,
    stones: Query<Has<Banked>, With<Stone>>,
    mainstays: Query<&Mainstay>,
    descents: Query<&Descent, Without<Tutorial>>,
    prompt: Single<(&Prompt, &Advisor, &mut Text)>,
) {
    let (prompt, advisor, text) = prompt.into_inner();
    let (Ok((eye, carrying)), MapView::Shut) = (player.single(), *map) else {
        return rewrite(text, "");
    };
    let key = |control| prompts.key(control);
    let [call, knock, take, throw] =
        [Control::Call, Control::Knock, Control::Use, Control::Throw].map(key);

    let target = hands
        .target(eye)
        .filter(|target| !carrying || matches!(target, Target::Door { .. }));
    let words = match (target, advisor.advice()) {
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
            "Out of reach. Dig out the rock by your knees, and step in".into()
        }
        (None, _) if time.elapsed_secs() < prompt.digs_until && hands.is_short_of_rock(eye) => {
            "The pick falls short. Widen the hole, and step in".into()
        }
        (None, Some(advice)) => advice.words(&prompts),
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
