//! The tool in the local player's hand, when that is not the pick.

use bevy::prelude::*;
use underhush_art::props::SIGHTS;

use super::{
    Art, Staging,
    gear::Gear,
    held::{Pose, posed},
};
use crate::{
    protocol::{Audible, Carrying, Free, InHand, Kit, Sound, Swing, Tool},
    sim::LocalPlayer,
};

const READY: Pose = (vec3(0.3, -0.3, -0.56), vec3(-4.0, 8.0, 0.0));
const STOWED: Pose = (vec3(0.3, -0.9, -0.3), vec3(-50.0, 8.0, 0.0));
const AIMED: Pose = (vec3(0.0, -SIGHTS, -0.36), Vec3::ZERO);
const PRESSED: Pose = (vec3(0.12, -0.2, -0.66), Vec3::ZERO);
/// It is changed for another once it has sunk this far.
const OUT_OF_SIGHT: f32 = -0.75;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (wield, kick).chain().in_set(Staging::Details));
}

/// The hand. Its child is the tool.
#[derive(Component, Default)]
#[require(Transform = posed(STOWED))]
pub(super) struct Wielded {
    tool: Tool,
    uses: u8,
}

/// Where a tool sits in the fist.
fn grip(tool: Tool) -> Transform {
    match tool {
        Tool::Pebble => Transform::from_xyz(0.0, 0.075, 0.0),
        Tool::Chalk => Transform::from_xyz(0.0, 0.07, 0.0),
        Tool::Charge => {
            Transform::from_xyz(0.0, 0.03, -0.02).with_rotation(Quat::from_rotation_x(1.5))
        }
        Tool::Decoy => Transform::from_xyz(0.0, 0.05, 0.0),
        Tool::Rope => Transform::from_xyz(0.0, 0.06, -0.06),
        Tool::Pick | Tool::Flare | Tool::Gun | Tool::Geophone => Transform::IDENTITY,
    }
}

fn wield(
    time: Res<Time>,
    art: Res<Art>,
    player: Query<(&InHand, &Kit), (With<LocalPlayer>, Free, Without<Carrying>, Without<Swing>)>,
    hand: Single<(&mut Wielded, &mut Transform, &mut Mesh3d, &Children)>,
    mut tools: Query<(&mut Transform, &mut Mesh3d), Without<Wielded>>,
) -> Result {
    let (mut wielded, mut pose, mut arm, parts) = hand.into_inner();
    let held = player
        .single()
        .ok()
        .filter(|(hand, kit)| hand.tool == Tool::Gun || kit.uses(hand.tool) > 0);
    let (wanted, uses) = held.map_or((InHand::default(), 0), |(hand, kit)| {
        (*hand, kit.uses(hand.tool))
    });
    if pose.translation.y < OUT_OF_SIGHT
        && let Some(gear) = Gear::of(wanted.tool)
    {
        *wielded = Wielded {
            tool: wanted.tool,
            uses,
        };
        let (mut place, mut model) = tools.get_mut(parts[0])?;
        *place = grip(wanted.tool);
        model.set_if_neq(art.gear(gear));
        arm.set_if_neq(if wanted.tool == Tool::Gun {
            art.gear(Gear::GunArm)
        } else {
            Mesh3d(art.pick_arm.clone())
        });
    }
    // The hand goes to the belt for the next of anything that it has let go of.
    let is_empty = uses != wielded.uses && !matches!(wanted.tool, Tool::Gun | Tool::Chalk);
    let to = posed(match wanted {
        InHand { tool, .. } if tool == Tool::Pick || tool != wielded.tool || is_empty => STOWED,
        InHand { raised: false, .. } => READY,
        InHand {
            tool: Tool::Gun, ..
        } => AIMED,
        InHand { .. } => PRESSED,
    });
    pose.translation
        .smooth_nudge(&to.translation, 13.0, time.delta_secs());
    pose.rotation
        .smooth_nudge(&to.rotation, 13.0, time.delta_secs());
    Ok(())
}

fn kick(
    eye: Single<&Transform, With<LocalPlayer>>,
    mut hand: Single<&mut Transform, (With<Wielded>, Without<LocalPlayer>)>,
    mut audible: MessageReader<Audible>,
) {
    for noise in audible
        .read()
        .filter(|noise| noise.at.distance(eye.translation) < 2.5)
    {
        let (back, up) = match noise.sound {
            Sound::Gun => (0.14, 0.45),
            Sound::GunCock => (0.03, -0.15),
            Sound::Chalk => (-0.2, 0.0),
            _ => continue,
        };
        hand.translation.z += back;
        hand.rotate_local_x(up);
    }
}
