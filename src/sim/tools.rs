//! The tools besides the pick: each is used by a press of the pick's button while it is in hand.

mod gun;
mod marks;
mod thrown;

use bevy::prelude::*;

use super::{CaveState, Obey, Populate, Terrain, Tuning, Turn};
use crate::protocol::{Carrying, Free, InHand, Kit, Noise, Order, Player, Sound, Tag, Tool};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tags>()
        .register_required_components::<Player, Trigger>()
        .add_systems(
            OnEnter(CaveState::Ready),
            skip_used_tags.in_set(Populate::Board),
        )
        .add_plugins((gun::plugin, marks::plugin, thrown::plugin))
        .add_systems(
            Obey,
            (hold.in_set(Turn::Foreseeable), press.in_set(Turn::Decided)),
        );
}

/// Hands out tags that no living thing has.
#[derive(Resource, Default)]
pub(super) struct Tags(u16);

impl Tags {
    pub fn fresh(&mut self) -> Tag {
        self.0 = self.0.wrapping_add(1);
        Tag(self.0)
    }
}

fn skip_used_tags(used: Query<&Tag>, mut tags: ResMut<Tags>) {
    tags.0 = used.iter().map(|tag| tag.0).max().unwrap_or(0);
}

/// A player uses a tool that they have. Whatever answers it spends that use, if it came to anything.
#[derive(EntityEvent)]
struct Wield {
    #[event_target]
    player: Entity,
    tool: Tool,
    eye: Transform,
}

#[derive(Component, Default)]
struct Trigger {
    held: bool,
    /// Seconds until a press counts again.
    rest: f32,
}

/// Where someone listens from with a geophone on the rock: the first air that lies beyond it.
pub fn geophone_ear(eye: &Transform, terrain: &Terrain, tuning: &Tuning) -> Option<Vec3> {
    let field = &terrain.field;
    let wall = field.raycast(eye.translation, *eye.forward(), tuning.player.reach)?;
    let inward = (*eye.forward() - wall.normal).normalize_or(*eye.forward());
    let metres = field.air_beyond(wall.point, inward, tuning.tools.geophone_depth)?;
    Some(wall.point + inward * metres)
}

fn hold(
    mut players: Query<
        (
            &Player,
            &Order,
            &Transform,
            &Kit,
            &mut InHand,
            Has<Carrying>,
        ),
        Free,
    >,
    mut noises: MessageWriter<Noise>,
) {
    for (player, command, eye, kit, mut hand, carrying) in &mut players {
        let intent = command.intent();
        let raised = !carrying
            && match intent.tool {
                Tool::Gun => intent.aim,
                Tool::Geophone => intent.dig && kit.uses(Tool::Geophone) > 0,
                _ => false,
            };
        if hand.set_if_neq(InHand {
            tool: intent.tool,
            raised,
        }) && raised
            && intent.tool == Tool::Geophone
        {
            noises.write(Noise::at(*eye * vec3(0.0, -0.1, -0.2), Sound::Geophone).by(player.seat));
        }
    }
}

fn press(
    time: Res<Time>,
    tuning: Res<Tuning>,
    mut players: Query<(Entity, &Order, &Transform, &Kit, &mut Trigger), (Free, Without<Carrying>)>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    for (player, command, &eye, kit, mut trigger) in &mut players {
        let (tool, held) = (command.intent().tool, command.intent().dig);
        let is_fresh = !std::mem::replace(&mut trigger.held, held) && held;
        trigger.rest -= time.delta_secs();
        if !is_fresh || trigger.rest > 0.0 || matches!(tool, Tool::Pick | Tool::Geophone) {
            continue;
        }
        trigger.rest = if tool == Tool::Gun {
            tuning.tools.reload
        } else {
            tuning.tools.rest
        };
        if kit.uses(tool) > 0 {
            commands.trigger(Wield { player, tool, eye });
        } else if tool == Tool::Gun {
            noises.write(Noise::at(eye.translation, Sound::GunEmpty));
        }
    }
}
