//! Sets up the view of a rescue: a crewmate is caught and walled in, and the player digs through.

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;
use underhush_cave::{Edit, walk::Body};

use super::{Studio, direction::BEAT};
use crate::{
    protocol::{Act, Gaze, Helpless, Intent, Listener, Seat},
    sim::{Cave, LocalPlayer, Reshape, way_out},
};

/// How far from the captive the rescuer crouches.
const APART: f32 = 1.75;
const MOST_STROKES: usize = 120;

impl Studio {
    pub(super) fn open_larder(&mut self) -> Result<()> {
        let victim = self.lose_a_crewmate()?;
        let captive = self.feet(victim);
        let outside = way_out(&self.terrain().field, captive).context("the larder has no wall")?;
        let feet = captive.move_towards(outside.with_y(captive.y), APART);
        self.turn_in_the_dark(victim, Body::at(feet).eye());

        let chest = captive + Vec3::Y * 0.65;
        self.dig_toward(chest, outside);
        self.play(1.0, false);
        self.place::<LocalPlayer>(feet)?;
        self.is_crouched = true;
        self.play(1.0, false);
        self.look_at(chest)?;
        self.play(BEAT, false);
        Ok(())
    }

    fn lose_a_crewmate(&mut self) -> Result<Entity> {
        let (stand, _) = self.lie_in_wait()?;
        let cave = self.app.world().resource::<Cave>();
        let (lift, lair) = (cave.lift, cave.lair);
        self.place::<LocalPlayer>(lift)?;
        let victim = self.hire(Seat(1), stand.feet, stand.toward, false);
        let is_bound = self.play_until(90.0, |studio| {
            studio.steering(victim).press(Act::Call);
            studio.app.world().get(victim) == Some(&Helpless::Bound)
        });
        ensure!(is_bound, "the Listener took nobody to its larder");
        self.place::<Listener>(lair)?;
        Ok(victim)
    }

    /// Strikes at whatever hides a body's `chest`, and the space round it, from `eye`.
    fn dig_toward(&mut self, chest: Vec3, eye: Vec3) {
        let aside = (chest - eye).cross(Vec3::Y).normalize() * 0.4;
        let parts = [Vec3::ZERO, aside, -aside, Vec3::Y * 0.7, Vec3::Y * -0.5];
        for _ in 0..MOST_STROKES {
            let field = &self.terrain().field;
            let Some(stroke) = parts.iter().find_map(|part| {
                let rock = field.raycast(eye + *part, chest - eye, chest.distance(eye) - 0.6)?;
                Some(Edit::stroke(&rock, chest - eye))
            }) else {
                break;
            };
            self.app.world_mut().write_message(Reshape(stroke));
            self.play(BEAT, false);
        }
    }

    /// Turns a hired player to a point, and puts out their lamp, which would dazzle the camera.
    fn turn_in_the_dark(&mut self, player: Entity, toward: Vec3) {
        let gaze = Gaze::along(toward - self.body(player).eye());
        let mut steering = self.steering(player);
        steering.hold(Intent { gaze, ..default() });
        steering.press(Act::SwitchLamp);
    }
}
