//! Sets up each view: the player is put in place, and then plays for a moment by the rules.

use anyhow::Result;
use bevy::{math::FloatOrd, prelude::*};
use underhush_cave::walk::Body;

use super::{
    Studio, View,
    direction::BEAT,
    shores,
    vantage::{self, Stand},
};
use crate::{
    protocol::{Act, Lift, Listener, Seat},
    sim::{Cave, LocalPlayer, Terrain},
};

impl Studio {
    /// Skips the ride down.
    pub(super) fn land(&mut self) -> Result<()> {
        self.play(0.1, false);
        let world = self.app.world_mut();
        world.query::<&mut Lift>().single_mut(world)?.left = 0.0;
        self.play(1.0, false);
        Ok(())
    }

    pub(super) fn pose(&mut self, view: View) -> Result<()> {
        self.dismiss_extras();
        self.is_crouched = false;
        if let Some(menu) = view.menu() {
            return self.open_page(view, menu);
        }
        let world = self.app.world();
        let (cave, field) = (world.resource::<Cave>(), &world.resource::<Terrain>().field);
        let stand = match view {
            View::Roost => return self.meet_roost(),
            View::Husk => return self.meet_husk(),
            View::Hunt => return self.be_hunted(),
            View::Larder => return self.open_larder(),
            View::Gate | View::Ruin | View::Stairs | View::Shrine | View::Vault => {
                return self.tour(view);
            }
            View::Camp
            | View::Vista
            | View::Stall
            | View::Shaft
            | View::Journal
            | View::Ending
            | View::Credits => {
                return self.stroll(view);
            }
            View::Flood => return self.be_flooded(),
            View::Nest => return self.sap().map(drop),
            View::Collapse => return self.fell(),
            View::Debrief => return Ok(()),
            View::Loading => return self.hang_curtain(),
            View::Hud | View::Chat | View::Map => return self.wear_hud(view),
            View::Shoulder => return self.look_over_shoulder(),
            View::Tutorial => return self.take_lessons(),
            View::Water => shores::of_water(cave, world.resource()),
            View::Flooded => shores::of_cascade(cave, world.resource()),
            View::Dive => return self.dive(),
            View::Ore => vantage::of_vein(cave, world.resource()),
            View::Hall | View::Limestone | View::Clay | View::Crystal | View::Basalt => {
                vantage::of_hall(cave, world.resource())
            }
            View::Tunnel | View::Listener => {
                vantage::of_tunnel(cave, field, usize::from(view == View::Listener))
            }
            View::Crew => vantage::of_pocket(&cave.pockets[2]),
            View::Dig => vantage::of_pocket(&cave.pockets[1]),
            View::Stone => vantage::of_pocket(&cave.pockets[0]),
            _ => vantage::of_lift(cave, field),
        };
        self.place::<LocalPlayer>(stand.feet)?;
        self.look(stand.eye(), stand.toward);
        self.play(0.5, false);

        match view {
            View::Dig => {
                self.dig(&stand, 7);
                let back = self.step_back(&stand)?;
                self.dig(&back, 1);
            }
            View::Stone => {
                self.dig(&stand, 26);
                self.play(2.5, false);
                self.lean_in(&stand)?;
            }
            View::Crew => self.gather_crew(&stand)?,
            View::Limestone | View::Clay | View::Basalt => self.light_from_the_side(&stand),
            View::Listener => {
                self.place::<Listener>(stand.ahead)?;
                self.app.world_mut().write_message(Act::Call);
                self.is_crouched = true;
                self.play(1.15, false);
                self.look_at(stand.ahead + Vec3::Y * 1.75)?;
                self.play(BEAT, false);
            }
            _ => {}
        }
        Ok(())
    }

