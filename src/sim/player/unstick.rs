//! Someone who is wedged can ask to be lifted out. It is no way through a wall, or out of a hunt.

use bevy::{math::FloatOrd, prelude::*};
use underhush_cave::walk::Body;

use crate::{
    protocol::{Free, Motion, Noise, Player, Seat, Sound},
    sim::Fixtures,
};

/// Far enough to be clear of whatever held them, and too near to be worth it for the distance.
const NEAREST: f32 = 1.5;
const FARTHEST: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(lift_out);
}

/// Triggered on the host.
#[derive(Event)]
pub struct Unstick(pub Seat);

impl Unstick {
    /// Asking again within this many seconds does nothing.
    pub const REST: f32 = 20.0;
}

/// The game time before which it cannot be done again.
#[derive(Component)]
struct Rest(f32);

fn lift_out(
    who: On<Unstick>,
    time: Res<Time<Fixed>>,
    fixtures: If<Fixtures>,
    mut crew: Query<(Entity, &Player, &mut Motion, Option<&Rest>), Free>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let (now, terrain) = (time.elapsed_secs(), &fixtures.terrain);
    let asker = crew
        .iter_mut()
        .find(|(_, player, _, rest)| player.seat == who.0 && rest.is_none_or(|rest| now >= rest.0));
    let Some((entity, _, mut body, _)) = asker.filter(|_| !fixtures.lift.is_shut()) else {
        return;
    };
    let (eye, obstacles) = (body.eye(), fixtures.around_with_gate(body.feet, false));
    let is_in_the_open = |floor: &Vec3| {
        let there = Body::at(*floor).eye();
        (terrain.field.is_rock(eye) || terrain.field.sees(eye, there))
            && !obstacles.iter().any(|obstacle| obstacle.parts(eye, there))
    };
    let floor = (terrain.navigation.places_near(body.feet, FARTHEST))
        .into_iter()
        .filter(|floor| floor.distance(body.feet) >= NEAREST)
        .filter(is_in_the_open)
        .min_by_key(|floor| FloatOrd(floor.distance(body.feet)));
    if let Some(floor) = floor {
        let stamina = body.stamina;
        **body = Body::at(floor);
        body.stamina = stamina;
        noises.write(Noise::at(body.eye(), Sound::Scramble));
        commands.entity(entity).insert(Rest(now + Unstick::REST));
    }
}
