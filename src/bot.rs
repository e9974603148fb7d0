//! Bots play through the same inputs as a person.

mod digger;
mod legs;
mod playtest;
mod prospector;
mod search;
mod senses;
mod survey;

use bevy::prelude::*;
use bevy_replicon::prelude::*;

pub use self::playtest::{Playtest, Report};
use self::{
    digger::Digger,
    prospector::Prospector,
    senses::{Hearing, Senses, Surroundings},
};
use crate::{
    protocol::{Act, Gaze, Intent},
    sim::CaveState,
};

fn plugin(app: &mut App) {
    app.add_systems(
        FixedPreUpdate,
        (senses::listen, play)
            .chain()
            .run_if(in_state(CaveState::Ready)),
    );
}

/// How a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// Knows the map and where the stones are, and plays to win.
    Careful,
    /// The same, but sprints and calls throughout.
    Noisy,
    /// Plays to win knowing only what it has seen, and what captions would show.
    ByEar,
    /// Digs and places without pause.
    Digger,
    /// Stands still.
    Idle,
}

/// To the host, a bot's entity is a connected client.
#[derive(Component)]
#[require(Hearing)]
struct Bot {
    brain: Option<Box<dyn Brain>>,
    /// What it did last tick.
    intent: Intent,
}

impl Bot {
    fn new(style: Style, seat: usize) -> Self {
        let brain: Option<Box<dyn Brain>> = match style {
            Style::Careful => Some(Box::new(Prospector::careful(seat))),
            Style::Noisy => Some(Box::new(Prospector::noisy(seat))),
            Style::ByEar => Some(Box::new(Prospector::by_ear(seat))),
            Style::Digger => Some(Box::new(Digger::new(seat))),
            Style::Idle => None,
        };
        Self {
            brain,
            intent: default(),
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

fn play(
    surroundings: Surroundings,
    mut bots: Query<(Entity, &mut Bot, &Hearing)>,
    mut intents: MessageWriter<FromClient<Intent>>,
    mut acts: MessageWriter<FromClient<Act>>,
) {
    for (entity, mut bot, hearing) in &mut bots {
        let client_id = ClientId::Client(entity);
        let mut orders = Orders {
            intent: Intent {
                gaze: bot.intent.gaze,
                ..default()
            },
            act: None,
        };
        if let (Some(brain), Some(senses)) =
            (&mut bot.brain, surroundings.senses(client_id, hearing))
        {
            brain.decide(&senses, &mut orders);
        }
        bot.intent = orders.intent;
        intents.write(FromClient {
            client_id,
            message: orders.intent,
        });
        acts.write_batch(orders.act.map(|message| FromClient { client_id, message }));
    }
}
