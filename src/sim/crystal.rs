//! In the crystal stratum, a spray rings when anyone brushes past it faster than a creep.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_timer};
use underhush_cave::generate::{Dressing, DressingKind, Stratum};

use super::{Cave, Terrain, Tick};
use crate::protocol::{Free, Motion, Noise, Player, Sound};

/// How far a body's elbows and pack reach from its axis.
const ELBOWS: f32 = 0.45;
/// A shorter spray is stepped over.
const SHORTEST: f32 = 0.5;
const MOVING: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Player, Brushing>()
        .add_systems(
            FixedUpdate,
            brush
                .run_if(on_timer(Duration::from_millis(100)))
                .in_set(Tick::Stones),
        );
}

/// On a player, whether they are touching one. It rings once for each touch.
#[derive(Component, Default)]
struct Brushing(bool);

fn brush(
    cave: Res<Cave>,
    terrain: Res<Terrain>,
    mut players: Query<(&Motion, &mut Brushing), Free>,
    mut noises: MessageWriter<Noise>,
) {
    if cave.stratum != Stratum::Crystal {
        return;
    }
    for (body, mut brushing) in &mut players {
        let heart = |spray: &Dressing| spray.root + spray.normal * spray.length / 2.0;
        let touched = cave.dressing.iter().find(|spray| {
            spray.kind == DressingKind::Crystals
                && spray.length >= SHORTEST
                && (body.feet.y..body.eye().y).contains(&heart(spray).y)
                && heart(spray).xz().distance(body.feet.xz()) < ELBOWS + spray.radius
                && terrain.field.is_rock(spray.root - spray.normal * 0.2)
        });
        let was_brushing = std::mem::replace(&mut brushing.0, touched.is_some());
        let is_careless = !body.crouched() && body.velocity.length() > MOVING;
        if let Some(spray) = touched.filter(|_| is_careless && !was_brushing) {
            noises.write(Noise::at(heart(spray), Sound::Crystal));
        }
    }
}
