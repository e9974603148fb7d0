//! Sets up the views of the hunt. The creatures are only put in place: the rules do the rest.

use std::f32::consts::TAU;

use anyhow::{Context, Result};
use bevy::{math::FloatOrd, prelude::*};
use underhush_cave::walk::Body;

use super::{
    Studio,
    direction::BEAT,
    vantage::{self, Stand},
};
use crate::{
    protocol::{Act, Husk, Listener, Roost},
    sim::{Cave, LocalPlayer, Rouse, Terrain},
};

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
        self.face(perch - Vec3::Y * 0.4, 2.6)?;
        // They shriek after 2.5 s of lamplight, and are then on the wing.
        self.play(3.9, false);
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
        let has_come = self.play_until(15.0, |studio| {
            studio.feet(husk).xz().distance(eye.xz()) < 1.7
        });
        if !has_come {
            self.face(self.feet(husk) + Vec3::Y, 2.0)?;
        }
        self.look_at(self.feet(husk) + Vec3::Y * 1.25)?;
        self.play(BEAT, false);
        Ok(())
    }

    pub(super) fn be_hunted(&mut self) -> Result<()> {
        let (stand, listener) = self.lie_in_wait()?;
        self.place::<LocalPlayer>(stand.feet)?;
        self.look(stand.eye(), stand.toward);
        self.is_crouched = true;
        self.play_until(30.0, |studio| {
            studio.app.world_mut().write_message(Act::Call);
            let body = studio.body(listener);
            let metres = body.feet.distance(stand.feet);
            metres < if body.sprinting() { 2.3 } else { 1.9 }
        });
        self.look_at(self.feet(listener) + Vec3::Y * 1.1)?;
        self.play(BEAT, false);
        Ok(())
    }

    /// Puts a roused Listener a little way along a tunnel, with no husk to blunder in.
    pub(super) fn lie_in_wait(&mut self) -> Result<(Stand, Entity)> {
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
}
