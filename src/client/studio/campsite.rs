//! Sets up the views of the surface, for a crew that is some way into its campaign.

use anyhow::Result;
use bevy::{math::FloatOrd, prelude::*};
use underhush_cave::walk::Body;
use underhush_land::Land;

use super::{Studio, View};
use crate::{
    client::menu::{self, Menu},
    protocol::{Act, Campaign, Difficulty, Lamp, Seat, Tool},
    sim::{self, Encamp, LocalPlayer, Surface},
};

impl Studio {
    pub(super) fn encamp(&mut self, is_won: bool) {
        let seed = self.recipe.seed.clone();
        let mut campaign = Campaign::on(seed.clone(), Difficulty::Normal);
        (campaign.depth, campaign.ore, campaign.relics) = (3, 34, 2);
        (campaign.tools, campaign.is_won) = (vec![Tool::Rope], is_won);
        campaign.journal.texts = [4, 3, 2, 1, 0, 0];
        let world = self.app.insert_resource(campaign).world_mut();
        world.trigger(Encamp(seed));
        world.flush();
        sim::await_cave(&mut self.app);
        self.play(0.1, false);
        self.app.world_mut().write_message(Act::SwitchLamp);
        self.play(1.0, false);
    }

    pub(super) fn stroll(&mut self, view: View) -> Result<()> {
        let land = self.app.world().resource::<Surface>().land.clone();
        let (fire, stall) = (
            Surface::pose(land.camp().fire),
            Surface::pose(land.camp().stall),
        );
        let (feet, toward) = match view {
            View::Vista => lookout(&land),
            View::Stall | View::Journal => {
                (stall * vec3(1.0, 0.0, -3.0), stall * vec3(1.5, 1.15, 0.0))
            }
            View::Ending | View::Credits => {
                (fire * vec3(-1.5, 0.0, 6.5), fire * vec3(-0.6, 2.2, -6.0))
            }
            _ => (fire * vec3(-0.6, 0.0, 7.2), fire * vec3(0.2, 2.6, -3.0)),
        };
        if matches!(view, View::Camp | View::Ending | View::Credits) {
            for (seat, place) in [(1, vec3(1.7, 0.0, 0.5)), (2, vec3(-1.5, 0.0, -1.3))] {
                self.stand_by(Seat(seat), fire * place, fire.translation + Vec3::Y * 0.8);
            }
        }
        self.place::<LocalPlayer>(feet)?;
        self.look(Body::at(feet).eye(), toward);
        self.app.world_mut().commands().set_state(match view {
            View::Stall => Menu::Stall,
            View::Journal => Menu::Journal,
            View::Shaft => Menu::Shaft,
            View::Ending | View::Credits => Menu::Epilogue,
            _ => Menu::Closed,
        });
        self.play(1.5, false);
        if view == View::Credits {
            let last = underhush_story::story().ending().len();
            self.app
                .world_mut()
                .run_system_cached_with(menu::show_card, last)?;
            self.play(0.1, false);
        }
        Ok(())
    }

    fn stand_by(&mut self, seat: Seat, feet: Vec3, looks_at: Vec3) {
        let player = self.hire(seat, feet, looks_at, false);
        self.app
            .world_mut()
            .entity_mut(player)
            .insert(Lamp { lit: false });
    }
}

/// Of the level ground within a short walk, where most is seen of the camp's own view.
fn lookout(land: &Land) -> (Vec3, Vec3) {
    let fire = Surface::pose(land.camp().fire);
    let on_ground = |at: Vec3| at.with_y(land.height(at.xz()));
    let spots = (-6..=6).flat_map(|x| (-8..=2).map(move |z| vec3(x as f32, 0.0, z as f32) * 12.0));
    let is_level = |feet: &Vec3| {
        let round = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
        feet.y > Land::LAKE_LEVEL
            && round
                .iter()
                .all(|&way| (on_ground(feet + way).y - feet.y).abs() < 0.4)
    };
    let worth = |feet: &Vec3| {
        let mut worth = 0.0;
        for fan in [-0.5, -0.17, 0.17, 0.5] {
            let mut horizon = -0.5;
            for step in 0..14 {
                let metres = 8.0 * 1.36f32.powi(step);
                let ground =
                    land.height((feet + fire.rotation * vec3(fan, 0.0, -1.0) * metres).xz());
                let pitch = (ground.max(Land::LAKE_LEVEL) - feet.y - 1.6) / metres;
                let is_wet = ground < Land::LAKE_LEVEL;
                worth +=
                    f32::from(pitch > horizon) * metres.sqrt() * if is_wet { 1.6 } else { 1.0 };
                horizon = pitch.max(horizon);
            }
        }
        FloatOrd(worth)
    };
    let spots = spots.map(|spot| on_ground(fire * spot)).filter(is_level);
    let feet = spots
        .max_by_key(worth)
        .unwrap_or(fire * (Vec3::NEG_Z * 5.0));
    (feet, feet + fire.rotation * vec3(-3.0, 2.6, -20.0))
}
