//! What happens when the Listener touches someone.

use bevy::prelude::*;

use super::mind::Mind;
use crate::{
    protocol::{Dead, Descent, Difficulty, Lift, Motion, Noise, Player, Sound, Tally},
    sim::{
        Terrain, Tuning,
        player::{Mauled, Wound},
    },
};

/// Until it charges, its arms are not out.
const BRUSH: f32 = 0.8;

pub(super) fn touch(
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    descent: Single<(&Descent, &mut Tally)>,
    lift: Single<(&Lift, &Transform)>,
    listener: Single<(&mut Mind, &Motion)>,
    players: Query<(Entity, &Motion, Has<Mauled>), (With<Player>, Without<Dead>)>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let (descent, mut tally) = descent.into_inner();
    let (mut mind, body) = listener.into_inner();
    let (lift, cage) = *lift;
    let reach = if mind.is_charging() {
        tuning.listener.reach
    } else {
        BRUSH
    };

    let within_reach = |prey: &Motion| {
        let behind_bars =
            Dir3::new_and_length(prey.eye() - body.eye()).is_ok_and(|(toward, gap)| {
                lift.cast(cage, Ray3d::new(body.eye(), toward), gap)
                    .is_some()
            });
        prey.feet.xz().distance(body.feet.xz()) < reach
            && (prey.feet.y - body.feet.y).abs() < 2.0
            && !behind_bars
            && terrain.field.sees(body.eye(), prey.eye())
    };
    let Some((player, prey, mauled)) = players
        .iter()
        .filter(|(_, prey, _)| prey.feet.distance(body.feet) < 3.0)
        .find(|(_, prey, _)| within_reach(prey))
    else {
        return;
    };
    if !mind.is_charging() {
        mind.feel(prey.feet);
        return;
    }

    let fatal = mauled || descent.difficulty == Difficulty::Merciless;
    commands.entity(player).insert(Mauled);
    commands.trigger(Wound {
        player,
        harm: if fatal { 1.0 } else { tuning.listener.maul },
        cause: Dead::Caught,
    });
    noises.write(Noise::at(body.eye(), Sound::ListenerStrike));
    tally.catches += 1;
    mind.withdraw();
}
