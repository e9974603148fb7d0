//! A miner's body for each of the crew, with a lamp on its helmet.

use bevy::{light::NotShadowCaster, mesh::skinning::SkinnedMesh, prelude::*};
use underhush_art::crew::{self, Animator, Cue, Pose};

use super::{
    Art, Eye, Figure, FigureOf, Shoulder, Staging,
    gear::Gear,
    lamp,
    listener::Skeleton,
    materials::Prop,
    shown,
    skin::{self, BodyOf, Embodied, Skin},
};
use crate::{
    client::{Quality, audio::Speaking},
    protocol::{Cage, Carrying, Dead, Gaze, Helpless, Hung, Player, Slack, Stance, Tool},
    sim::{LocalPlayer, Terrain},
};

/// A lamp farther off than this lights nothing that could be seen through the dark.
const LIT_WITHIN: f32 = 50.0;
/// Someone who is off the floor in water this deep is swimming, and not jumping.
const AFLOAT: f32 = 1.0;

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
    /// The gun that it aims, or the cord that binds it.
    prop: Entity,
}

/// With the player who wears it.
#[derive(Component)]
struct HelmetLamp(Entity);

fn dress(
    art: Res<Art>,
    assets: Res<AssetServer>,
    players: Query<(Entity, &Player, Has<LocalPlayer>), Without<Embodied>>,
    mut commands: Commands,
) -> Result {
    for (entity, player, is_local) in &players {
        let flame = (
            Mesh3d(art.chips[0].clone()),
            MeshMaterial3d(assets.add(Prop {
                glow: (LinearRgba::from(lamp::WARM) * 30.0).with_alpha(1.0),
                ..default()
            })),
            Transform::from_scale(vec3(0.028, 0.028, 0.008)),
            NotShadowCaster,
        );
        // The local player has a beam and a figure already, for the view from inside.
        let lamp = commands
            .spawn((Transform::IDENTITY, Visibility::Inherited))
            .insert_if((HelmetLamp(entity), lamp::beam()), || !is_local)
            .with_child(flame)
            .id();
        let prop = commands
            .spawn((art.prop(Gear::Gun), Visibility::Hidden))
            .id();
        if !is_local {
            commands.spawn(FigureOf(entity));
        }
        Skin::new(crew::dyed(&art.miner, player.seat.index()), &assets)?
            .embody(entity, &art, &mut commands)
            .insert(Miner {
                animator: None,
                lamp,
                prop,
            })
            .insert_if(NotShadowCaster, || is_local)
            .add_children(&[lamp, prop]);
    }
    Ok(())
}

fn pose(
    time: Res<Time>,
    terrain: Res<Terrain>,
    speaking: Res<Speaking>,
    shoulder: Res<Shoulder>,
    art: Res<Art>,
    listener: Query<&Skeleton>,
    ropes: Query<&Hung>,
    cages: Query<&Figure, With<Cage>>,
    players: Query<(
        &Player,
        &Stance,
        &Figure,
        Option<&Carrying>,
        Option<&Helpless>,
        Has<Slack>,
        Has<Dead>,
        Has<LocalPlayer>,
    )>,
    figures: Query<&Figure>,
    mut miners: Query<(&mut Miner, &BodyOf, &SkinnedMesh, &mut Visibility)>,
    mut props: Query<(&mut Mesh3d, &mut Visibility), Without<Miner>>,
    mut transforms: Query<&mut Transform>,
) -> Result {
    let cages: Vec<_> = transforms
        .iter_many(cages.iter().map(|figure| **figure))
        .copied()
        .collect();
    for (mut miner, subject, skin, mut visibility) in &mut miners {
        let (player, stance, figure, carrying, helpless, struggles, is_echo, is_local) =
            players.get(subject.0)?;
        let is_inside = is_local && !shoulder.is_out();
        visibility.set_if_neq(shown(!is_echo && !is_inside));
        if is_inside {
            miner.animator = None;
            continue;
        }
        let eye = transforms.get(**figure)?;
        let (gaze, feet) = (
            Gaze::along(*eye.forward()),
            eye.translation - Vec3::Y * stance.eye_height,
        );
        let grasp = listener.iter().find_map(Skeleton::grasp);
        let pose = match (helpless, grasp) {
            (Some(Helpless::Dragged), Some(by)) => Pose::Dragged { by },
            (Some(Helpless::Bound), _) => Pose::Bound {
                struggle: if struggles { 0.9 } else { 0.25 },
            },
            (Some(_), _) => Pose::Down,
            _ if !stance.grounded && ropes.iter().any(|rope| rope.is_in_reach(feet)) => {
                Pose::ClimbingRope
            }
            _ if !stance.grounded
                && terrain.waters.depth_at(feet) > AFLOAT
                && stance.swing.is_none() =>
            {
                Pose::Swimming
            }
            _ if stance.hand.tool == Tool::Gun && carrying.is_none() && stance.swing.is_none() => {
                Pose::Aiming
            }
            _ => Pose::None,
        };
        let cue = Cue {
            feet,
            yaw: gaze.yaw,
            pitch: gaze.pitch,
            eye_height: stance.eye_height,
            grounded: stance.grounded,
            swing: stance.swing,
            carrying: carrying.is_some(),
            speaking: speaking.loudness(player.seat).unwrap_or(0.0),
            dead: false,
            pose,
            deck: cages.iter().find_map(|cage| Cage::deck_under(cage, feet)),
        };
        let (lamp, prop) = (miner.lamp, miner.prop);
        let animator = miner.animator.get_or_insert_with(|| Animator::new(&cue));
        skin::pose(
            skin,
            animator.advance(&cue, &terrain.field, time.delta_secs()),
            &mut transforms,
        )?;

        let (mut model, mut visibility) = props.get_mut(prop)?;
        visibility.set_if_neq(shown(animator.prop().is_some()));
        if let Some(joint) = animator.prop() {
            model.set_if_neq(art.gear(if helpless.is_some() {
                Gear::Bonds
            } else {
                Gear::Gun
            }));
            *transforms.get_mut(prop)? =
                Transform::from_translation(joint.translation).with_rotation(joint.rotation);
        }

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
        visibility.set_if_neq(shown(lit));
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
