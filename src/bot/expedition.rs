//! Bots play a whole campaign, which is saved and opened anew at every turn.

use anyhow::Result;
use bevy::prelude::*;
use serde::Serialize;
use tempfile::TempDir;

use super::{Playtest, Report, Style};
use crate::{
    protocol::{Campaign, Difficulty, Mainstay},
    save::{self, Saves},
    sim::{self, Encamp, Suspended},
};

/// A crew that has not won by now never will.
const MOST_DESCENTS: usize = 40;

/// The terms of a campaign for bots.
pub struct Expedition {
    pub seed: String,
    pub difficulty: Difficulty,
    pub players: usize,
    pub style: Style,
    /// The most game time for one descent.
    pub seconds: f32,
}

/// How a campaign went.
#[derive(Debug, Default, Serialize)]
pub struct Saga {
    pub won: bool,
    /// Each with its level. The nest is 6.
    pub descents: Vec<(u8, Report)>,
    /// How many times the save was opened in the middle of the nest.
    pub reloads_in_nest: u32,
}

impl Expedition {
    /// A descent that is lost is tried again in another cave, and one that runs out of time ends it.
    pub fn play(&self) -> Result<Saga> {
        let (data, mut saga) = (TempDir::new()?, Saga::default());
        while saga.descents.len() < MOST_DESCENTS {
            let mut app = sim::headless((self.style, save::plugin));
            app.insert_resource(Saves::within(data.path()))
                .insert_resource(Campaign::on(self.seed.clone(), self.difficulty));
            save::open(app.world_mut(), &"bots".parse()?)?;
            let campaign = app.world().resource::<Campaign>().clone();
            saga.won = campaign.is_won;
            if saga.won {
                break;
            }

            let is_resumed = app.world().contains_resource::<Suspended>();
            if !is_resumed {
                app.world_mut().trigger(Encamp(self.seed.clone()));
                sim::await_cave(&mut app);
            }
            let descent = campaign.descent(format!("{}-{}", self.seed, saga.descents.len()));
            let mut playtest = Playtest::within(app, descent, self.players);
            let mut mainstays = playtest.app.world_mut().query::<&Mainstay>();
            let mut is_midway =
                |world: &World| !is_resumed && mainstays.iter(world).any(Mainstay::has_fallen);
            playtest.play_until(self.seconds, &mut is_midway);
            let (report, is_midway) = (playtest.report(), is_midway(playtest.app.world()));
            save::close(playtest.app.world_mut())?;

            let is_over = report.outcome != "timeout";
            if is_midway && !is_over {
                saga.reloads_in_nest += 1;
                continue;
            }
            saga.descents.push((campaign.bound_for, report));
            if !is_over {
                break;
            }
        }
        Ok(saga)
    }
}
