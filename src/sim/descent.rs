//! Starts a descent, keeps its clock, and says when it is over.

use bevy::prelude::*;
use bevy_replicon::prelude::*;

use super::Tick;
use crate::protocol::{Banked, Dead, Descent, Lift, LiftPhase, Outcome, Player, Stone, Tally};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(descend)
        .add_systems(FixedUpdate, judge.in_set(Tick::Verdict));
}

/// Triggered on the host to start a descent, in place of any other.
#[derive(Event)]
pub struct Descend {
    pub descent: Descent,
    /// With nobody in it, the cave is only scenery.
    pub crew: Vec<ClientId>,
}

/// Who rides down, on the [`Descent`] entity.
#[derive(Component, Deref)]
pub(super) struct Crew(Vec<ClientId>);

fn descend(descend: On<Descend>, earlier: Query<Entity, With<Descent>>, mut commands: Commands) {
    for entity in &earlier {
        commands.entity(entity).despawn();
    }
    commands.spawn((descend.descent.clone(), Crew(descend.crew.clone())));
}

fn judge(
    time: Res<Time>,
    descent: Single<(Entity, &mut Tally)>,
    lift: Single<&Lift>,
    players: Populated<Has<Dead>, With<Player>>,
    stones: Query<Has<Banked>, With<Stone>>,
    mut commands: Commands,
) {
    let (entity, mut tally) = descent.into_inner();
    tally.seconds += time.delta_secs();

    let outcome = if players.iter().all(|dead| dead) {
        Outcome::Lost
    } else if lift.phase != LiftPhase::Home {
        return;
    } else if stones.iter().all(|banked| banked) {
        Outcome::Escaped
    } else {
        Outcome::Retreated
    };
    commands.entity(entity).insert(outcome);
}
