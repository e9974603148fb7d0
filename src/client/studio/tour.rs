//! Sets up the views of the ruin.

use anyhow::{Context, Result};
use bevy::{math::FloatOrd, prelude::*};
use underhush_cave::{
    generate::Breach,
    ruins::{GatheringKind, Ruin, STOREY, TILE},
};

use super::{Studio, View, vantage::Stand};
use crate::sim::{Cave, LocalPlayer, Terrain};

/// What each thing in view adds to a picture, beside its [`Stand::depth`].
const TORCH: f32 = 9.0;
const FOG: f32 = 8.0;
const FIREFLIES: f32 = 14.0;
/// A torch this near fills a corner of the picture.
const IN_THE_FACE: f32 = 2.5;

impl Studio {
    pub(super) fn tour(&mut self, view: View) -> Result<()> {
        let world = self.app.world();
        let (cave, terrain) = (world.resource::<Cave>(), world.resource::<Terrain>());
        let breach = cave.ruin.as_ref().context("this cave has no ruin")?;
        let worth = |stand: &Stand| {
            FloatOrd(stand.depth(&terrain.field) + sights(stand, &breach.ruin, terrain))
        };
        let stand = stands(view, breach, cave, terrain)
            .into_iter()
            .filter(|stand| terrain.sees(stand.eye(), stand.toward))
            .max_by_key(worth)
            .context("there is nowhere to see it from")?;
        self.place::<LocalPlayer>(stand.feet)?;
        self.look(stand.eye(), stand.toward);
        self.play(0.5, false);
        Ok(())
    }
}

fn stands(view: View, breach: &Breach, cave: &Cave, terrain: &Terrain) -> Vec<Stand> {
    let Ruin { plan, furnishing } = &breach.ruin;
    let around = |floor: Vec3, toward: Vec3, metres: std::ops::Range<f32>| {
        let places = terrain
            .navigation
            .places_near(floor, metres.end + 4.0)
            .into_iter()
            .step_by(3);
        let places = places.filter(move |place| metres.contains(&place.xz().distance(toward.xz())));
        places.map(move |place| Stand::new(place, toward))
    };
    let within = |room: usize| move |stand: &Stand| plan.space_at(stand.eye()) == Some(room);
    match view {
        View::Gate => {
            let (cell, side) = plan.site.gate;
            let lintel = plan.site.floor(cell) + side.step().as_vec3() * TILE + Vec3::Y * 2.0;
            around(breach.forecourt, lintel, 4.0..7.0)
                .filter(|stand| plan.space_at(stand.eye()).is_none())
                .collect()
        }
        View::Shrine => {
            let wall = cave.pockets[4].stand + Vec3::Y * 1.7;
            around(furnishing.floors[plan.shrine], wall, 4.0..7.5)
                .filter(within(plan.shrine))
                .collect()
        }
        View::Vault => {
            let cage = breach.lift.floor + Vec3::Y * 2.0;
            around(breach.lift.floor, cage, 5.0..8.0)
                .filter(within(plan.vault))
                .collect()
        }
        View::Stairs => {
            let up = plan.staircases.iter().map(|flight| {
                let (foot, ahead) = (plan.site.floor(flight.foot), flight.climbs.step().as_vec3());
                Stand::new(
                    foot - ahead * 0.55 * TILE,
                    foot + ahead * TILE + Vec3::Y * (STOREY + 0.3),
                )
            });
            up.collect()
        }
        _ => {
            let rooms =
                (0..plan.rooms.len()).filter(|room| ![plan.shrine, plan.vault].contains(room));
            let across = |room: usize| {
                let floor = furnishing.floors[room];
                around(floor, floor + Vec3::Y * 1.8, 3.0..9.0).filter(within(room))
            };
            rooms.flat_map(across).collect()
        }
    }
}

fn sights(stand: &Stand, ruin: &Ruin, terrain: &Terrain) -> f32 {
    let (eye, ahead) = (stand.eye(), (stand.toward - stand.eye()).normalize());
    let torches = ruin.furnishing.torches.iter().filter(|torch| torch.lit);
    let gatherings = ruin.furnishing.gatherings.iter().map(|gathering| {
        let worth = match gathering.kind {
            GatheringKind::Fog => FOG,
            GatheringKind::Fireflies => FIREFLIES,
        };
        (gathering.bounds.min.midpoint(gathering.bounds.max), worth)
    });
    let is_in_view =
        |&(at, _): &(Vec3, f32)| (at - eye).normalize().dot(ahead) > 0.6 && terrain.sees(eye, at);
    let worth = |flame: Vec3| {
        if flame.distance(eye) < IN_THE_FACE {
            -4.0 * TORCH
        } else {
            TORCH
        }
    };
    let sights = torches
        .map(|torch| (torch.flame, worth(torch.flame)))
        .chain(gatherings);
    sights.filter(is_in_view).map(|(_, worth)| worth).sum()
}
