//! What stands at the camp: the fire, the lift's frame, the stall with its wares, and a tent.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::{light::NotShadowCaster, prelude::*};
use underhush_art::camp::{COUNTER, FLAME, LANTERN, SHEAVE};

use super::{
    Art, Staging,
    gear::Gear,
    lamp::{self, flicker},
    shown,
};
use crate::{
    client::{Quality, Settings},
    protocol::{Campaign, Tool},
    sim::{CaveState, Surface},
};

const FIRE_LUMENS: f32 = 2_600_000.0;
const LANTERN_LUMENS: f32 = 330_000.0;
const TONGUES: u8 = 9;
const SPARKS: u8 = 26;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn.run_if(resource_added::<Surface>), burn, rise, stock).in_set(Staging::Details),
    );
}

#[derive(Component)]
struct Firelight;

/// With how far it is out of step with the others.
#[derive(Component)]
struct Tongue(f32);

#[derive(Component)]
struct Spark(f32);

/// It lies on the counter until it is bought.
#[derive(Component)]
struct Ware(Tool);

fn spawn(art: Res<Art>, surface: Res<Surface>, mut commands: Commands) {
    let camp = surface.land.camp();
    let standing = |gear, place| {
        (
            art.prop(gear),
            Surface::pose(place),
            DespawnOnExit(CaveState::Ready),
        )
    };
    let glowing = |mesh| (mesh, MeshMaterial3d(art.campfire.clone()), NotShadowCaster);
    let light = |intensity, range| PointLight {
        color: lamp::FLAME.into(),
        intensity,
        range,
        shadow_map_near_z: 0.4,
        ..default()
    };

    commands.spawn(standing(Gear::Tent, camp.tent));
    commands
        .spawn(standing(Gear::Headframe, camp.lift))
        .with_child((art.prop(Gear::Sheave), Transform::from_translation(SHEAVE)));
    commands
        .spawn(standing(Gear::Hearth, camp.fire))
        .with_children(|fire| {
            let above = Transform::from_translation(FLAME + Vec3::Y * 0.85);
            fire.spawn((Firelight, light(FIRE_LUMENS, 26.0), above));
            for tongue in 0..TONGUES {
                fire.spawn((Tongue(tongue.into()), glowing(art.gear(Gear::Flame))));
            }
            for spark in 0..SPARKS {
                fire.spawn((Spark(spark.into()), glowing(Mesh3d(art.chips[0].clone()))));
            }
        });
    commands
        .spawn(standing(Gear::Stall, camp.stall))
        .with_children(|stall| {
            let hung = Transform::from_translation(LANTERN);
            stall.spawn((
                light(LANTERN_LUMENS, 10.0),
                hung.with_translation(LANTERN - Vec3::Y * 0.1),
            ));
            stall.spawn((
                glowing(art.gear(Gear::Flame)),
                hung.with_scale(Vec3::splat(0.5)),
            ));
            for (place, tool) in (0u8..).zip(Tool::OPTIONAL) {
                let along = 0.85 - 0.44 * f32::from(place);
                let (rest, turn) = match tool {
                    Tool::Gun | Tool::Rope => (
                        0.05,
                        Quat::from_rotation_y(0.7) * Quat::from_rotation_z(FRAC_PI_2),
                    ),
                    _ => (0.08, Quat::from_rotation_y(along * 2.0)),
                };
                let pose = Transform::from_translation(COUNTER + vec3(along, rest, 0.0));
                if let Some(gear) = Gear::of(tool) {
                    stall.spawn((
                        Ware(tool),
                        art.prop(gear),
                        pose.with_rotation(turn).with_scale(Vec3::splat(1.3)),
                    ));
                }
            }
        });
}

fn burn(
    settings: Res<Settings>,
    time: Res<Time>,
    quality: Res<Quality>,
    mut light: Single<&mut PointLight, With<Firelight>>,
    mut tongues: Query<(&Tongue, &mut Transform)>,
) {
    let now = time.elapsed_secs_wrapped();
    light.intensity = FIRE_LUMENS * lamp::waver(&settings, 0.06, 1.4 * now);
    light.shadow_maps_enabled = *quality > Quality::Low;
    for (&Tongue(rank), mut pose) in &mut tongues {
        let outer = rank / f32::from(TONGUES);
        let round = Quat::from_rotation_y(2.4 * rank);
        let [leap, lean] = [1.5, 0.9].map(|rate| flicker(rate * now + 5.0 * rank));
        let size = 3.0 - 1.7 * outer;
        *pose = Transform {
            translation: FLAME + round * vec3(0.27 * outer.sqrt(), -0.15 * outer, 0.0),
            rotation: round
                * Quat::from_rotation_z(0.25 * outer + 0.05 * lean)
                * Quat::from_rotation_y(2.0 * now),
            scale: size * vec3(0.8, 1.0 + 0.11 * leap, 0.8),
        };
    }
}

fn rise(time: Res<Time>, mut sparks: Query<(&Spark, &mut Transform)>) {
    for (&Spark(rank), mut pose) in &mut sparks {
        let flights = time.elapsed_secs_wrapped() * (0.3 + 0.011 * rank) + 0.37 * rank;
        let (age, heading) = (flights.fract(), 2.4 * (rank + 7.0 * flights.floor()));
        let eddy = Vec2::from_angle(heading + TAU * 0.6 * age) * (0.1 + 0.55 * age);
        pose.translation = FLAME + vec3(eddy.x + 0.7 * age * age, 3.4 * age, eddy.y);
        pose.scale = Vec3::splat(0.013 * (1.0 - age).max(0.01));
    }
}

fn stock(campaign: Res<Campaign>, mut wares: Query<(&Ware, &mut Visibility)>) {
    for (ware, mut visibility) in &mut wares {
        visibility.set_if_neq(shown(!campaign.owns(ware.0)));
    }
}
