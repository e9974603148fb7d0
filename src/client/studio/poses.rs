//! Sets up each view: the player is put in place, and then plays for a moment by the rules.

use anyhow::Result;
use bevy::{math::FloatOrd, prelude::*, time::TimeUpdateStrategy};
use underhush_cave::walk::Body;

use super::{
    Studio, View, shores,
    vantage::{self, Stand},
};
use crate::{
    client::Aim,
    protocol::{Act, Gaze, Intent, Lift, Listener, Motion, Player, Seat, TICK_HZ},
    sim::{Board, Cave, LocalPlayer, Steering, Terrain},
};

const TICKS_PER_UPDATE: u32 = 3;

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
                self.dig(&stand, 20);
                self.play(1.5, false);
            }
            View::Crew => self.gather_crew(&stand)?,
            View::Listener => {
                self.place::<Listener>(stand.ahead)?;
                self.look(stand.eye(), stand.ahead + Vec3::Y * 1.6);
                self.app.world_mut().write_message(Act::Call);
                self.play(1.2, false);
            }
            _ => {}
        }
        Ok(())
    }

    /// One digs at the wall and another looks back, seen from a few steps off.
    fn gather_crew(&mut self, wall: &Stand) -> Result<()> {
        let terrain = self.app.world().resource::<Terrain>();
        let away = (wall.feet - wall.toward).with_y(0.0).normalize();
        let nearest = |wanted: Vec3| {
            let places = terrain.navigation.places_near(wall.feet, 5.0).into_iter();
            places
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

    pub(super) fn dismiss_extras(&mut self) {
        let world = self.app.world_mut();
        let mut extras = world.query_filtered::<Entity, (With<Player>, Without<LocalPlayer>)>();
        for extra in extras.iter(world).collect::<Vec<_>>() {
            world.despawn(extra);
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

    pub(super) fn play(&mut self, seconds: f64, dig: bool) {
        self.app
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(TICKS_PER_UPDATE));
        for _ in 0..(seconds * TICK_HZ / f64::from(TICKS_PER_UPDATE)).round() as u32 {
            let world = self.app.world_mut();
            let gaze = **world.resource::<Aim>();
            world.write_message(Intent {
                gaze,
                dig,
                ..default()
            });
            self.app.update();
        }
    }
}
