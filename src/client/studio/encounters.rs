//! Sets up the views of the hunt. The creatures are only put in place: the rules do the rest.

use std::f32::consts::TAU;

use anyhow::{Context, Result, ensure};
use bevy::{math::FloatOrd, prelude::*};
use underhush_cave::{Edit, walk::Body};

use super::{
    Studio,
    vantage::{self, Stand},
};
use crate::{
    protocol::{Act, Gaze, Helpless, Husk, Intent, Listener, Motion, Roost, Seat},
    sim::{Cave, LocalPlayer, Reshape, Rouse, Steering, Terrain},
};

const BEAT: f64 = 0.05;

impl Studio {
    pub(super) fn meet_roost(&mut self) -> Result<()> {
        let world = self.app.world_mut();
        let perches: Vec<_> = world
            .query_filtered::<&Transform, With<Roost>>()
            .iter(world)
            .map(|perch| perch.translation)
            .collect();
        let height = |perch: &Vec3| {
            FloatOrd(
                self.terrain()
                    .navigation
                    .nearest(*perch)
                    .map_or(f32::MAX, |floor| floor.distance(*perch)),
            )
        };
        let perch = perches
            .into_iter()
            .min_by_key(height)
            .context("this cave has no roost")?;
        self.face(perch - Vec3::Y * 0.4, 1.8)?;
        self.play(2.8, false);
        Ok(())
    }

    pub(super) fn meet_husk(&mut self) -> Result<()> {
        let world = self.app.world_mut();
        let husk = world
            .query_filtered::<Entity, With<Husk>>()
            .iter(world)
            .next()
            .context("this cave has no husk")?;
        let eye = self.face(self.feet(husk) + Vec3::Y, 5.0)?;
        self.app.world_mut().write_message(Act::Knock);
        self.play_until(15.0, |studio| {
            studio.feet(husk).xz().distance(eye.xz()) < 2.0
        });
        self.look(eye, self.feet(husk) + Vec3::Y * 1.1);
        self.play(BEAT, false);
        Ok(())
    }

    pub(super) fn be_hunted(&mut self) -> Result<()> {
        let (stand, listener) = self.lie_in_wait()?;
        self.place::<LocalPlayer>(stand.feet)?;
        self.look(stand.eye(), stand.toward);
        self.play_until(30.0, |studio| {
            studio.app.world_mut().write_message(Act::Call);
            let body = studio.body(listener);
            body.sprinting() && body.feet.distance(stand.feet) < 2.5
        });
        self.look(stand.eye(), self.feet(listener) + Vec3::Y * 0.9);
        self.play(BEAT, false);
        Ok(())
    }

    /// A crewmate is caught and walled in, and the player digs through to them.
    pub(super) fn open_larder(&mut self) -> Result<()> {
        let (stand, listener) = self.lie_in_wait()?;
        let (lift, lair) = (
            self.app.world().resource::<Cave>().lift,
            self.app.world().resource::<Cave>().lair,
        );
        self.place::<LocalPlayer>(lift)?;
        let victim = self.hire(Seat(1), stand.feet, stand.toward, false);
        let is_bound = self.play_until(90.0, |studio| {
            let mut victim = studio.app.world_mut().entity_mut(victim);
            victim
                .get_mut::<Steering>()
                .into_iter()
                .for_each(|mut steering| steering.press(Act::Call));
            victim.get() == Some(&Helpless::Bound)
        });
        ensure!(is_bound, "the Listener took nobody to its larder");

        let (outside, chest) = (self.feet(listener), self.feet(victim) + Vec3::Y * 0.8);
        self.place::<Listener>(lair)?;
        let eye = Body::at(outside).eye();
        self.turn_in_the_dark(victim, eye);
        let aside = (chest - eye).cross(Vec3::Y).normalize() * 0.6;
        for toward in [
            chest,
            chest,
            chest + aside,
            chest - aside,
            chest - Vec3::Y * 0.6,
            chest - Vec3::Y * 1.1,
            chest + aside - Vec3::Y * 0.9,
            chest - aside - Vec3::Y * 0.9,
        ] {
            let wall = self
                .terrain()
                .field
                .raycast(eye, toward - eye, 6.0)
                .map_or(toward, |wall| wall.point);
            let feet =
                outside.move_towards(chest.with_y(outside.y), (wall.distance(eye) - 1.2).max(0.0));
            self.place::<LocalPlayer>(feet)?;
            self.dig(
                &Stand {
                    feet,
                    toward,
                    ahead: feet,
                },
                9,
            );
        }
        self.play(1.5, false);
        let captive = self.feet(victim);
        self.widen_the_view(captive, captive.move_towards(outside, 2.4))
    }

