//! Sets up the views of how descents end: in the flood, and in the nest.

use anyhow::{Context, Result};
use bevy::{math::FloatOrd, prelude::*};
use underhush_cave::{Edit, walk::Body};

use super::{Studio, View, vantage::Stand};
use crate::{
    protocol::{Act, Descent, Flood, Listener, Motion, Seat},
    sim::{Cave, LocalPlayer, Reshape, Terrain},
};

impl Studio {
    /// The clock is run on until a room of the ruin is waded.
    pub(super) fn be_flooded(&mut self) -> Result<()> {
        const THIGH: f32 = 0.75;

        self.tour(View::Ruin)?;
        let world = self.app.world_mut();
        let descent = world
            .query_filtered::<Entity, With<Descent>>()
            .single(world)?;
        let floor = world
            .query_filtered::<&Motion, With<LocalPlayer>>()
            .single(world)?
            .feet
            .y;
        let mut seconds = 0.0;
        while self.app.world().resource::<Terrain>().waters.table < floor + THIGH {
            seconds += 2.0;
            self.app
                .world_mut()
                .entity_mut(descent)
                .insert(Flood { seconds });
            self.play(0.05, false);
        }
        self.play(0.5, false);
        Ok(())
    }

    /// A crewmate digs at a pillar that bears the roof, and the Listener has heard. Gives its foot.
    pub(super) fn sap(&mut self) -> Result<Vec3> {
        let world = self.app.world();
        let (cave, terrain) = (world.resource::<Cave>(), world.resource::<Terrain>());
        let floor = |at: Vec3| terrain.navigation.nearest(at).unwrap_or(at);
        let stands = cave
            .pillars
            .iter()
            .filter(|pillar| pillar.bears)
            .flat_map(|pillar| {
                (0..16u8).map(move |turn| {
                    let way = Quat::from_rotation_y(0.39 * f32::from(turn));
                    let at = |x, z| floor(pillar.foot + way * vec3(x, 0.0, z));
                    let stand = Stand {
                        ahead: at(2.6, 3.0),
                        ..Stand::new(at(3.0, 9.0), pillar.foot + way * vec3(2.0, 3.6, 0.0))
                    };
                    (stand, at(-0.6, pillar.radius + 0.9), pillar.foot)
                })
            });
        let (stand, digger, foot) = stands
            .filter(|(stand, digger, _)| {
                let is_seen = |feet: &Vec3| terrain.sees(stand.eye(), Body::at(*feet).eye());
                [stand.ahead, *digger].iter().all(is_seen)
            })
            .max_by_key(|(stand, ..)| FloatOrd(stand.depth(&terrain.field)))
            .context("there is nowhere to see a pillar from")?;

        self.place::<LocalPlayer>(stand.feet)?;
        self.look(stand.eye(), stand.toward);
        self.hire(Seat(1), digger, foot + Vec3::Y * 1.5, true);
        self.play(4.0, false);
        self.place::<Listener>(stand.ahead)?;
        self.app.world_mut().write_message(Act::Call);
        self.play(1.15, false);
        Ok(foot)
    }

    /// The same pillar, as the roof comes down.
    pub(super) fn fell(&mut self) -> Result<()> {
        let foot = self.sap()?;
        self.dismiss_extras();
        let world = self.app.world_mut();
        world.write_message(Reshape(Edit::hollow(foot + vec3(0.5, 1.6, 0.0), 1.3)));
        let feet = world
            .query_filtered::<&Motion, With<LocalPlayer>>()
            .single(world)?
            .feet;
        let under = foot + (feet - foot).clamp_length_max(2.4);
        let under = world.resource::<Terrain>().navigation.nearest(under);
        self.place::<Listener>(under.context("there is no floor by the pillar")?)?;
        self.look(Body::at(feet).eye(), foot + Vec3::Y * 5.0);
        self.play(2.6, false);
        Ok(())
    }
}
