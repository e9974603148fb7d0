//! Bots play through the same inputs as a person.

mod balks;
mod caution;
mod chatter;
mod chronicle;
mod digger;
mod expedition;
mod hider;
mod lead;
mod legs;
mod playtest;
mod plight;
mod prospector;
mod report;
mod rescue;
mod rut;
mod sapper;
mod search;
mod senses;
mod survey;
mod visitor;
mod walker;

use bevy::prelude::*;

pub(crate) use self::visitor::Visitor;
pub use self::{
    chronicle::Entry,
    expedition::{Expedition, Saga},
    playtest::Playtest,
    report::Report,
};
use self::{
    digger::Digger,
    hider::Hider,
    prospector::Prospector,
    senses::{Hearing, Senses, Surroundings},
    walker::Walker,
};
use crate::{
    protocol::{Act, Descent, Gaze, Intent, Player},
    sim::{CaveState, Puppet, Steering, Wayfinding},
};

/// How a bot plays. As a plugin, it plays every player that is steered from this machine.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// Knows the map and where the stones are, and plays to win.
    Careful,
    /// The same, but sprints and calls throughout.
    Noisy,
    /// Plays to win knowing only what it has seen, and what captions would show.
    ByEar,
    /// Provokes a hunt before each stone, and digs loudly in the relief.
    Baiter,
    /// Seals itself in, and stays there.
    Hider,
    /// Digs and places without pause.
    Digger,
    /// Tours the halls, and touches nothing.
    Walker,
    /// Stands still.
    Idle,
}

impl Plugin for Style {
    fn build(&self, app: &mut App) {
        if !matches!(self, Self::Digger | Self::Hider | Self::Idle) {
            app.init_resource::<Wayfinding>();
        }
        app.insert_resource(*self)
            .add_plugins(report::plugin)
            .add_systems(
                FixedPreUpdate,
                (take_over, senses::listen, play)
                    .chain()
                    .run_if(in_state(CaveState::Ready).and_then(any_with_component::<Descent>)),
            );
    }
}

/// On a player.
#[derive(Component)]
#[require(Puppet, Hearing, report::Watch)]
struct Bot {
    brain: Option<Box<dyn Brain>>,
    /// What it did last tick.
    intent: Intent,
    uses_at: f32,
    rut: rut::Rut,
}

impl Bot {
    fn new(style: Style, seat: usize) -> Self {
        let brain: Option<Box<dyn Brain>> = match style {
            Style::Careful => Some(Box::new(Prospector::careful())),
            Style::Noisy => Some(Box::new(Prospector::noisy())),
            Style::Baiter => Some(Box::new(Prospector::baiter())),
            Style::ByEar => Some(Box::new(Prospector::by_ear())),
            Style::Hider => Some(Box::new(Hider::new(seat))),
            Style::Digger => Some(Box::new(Digger::new(seat))),
            Style::Walker => Some(Box::new(Walker::new(seat))),
            Style::Idle => None,
        };
        Self {
            brain,
            intent: default(),
            uses_at: 0.0,
            rut: default(),
        }
    }
}

trait Brain: Send + Sync {
    fn decide(&mut self, senses: &Senses, orders: &mut Orders);
}

/// One tick's input.
struct Orders {
    intent: Intent,
    act: Option<Act>,
}

impl Orders {
    fn look_at(&mut self, senses: &Senses, point: Vec3) {
        self.intent.gaze = Gaze::along(point - senses.body.eye());
    }
}

fn take_over(
    style: Res<Style>,
    players: Query<(Entity, &Player), (With<Steering>, Without<Bot>)>,
    mut commands: Commands,
) {
    for (entity, player) in &players {
        commands
            .entity(entity)
            .insert(Bot::new(*style, player.seat.index()));
    }
}

fn play(
    time: Res<Time>,
    surroundings: Surroundings,
    mut bots: Query<(Entity, &mut Bot, &Hearing, &mut Steering)>,
) {
    /// Over a network, what came of using something is seen late, and using it again would undo it.
    const SECONDS_BETWEEN_USES: f32 = 1.0;

    for (entity, mut bot, hearing, mut steering) in &mut bots {
        let mut orders = Orders {
            intent: Intent {
                gaze: bot.intent.gaze,
                ..default()
            },
            act: None,
        };
        if let (Some(brain), Some(senses)) = (&mut bot.brain, surroundings.senses(entity, hearing))
        {
            brain.decide(&senses, &mut orders);
            legs::open_doors(&senses, &mut orders);
            bot.rut.dig_out(&senses, &mut orders);
        }
        bot.intent = orders.intent;
        steering.hold(orders.intent);
        match orders.act {
            Some(Act::Use) if time.elapsed_secs() < bot.uses_at => {}
            Some(Act::Use) => {
                bot.uses_at = time.elapsed_secs() + SECONDS_BETWEEN_USES;
                steering.press(Act::Use);
            }
            Some(act) => steering.press(act),
            None => {}
        }
    }
}