    /// Stands at `feet`, and digs away whatever still hides a body at `captive`.
    fn widen_the_view(&mut self, captive: Vec3, feet: Vec3) -> Result<()> {
        let eye = Body::at(feet).eye();
        let chest = captive + Vec3::Y * 0.7;
        let aside = (chest - eye).cross(Vec3::Y).normalize() * 0.35;
        let parts = [Vec3::ZERO, aside, -aside, Vec3::Y * 0.5, Vec3::Y * -0.4];
        for _ in 0..60 {
            let field = &self.terrain().field;
            let mut sightlines = parts.iter().map(|part| chest + *part - eye);
            let Some(stroke) = sightlines.find_map(|line| {
                let rock = field.raycast(eye, line, line.length() - 0.4)?;
                Some(Edit::stroke(&rock, line.normalize()))
            }) else {
                break;
            };
            self.app.world_mut().write_message(Reshape(stroke));
            self.play(BEAT, false);
        }
        self.play(1.0, false);
        self.place::<LocalPlayer>(feet)?;
        self.look(eye, chest);
        self.play(BEAT, false);
        Ok(())
    }

    /// Turns a hired player to a point, and puts out their lamp, which would dazzle the camera.
    fn turn_in_the_dark(&mut self, player: Entity, toward: Vec3) {
        let gaze = Gaze::along(toward - self.body(player).eye());
        if let Some(mut steering) = self.app.world_mut().get_mut::<Steering>(player) {
            steering.hold(Intent { gaze, ..default() });
            steering.press(Act::SwitchLamp);
        }
    }

    /// Puts a roused Listener a little way along a tunnel, with no husk to blunder in.
    fn lie_in_wait(&mut self) -> Result<(Stand, Entity)> {
        let stand = vantage::of_tunnel(
            self.app.world().resource::<Cave>(),
            &self.terrain().field,
            0,
        );
        self.place::<Listener>(stand.toward - Vec3::Y * 1.4)?;
        let world = self.app.world_mut();
        let mut husks = world.query_filtered::<Entity, With<Husk>>();
        for husk in husks.iter(world).collect::<Vec<_>>() {
            world.despawn(husk);
        }
        world.trigger(Rouse);
        Ok((
            stand,
            world
                .query_filtered::<Entity, With<Listener>>()
                .single(world)?,
        ))
    }

    /// Stands about `metres` from a point and looks at it. It returns the eye.
    fn face(&mut self, point: Vec3, metres: f32) -> Result<Vec3> {
        let Terrain {
            field, navigation, ..
        } = self.terrain();
        let below = field
            .raycast(point, Vec3::NEG_Y, 12.0)
            .map_or(point, |floor| floor.point);
        let ways =
            (0..12u8).map(|hour| Quat::from_rotation_y(f32::from(hour) * TAU / 12.0) * Vec3::X);
        let places = ways.filter_map(|way| navigation.nearest(below + way * metres));
        let feet = places
            .filter(|&feet| field.sees(Body::at(feet).eye(), point))
            .min_by_key(|feet| FloatOrd((feet.xz().distance(point.xz()) - metres).abs()))
            .context("there is nowhere to see it from")?;
        let eye = Body::at(feet).eye();
        self.place::<LocalPlayer>(feet)?;
        self.look(eye, point);
        Ok(eye)
    }

    fn play_until(&mut self, most_seconds: f64, mut done: impl FnMut(&mut Self) -> bool) -> bool {
        (0..(most_seconds / BEAT) as u32).any(|_| {
            self.play(BEAT, false);
            done(self)
        })
    }

    fn terrain(&self) -> &Terrain {
        self.app.world().resource()
    }

    fn body(&self, walker: Entity) -> Body {
        self.app
            .world()
            .get::<Motion>(walker)
            .map_or(Body::at(Vec3::ZERO), |body| **body)
    }

    fn feet(&self, walker: Entity) -> Vec3 {
        self.body(walker).feet
    }
}