    /// One digs at the wall and another looks back, seen from a few steps off.
    fn gather_crew(&mut self, wall: &Stand) -> Result<()> {
        let (cave, terrain) = (self.app.world().resource::<Cave>(), self.terrain());
        let away = (wall.feet - wall.toward).with_y(0.0).normalize();
        let nearest = |wanted: Vec3| {
            let places = terrain.navigation.places_near(wall.feet, 5.0).into_iter();
            places
                .filter(|&place| vantage::is_clear(cave, place))
                .filter(|&place| terrain.field.sees(wall.eye(), Body::at(place).eye()))
                .min_by_key(|place| FloatOrd(place.distance(wanted)))
                .unwrap_or(wall.feet)
        };
        let side = away.cross(Vec3::Y);
        let viewer = nearest(wall.feet + away * 2.4 + side * 1.6);
        let lookout = nearest(wall.feet + away * 0.9 - side * 1.1);
        let eye = Body::at(viewer).eye();

        self.place::<LocalPlayer>(viewer)?;
        self.look(eye, wall.feet.midpoint(lookout) + Vec3::Y * 1.15);
        self.hire(Seat(1), wall.feet, wall.toward, true);
        self.hire(Seat(2), lookout, eye + away * 2.5 - Vec3::Y * 0.6, false);
        self.play(3.15, false);
        Ok(())
    }

    /// A crewmate gives a hall its scale, and their lamp brings out its relief.
    fn light_from_the_side(&mut self, stand: &Stand) {
        let (cave, terrain) = (self.app.world().resource::<Cave>(), self.terrain());
        let ahead = (stand.toward - stand.feet).with_y(0.0).normalize();
        let wanted = stand.feet + ahead * 3.8 + Vec3::Y.cross(ahead) * 1.3;
        let places = terrain.navigation.places_near(stand.feet, 9.0).into_iter();
        let feet = places
            .filter(|&feet| vantage::is_clear(cave, feet))
            .filter(|&feet| terrain.field.sees(stand.eye(), feet + Vec3::Y * 0.5))
            .min_by_key(|feet| FloatOrd(feet.distance(wanted)));
        if let Some(feet) = feet {
            self.hire(Seat(1), feet, stand.toward + ahead.cross(Vec3::Y), false);
            self.play(1.0, false);
        }
    }

    /// Works round the middle of the wall, and stops with the last stroke's chips in the air.
    pub(super) fn dig(&mut self, stand: &Stand, strokes: u8) {
        let side = (stand.toward - stand.eye()).cross(Vec3::Y).normalize();
        for stroke in (0..strokes).rev() {
            let around =
                Vec2::from_angle(2.4 * f32::from(stroke)) * 0.45 * f32::from(stroke % 3 != 0);
            self.look(
                stand.eye(),
                stand.toward + side * around.x + Vec3::Y * around.y,
            );
            self.play(if stroke == 0 { 0.45 } else { 0.6 }, true);
        }
    }

    /// As near to what has been dug out as there is floor.
    fn lean_in(&mut self, stand: &Stand) -> Result<()> {
        let way = stand.toward - stand.eye();
        let steps = (0..12u8).map(|step| stand.feet + way.with_y(0.0) * 0.05 * f32::from(step));
        let field = &self.terrain().field;
        let feet = steps
            .take_while(|&feet| !Body::at(feet + Vec3::Y * 0.2).is_buried(field))
            .last();
        self.place::<LocalPlayer>(feet.unwrap_or(stand.feet))?;
        self.play(0.5, false);
        self.look_at(stand.toward)?;
        self.play(BEAT, false);
        Ok(())
    }

    /// To where the hole can be seen in its wall.
    fn step_back(&mut self, stand: &Stand) -> Result<Stand> {
        let away = (stand.feet - stand.toward).with_y(0.0).normalize();
        let wanted = stand.feet + away * 1.1 + away.cross(Vec3::Y) * 0.9;
        let navigation = &self.app.world().resource::<Terrain>().navigation;
        let feet = navigation.nearest(wanted).unwrap_or(stand.feet);
        self.place::<LocalPlayer>(feet)?;
        self.play(0.15, false);
        Ok(Stand { feet, ..*stand })
    }
}
