//! Relics lie about the land, and what is found there is the crew's at once.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_timer};

use super::Surface;
use crate::{
    protocol::{Campaign, Loot, Motion, Ore, Player},
    sim::{
        Terrain, Tick,
        relic::{self, Pocket},
        tools::Tags,
    },
};

/// A relic is set out when someone comes this near, which is within the land that is loaded.
const NEAR: f32 = 38.0;
const FAR: f32 = 60.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(remember).add_systems(
        FixedUpdate,
        (strew.run_if(on_timer(Duration::from_secs(1))), hand_in)
            .run_if(resource_exists::<Surface>)
            .in_set(Tick::Verdict),
    );
}

/// On a relic of the land, its id.
#[derive(Component)]
struct Strewn(u64);

fn strew(
    surface: Res<Surface>,
    terrain: Res<Terrain>,
    campaign: Res<Campaign>,
    bodies: Query<&Motion, With<Player>>,
    strewn: Query<(Entity, &Strewn, &Transform)>,
    mut tags: ResMut<Tags>,
    mut commands: Commands,
) {
    let is_far = |at: Vec3| {
        bodies
            .iter()
            .all(|body| body.feet.xz().distance(at.xz()) > FAR)
    };
    for (relic, ..) in strewn.iter().filter(|(.., foot)| is_far(foot.translation)) {
        commands.entity(relic).despawn();
    }
    let mut present: Vec<_> = strewn.iter().map(|(_, strewn, _)| strewn.0).collect();
    for relic in bodies
        .iter()
        .flat_map(|body| surface.land.relics(body.feet, NEAR))
    {
        let is_new = !present.contains(&relic.id) && !campaign.gathered.contains(&relic.id);
        if is_new && surface.is_ready(relic.at) {
            present.push(relic.id);
            let variant = (relic.id ^ relic.id >> 33) as u32;
            let standing = relic::standing(variant, relic.at, &terrain.field, &mut tags);
            commands.spawn((Strewn(relic.id), standing));
        }
    }
}

fn remember(pocket: On<Pocket>, strewn: Query<&Strewn>, mut campaign: ResMut<Campaign>) {
    if let Ok(strewn) = strewn.get(pocket.relic) {
        if campaign.gathered.len() == Campaign::MOST_GATHERED {
            campaign.gathered.remove(0);
        }
        campaign.gathered.push(strewn.0);
    }
}

fn hand_in(mut packs: Query<(&mut Ore, &mut Loot)>, mut campaign: ResMut<Campaign>) {
    for (mut ore, mut loot) in &mut packs {
        if ore.kilograms() > 0 || loot.0 > 0 {
            campaign.ore = campaign.ore.saturating_add(ore.kilograms());
            campaign.relics = campaign.relics.saturating_add(loot.0.into());
            (ore.0, loot.0) = (ore.0 % 1000, 0);
        }
    }
}
