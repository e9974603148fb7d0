//! The rest of the crew: a miner's body for each, with a lamp on its helmet.

use bevy::{light::NotShadowCaster, mesh::skinning::SkinnedMesh, prelude::*};
use underhush_art::crew::{self, Animator, Cue};

use super::{
    Art, Eye, Figure, FigureOf, Staging, lamp,
    materials::Prop,
    skin::{self, BodyOf, Embodied, Skin},
};
use crate::{
    client::{Quality, audio::Speaking},
    protocol::{Carrying, Dead, Gaze, Lift, Player, Stance},
    sim::{LocalPlayer, Terrain},
};

/// A lamp farther off than this lights nothing that could be seen through the dark.
const LIT_WITHIN: f32 = 50.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (dress, pose, shine).chain().in_set(Staging::Details),
    );
}

/// On a miner's mesh.
#[derive(Component)]
struct Miner {
    animator: Option<Animator>,
    lamp: Entity,
}

/// With the player who wears it.
#[derive(Component)]
struct HelmetLamp(Entity);

fn dress(
    art: Res<Art>,
    assets: Res<AssetServer>,
    players: Query<(Entity, &Player), (Without<LocalPlayer>, Without<Embodied>)>,
    mut commands: Commands,
) -> Result {
    for (entity, player) in &players {
        let flame = (
            Mesh3d(art.chips[0].clone()),
            MeshMaterial3d(assets.add(Prop {
                glow: (LinearRgba::from(lamp::WARM) * 30.0).with_alpha(1.0),
                ..default()
            })),
            Transform::from_scale(vec3(0.028, 0.028, 0.008)),
            NotShadowCaster,
        );
        let lamp = commands
            .spawn((HelmetLamp(entity), lamp::beam(), children![flame]))
            .id();
        commands.spawn(FigureOf(entity));
        Skin::new(crew::dyed(&art.miner, player.seat.index()), &assets)?
            .embody(entity, &art, &mut commands)
            .insert(Miner {
                animator: None,
                lamp,
            })
            .add_child(lamp);
    }
    Ok(())
}

fn pose(
    time: Res<Time>,
    terrain: Res<Terrain>,
    speaking: Res<Speaking>,
    lift: Single<&Figure, With<Lift>>,
    players: Query<(&Player, &Stance, &Figure, Option<&Carrying>, Has<Dead>)>,
    figures: Query<&Figure>,
    mut miners: Query<(&mut Miner, &BodyOf, &SkinnedMesh)>,
    mut transforms: Query<&mut Transform>,
) -> Result {
    let cage = *transforms.get(***lift)?;
    for (mut miner, subject, skin) in &mut miners {
        let (player, stance, figure, carrying, dead) = players.get(subject.0)?;
        let eye = transforms.get(**figure)?;
        let (gaze, feet) = (
            Gaze::along(*eye.forward()),
            eye.translation - Vec3::Y * stance.eye_height,
        );
        let cue = Cue {
            feet,
            yaw: gaze.yaw,
            pitch: gaze.pitch,
            eye_height: stance.eye_height,
            grounded: stance.grounded,
            swing: stance.swing,
            carrying: carrying.is_some(),
            speaking: speaking.loudness(player.seat).unwrap_or(0.0),
            dead,
            deck: Lift::deck_under(&cage, feet),
        };
        let lamp = miner.lamp;
        let animator = miner.animator.get_or_insert_with(|| Animator::new(&cue));
        skin::pose(
            skin,
            animator.advance(&cue, &terrain.field, time.delta_secs()),
            &mut transforms,
        )?;

        let (at, beam) = animator.lamp();
        *transforms.get_mut(lamp)? = Transform::from_translation(at).with_rotation(beam);
        if let Some(stone) = carrying.and_then(|carrying| figures.get(carrying.stone()).ok()) {
            transforms.get_mut(**stone)?.translation = animator.stone();
        }
    }
    Ok(())
}

fn shine(
    time: Res<Time>,
    quality: Res<Quality>,
    terrain: Res<Terrain>,
    eye: Single<&Transform, With<Eye>>,
    stances: Query<&Stance>,
    mut lamps: Query<(&HelmetLamp, &Transform, &mut SpotLight, &mut Visibility)>,
) -> Result {
    let field = &terrain.field;
    for (wearer, lamp, mut beam, mut visibility) in &mut lamps {
        let metres = lamp.translation.distance(eye.translation);
        let lit = stances.get(wearer.0)?.lamp_lit && metres < LIT_WITHIN;
        visibility.set_if_neq(if lit {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        if !lit {
            continue;
        }
        let throw = field
            .raycast(lamp.translation, *lamp.forward(), beam.range)
            .map_or(beam.range, |wall| wall.distance);
        let spot = lamp.translation + lamp.forward() * throw * 0.9;
        beam.shadow_maps_enabled = *quality > Quality::Low;
        // With no shadows, it must not shine through the rock between.
        let shows = beam.shadow_maps_enabled
            || field.sees(eye.translation, lamp.translation)
            || field.sees(eye.translation, spot);
        // The eye is adapted to its own lamp. A wall that is far from the eye, and near to this one,
        // would burn out.
        let share = (throw / spot.distance(eye.translation).max(throw)).powi(2) * 0.5;
        let wanted = lamp::beam().intensity * share.max(0.01) * f32::from(shows);
        beam.intensity.smooth_nudge(&wanted, 8.0, time.delta_secs());
    }
    Ok(())
}
