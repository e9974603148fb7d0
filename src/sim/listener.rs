//! Gives the Listener a body in the game. Its mind is in a crate that cannot see a player.

mod birth;
mod claws;
mod director;
mod ears;
mod haul;
mod legs;
mod sonar;
mod voice;
mod wounds;

use bevy::{ecs::system::SystemParam, prelude::*};
use underhush_cave::walk::Body;
use underhush_listener::{Ground, MIDDLE, Mind};

pub use self::director::Rouse;
pub(super) use self::ears::Overheard;
pub(crate) use self::{claws::Caught, legs::Striving};
use super::{Cave, Terrain, Tick, is_host};
use crate::protocol::{Deed, Motion};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Overheard>()
        .add_observer(director::rouse)
        .add_observer(claws::recoil.run_if(is_host))
        .add_observer(wounds::pin)
        .add_plugins(birth::plugin)
        .add_systems(
            FixedUpdate,
            (
                director::direct,
                ears::hear,
                sonar::sound,
                claws::touch,
                think,
                legs::walk,
                haul::drag,
                voice::speak,
                wounds::suffer,
            )
                .chain()
                .in_set(Tick::Creatures),
        );
}

#[derive(Component, Deref, DerefMut)]
#[require(Quarry)]
struct Wits(Mind);

/// Where it is going, for whoever inspects the game.
#[derive(Component, Default, Deref)]
pub(crate) struct Quarry(Option<Vec3>);

/// A deed that holds it where it is, and the seconds that are left of that.
#[derive(Component, Default)]
struct Gesture(Option<(Deed, f32)>);

impl Gesture {
    fn is(&self, deed: Deed) -> bool {
        self.0.is_some_and(|(doing, _)| doing == deed)
    }
}

#[derive(SystemParam)]
struct Haunts<'w> {
    terrain: Res<'w, Terrain>,
    cave: Res<'w, Cave>,
}

impl Haunts<'_> {
    fn ground(&self) -> Ground<'_> {
        Ground {
            field: &self.terrain.field,
            navigation: &self.terrain.navigation,
            halls: &self.cave.chambers,
        }
    }
}

fn middle(body: &Body) -> Vec3 {
    body.feet + Vec3::Y * MIDDLE
}

fn think(
    time: Res<Time>,
    haunts: Haunts,
    listener: Single<(&mut Wits, &mut Gesture, &mut Quarry, &Motion, &legs::Limbs)>,
) {
    let (mut mind, mut gesture, mut quarry, body, legs) = listener.into_inner();
    gesture.0.take_if(|(_, left)| {
        *left -= time.delta_secs();
        *left <= 0.0
    });
    let arrived = mind.errand().is_some_and(|errand| legs.reached(errand.to));
    mind.think(time.delta_secs(), body.feet, arrived, haunts.ground());
    quarry.0 = mind.errand().map(|errand| errand.to);
}
