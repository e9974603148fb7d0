//! What every view is set up with: putting people in place, and letting time pass.

use anyhow::Result;
use bevy::{prelude::*, time::TimeUpdateStrategy};
use underhush_cave::walk::{Body, Steer};

use super::Studio;
use crate::{
    client::Aim,
    protocol::{Gaze, Intent, Motion, Player, Seat, TICK_HZ},
    sim::{Board, LocalPlayer, Steering, Terrain},
};

const TICKS_PER_UPDATE: u32 = 3;
/// The seconds that one update plays.
pub(super) const BEAT: f64 = TICKS_PER_UPDATE as f64 / TICK_HZ;

impl Studio {
    pub(super) fn hire(&mut self, seat: Seat, feet: Vec3, looks_at: Vec3, dig: bool) -> Entity {
        let body = Body::at(feet);
        let mut steering = Steering::default();
        steering.hold(Intent {
            gaze: Gaze::along(looks_at - body.eye()),
            dig,
            ..default()
        });
        let world = self.app.world_mut();
        let player = world.spawn(steering).id();
        world.trigger(Board {
            player,
            seat,
            pack: default(),
            keepsake: None,
        });
        world.flush();
        world.entity_mut(player).insert(Motion(body)).id()
    }

    /// The controls of a hired player.
    pub(super) fn steering(&mut self, extra: Entity) -> Mut<'_, Steering> {
        let steering = self.app.world_mut().get_mut(extra);
        steering.expect("an extra is steered until dismissed")
    }

    pub(super) fn dismiss_extras(&mut self) {
        let world = self.app.world_mut();
        let mut extras = world.query_filtered::<Entity, (With<Player>, Without<LocalPlayer>)>();
        for extra in extras.iter(world).collect::<Vec<_>>() {
            world.despawn(extra);
        }
    }

    pub(super) fn place<Who: Component>(&mut self, feet: Vec3) -> Result<()> {
        let world = self.app.world_mut();
        **world
            .query_filtered::<&mut Motion, With<Who>>()
            .single_mut(world)? = Body::at(feet);
        Ok(())
    }

    pub(super) fn look(&mut self, from: Vec3, to: Vec3) {
        self.app.insert_resource(Aim(Gaze::along(to - from)));
    }

    /// From wherever the player's eye now is.
    pub(super) fn look_at(&mut self, point: Vec3) -> Result<()> {
        let world = self.app.world_mut();
        let eye = world
            .query_filtered::<&Motion, With<LocalPlayer>>()
            .single(world)?
            .eye();
        self.look(eye, point);
        Ok(())
    }

    pub(super) fn play(&mut self, seconds: f64, dig: bool) {
        let steer = Steer {
            crouch: self.is_crouched,
            ..default()
        };
        self.app
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(TICKS_PER_UPDATE));
        for _ in 0..(seconds / BEAT).round() as u32 {
            let world = self.app.world_mut();
            let gaze = **world.resource::<Aim>();
            world.write_message(Intent {
                steer,
                gaze,
                dig,
                ..default()
            });
            self.app.update();
        }
    }

    pub(super) fn play_until(
        &mut self,
        most_seconds: f64,
        mut done: impl FnMut(&mut Self) -> bool,
    ) -> bool {
        (0..(most_seconds / BEAT) as u32).any(|_| {
            self.play(BEAT, false);
            done(self)
        })
    }

    pub(super) fn terrain(&self) -> &Terrain {
        self.app.world().resource()
    }

    pub(super) fn body(&self, walker: Entity) -> Body {
        self.app
            .world()
            .get::<Motion>(walker)
            .map_or(Body::at(Vec3::ZERO), |body| **body)
    }

    pub(super) fn feet(&self, walker: Entity) -> Vec3 {
        self.body(walker).feet
    }
}
