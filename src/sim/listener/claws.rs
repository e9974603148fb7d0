//! What happens when the Listener touches someone, or someone hits it.

use bevy::prelude::*;

use super::{Gesture, Haunts, Wits, ears::presence, haul::Haul, middle, voice::Warned};
use crate::{
    protocol::{Dead, Deed, Descent, Difficulty, Helpless, Motion, Noise, Player, Sound, Tally},
    sim::{
        Fixtures, Tuning,
        flesh::{Struck, Weapon},
        player::{Kill, Mauled, Overpower},
    },
};

/// Until it hunts, its arms are not out.
const BRUSH: f32 = 0.8;
const STRIKE_SECONDS: f32 = 0.9;
/// The speed that a blow knocks it back at.
const KNOCK_BACK: f32 = 3.0;

/// Triggered as the Listener lays hold of a player.
#[derive(EntityEvent)]
pub(crate) struct Caught {
    #[event_target]
    pub player: Entity,
}

/// The game time before which a pick will not stagger it again.
#[derive(Component, Default)]
pub(super) struct Hide(f32);

pub(super) fn touch(
    time: Res<Time>,
    tuning: Res<Tuning>,
    haunts: Haunts,
    descent: Single<(&Descent, &mut Tally)>,
    fixtures: Fixtures,
    listener: Single<(Entity, &mut Wits, &mut Gesture, &Motion), Without<Haul>>,
    players: Query<
        (
            Entity,
            &Motion,
            Option<&Helpless>,
            Option<&Warned>,
            Has<Mauled>,
        ),
        (With<Player>, Without<Dead>),
    >,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let (descent, mut tally) = descent.into_inner();
    let (entity, mut mind, mut gesture, body) = listener.into_inner();
    let here = middle(body);
    let reach = if mind.is_deadly() {
        tuning.listener.reach
    } else {
        BRUSH
    };
    let is_in_reach = |prey: Vec3| {
        prey.xz().distance(here.xz()) < reach
            && (prey.y - here.y).abs() < 2.0
            && fixtures.is_clear(here, prey)
    };
    let touched = players.iter().find(|(_, prey, helpless, ..)| {
        *helpless != Some(&Helpless::Bound) && is_in_reach(middle(prey))
    });
    let Some((player, prey, _, warned, mauled)) = touched.filter(|_| !gesture.is(Deed::Staggered))
    else {
        return;
    };
    let was_warned =
        warned.is_some_and(|since| time.elapsed_secs() - **since >= tuning.listener.temper.warning);
    if !mind.is_deadly() || !was_warned {
        mind.hear(&presence(middle(prey) - here), body.feet, haunts.ground());
        return;
    }

    commands.trigger(Caught { player });
    noises.write(Noise::at(here, Sound::ListenerStrike));
    gesture.0 = Some((Deed::Striking, STRIKE_SECONDS));
    tally.catches += 1;
    let spares = !mauled && descent.difficulty != Difficulty::Merciless;
    if let Some(larder) = spares
        .then(|| mind.seize(body.feet, haunts.ground()))
        .flatten()
    {
        commands.entity(entity).insert(Haul::new(player, larder));
        commands.entity(player).insert(Mauled);
        commands.trigger(Overpower {
            player,
            how: Helpless::Dragged,
        });
    } else {
        mind.withdraw();
        commands.trigger(Kill {
            player,
            cause: Dead::Caught,
        });
    }
}

/// It cannot be killed. A pick buys a moment, and anything heavier drives it off.
pub(super) fn recoil(
    struck: On<Struck>,
    time: Res<Time>,
    tuning: Res<Tuning>,
    mut listeners: Query<(&mut Wits, &mut Gesture, &mut Hide, &mut Motion)>,
    mut noises: MessageWriter<Noise>,
) {
    let Ok((mut mind, mut gesture, mut hide, mut body)) = listeners.get_mut(struck.creature) else {
        return;
    };
    let (rules, now) = (&tuning.listener, time.elapsed_secs());
    let seconds = match struck.by {
        Weapon::Pick if now < hide.0 => return,
        Weapon::Pick => rules.stagger.0,
        Weapon::Bolt | Weapon::Blast | Weapon::Rock => {
            mind.withdraw();
            rules.stagger.1
        }
    };
    hide.0 = now + seconds + rules.hardened;
    gesture.0 = Some((Deed::Staggered, seconds));
    body.velocity = struck.along.with_y(0.0) * KNOCK_BACK;
    noises.write(Noise::at(middle(&body), Sound::ListenerRecoil));
}
